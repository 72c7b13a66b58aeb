import os
import uuid
from datetime import date, datetime

import pytest

from benchmarks import servers
from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Column, Table
from scrapers.values.days import BEIJING
from shisui.cli import main


def _running(program, make, folder):
    if not servers.find(program):
        missing = pytest.fail if os.environ.get("SHISUI_REQUIRE_DATABASES") else pytest.skip
        missing(f"the server program {program} is not installed")
    return make(folder.mktemp(program))


@pytest.fixture(scope="session")
def mariadb(tmp_path_factory):
    with _running("mariadbd", servers.mariadb, tmp_path_factory) as server:
        yield server


@pytest.fixture(scope="session")
def mongod(tmp_path_factory):
    with _running("mongod", servers.mongodb, tmp_path_factory) as server:
        yield server


@pytest.fixture
def mysql(mariadb):
    return f"mysql://root@127.0.0.1:{mariadb.port}/d{uuid.uuid4().hex}"


@pytest.fixture
def mongodb(mongod):
    return f"mongodb://127.0.0.1:{mongod.port}/d{uuid.uuid4().hex}"


@pytest.fixture(params=["mysql", "mongodb"])
def database(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("scrapers.storage.targets.server.WAITS", (0.01, 0.01))


@pytest.fixture
def command(capsys):
    return lambda *words: (main(list(map(str, words))), capsys.readouterr().err)


@pytest.fixture
def awkward():
    """Everything that a target is likely to spoil."""
    columns = (
        Column("code", required=True),
        Column("say `hi`; 100%s.", "text"),
        Column("$标签", "text", many=True),
        Column("count", "int"),
        Column("score", "float"),
        Column("is_new", "bool"),
        Column("day", "date"),
        Column("seen", "datetime"),
    )
    moment = datetime(2026, 12, 31, 0, 30, 5, tzinfo=BEIJING)
    texts = ["😀𠮷", "=1+1", "+86", "-", "@a", "'=x", "a\\b'\"\n\tc", "$code", "<r>&</r>", "_x000D_", "长😀" * 40_000]
    rows = [
        ("000001", "平安", ["剧情", "a,b", '"'], 2**63 - 1, 0.25, True, date(1895, 12, 28), moment),
        ("a", None, None, None, None, None, None, None),
        ("A", "NULL", [], 0, -1.5e-9, False, date(2027, 1, 2), moment),
        ("a ", "007", ["😀"], -5, 3.0, None, None, None),
        *((f"t{at}", text, None, at, None, None, None, None) for at, text in enumerate(texts)),
    ]
    return Dataset(Table("things", columns, ("code",)), lambda: iter(rows))
