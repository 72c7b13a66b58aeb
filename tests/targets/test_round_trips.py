import zipfile
from datetime import date
from pathlib import Path

import msgspec
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

import shisui
from analysis.reading.source import opened
from scrapers.errors import IncompleteError, InputError
from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Column, Table
from scrapers.storage.targets import target_for
from scrapers.values.days import today
from tests.support import printed_export, read_lines

LOSSLESS = ["t.json", "t.jsonl", "t.parquet", "mysql", "mongodb"]


def back(target, known=()):
    with opened(target, known=lambda: known) as source:
        return source.dataset.table, list(source.dataset.rows())


@pytest.fixture
def target(request):
    return request.param if "." in request.param else request.getfixturevalue(request.param)


@pytest.mark.parametrize("target", LOSSLESS, indirect=True)
def test_awkward_rows_come_back_equal_however_often_they_are_written(target, awkward):
    for _ in range(2):
        target_for(target).write(awkward)
    table, rows = back(target)
    assert rows == list(awkward.rows())
    assert [(one.name, one.annotation) for one in table.columns] == [
        (one.name, one.annotation) for one in awkward.table.columns
    ]


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_spreadsheets_of_a_known_table_come_back_too(name, awkward):
    target_for(name).write(awkward)
    table, rows = back(name, [awkward.table])
    assert (table.name, table.key, rows) == ("things", ("code",), list(awkward.rows()))


ROWS = st.lists(
    st.tuples(st.none() | st.text(), st.none() | st.floats(allow_nan=False, allow_infinity=False), st.lists(st.text())),
    min_size=1,
    max_size=6,
)


@pytest.mark.parametrize("target", LOSSLESS, indirect=True)
def test_any_text_and_any_number_survive(target):
    table = Table(
        "t", (Column("id", "int"), Column("text"), Column("number", "float"), Column("words", many=True)), ("id",)
    )

    @settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=[HealthCheck.differing_executors])
    @given(ROWS)
    def check(values):
        rows = [(at, *row) for at, row in enumerate(values)]
        target_for(target).write(Dataset(table, lambda: iter(rows)))
        assert back(target)[1][: len(rows)] == rows

    check()


def test_csv_is_for_excel(awkward):
    target_for("t.csv").write(awkward)
    text = Path("t.csv").read_bytes().decode()
    assert text.startswith("\ufeffcode,") and all(f",'{start}" in text for start in ("=1+1", "+86", "-", "@a"))


def test_xlsx_has_real_types_and_no_formula(awkward):
    notes = target_for("t.xlsx").write(awkward)
    rows = CalamineWorkbook.from_path("t.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert rows[1][0] == "000001" and rows[3][3:7] == [0, -1.5e-9, False, date(2027, 1, 2)]
    sheet = zipfile.ZipFile("t.xlsx").read("xl/worksheets/sheet1.xml").decode()
    assert "<f>" not in sheet and 'state="frozen"' in sheet and 'customWidth="1"' in sheet
    assert "1 longer text is on the sheet 'long text'" in notes[-1]


def test_xlsx_goes_on_in_further_sheets(awkward, monkeypatch):
    monkeypatch.setattr("scrapers.storage.targets.workbook.MOST_ROWS", 6)
    assert "fill 3 sheets" in " ".join(target_for("t.xlsx").write(awkward))
    assert back("t.xlsx", [awkward.table])[1] == list(awkward.rows())


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx", "t.json", "t.parquet"])
def test_a_good_file_outlives_an_empty_or_failed_write(name, awkward):
    target_for(name).write(awkward)
    before = Path(name).read_bytes()

    def breaking():
        yield from awkward.rows()
        raise OSError(28, "No space left on device")

    assert "left as it was" in target_for(name).write(Dataset(awkward.table, lambda: iter(())))[0]
    with pytest.raises(IncompleteError, match="No space"):
        target_for(name).write(Dataset(awkward.table, breaking))
    assert Path(name).read_bytes() == before and [path.name for path in Path().iterdir()] == [name]


def test_a_file_that_excel_holds_gets_the_command_that_finishes(command, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as windows:
        windows.setattr("os.replace", locked)
        code, message = command("douban", "top250", "--practice", "--to", "films-{day}.xlsx")
    assert code == 3 and "close it" in message
    assert command(*printed_export(message))[0] == 0
    films = shisui.read(f"films-{today()}.xlsx")
    pd.testing.assert_frame_equal(films, shisui.read("douban_top250", practice=True))
    assert len(films) == 250 and films.attrs["key"] == ("subject_id", "day")


def test_history_since_and_latest(command):
    assert command("douban", "top250", "--practice", "--limit", 3, "--save-pages", "pages", "--db", "other.db")[0] == 0
    for day in ("2026-01-01", "2026-02-01", "2026-03-01"):
        assert command("douban", "top250", "--from", "pages", "--day", day, "--limit", 3)[0] == 0

    def months(*options):
        assert command("export", "douban_top250", "--practice", "--to", "t.jsonl", *options)[0] == 0
        return "".join(row["day"][6] for row in read_lines("t.jsonl"))

    assert [months(), months("--since", "2026/2/1"), months("--latest"), months("--run", 1)] == [
        "111222333",
        "222333",
        "333",
        "111",
    ]
    code, message = command("export", "douban_top250", "--to", "t.csv")
    assert code == 2 and "--practice" in message


def test_a_frame_keeps_its_types(tmp_path):
    frame = pd.DataFrame(
        {
            "kind": pd.Categorical(["a", None]),
            "day": pd.to_datetime(["2026-01-02", None]),
            "mixed": [1, "x"],
            "nested": [{"a": 1}, None],
            "share": [0.5, float("nan")],
        }
    )
    shisui.export(frame, to="t.json")
    assert msgspec.json.decode(Path("t.json").read_bytes()) == [
        {"kind": "a", "day": "2026-01-02", "mixed": "1", "nested": '{"a":1}', "share": 0.5},
        {"kind": None, "day": None, "mixed": "x", "nested": None, "share": None},
    ]


def test_what_clean_returns_is_exported_as_its_table():
    cleaned = shisui.clean(pd.DataFrame({"标题": ["南向两居"], "总价": ["350万"], "面积": ["70平米"]}))
    shisui.export(cleaned, to="t.jsonl")
    [row] = read_lines("t.jsonl")
    assert list(row) == list(cleaned.table.columns)
    assert {"南向两居", 350, 70} <= set(row.values())


def test_what_is_no_table_is_refused_by_its_type():
    with pytest.raises(InputError, match="A list is no table"):
        shisui.export([1, 2], to="t.csv")
