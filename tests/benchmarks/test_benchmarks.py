import importlib
import json
import runpy
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
TRUTH = [{"id": "01", "votes": 5}, {"id": "02", "votes": 7}]


@pytest.fixture
def runner(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return runpy.run_path(str(BENCHMARKS / "run.py"))


@pytest.fixture
def attempt(runner):
    """Has the runner judge a process that writes the given rows."""
    script = "import sys; open('rows.jsonl', 'w', encoding='utf-8').write(sys.argv[1]); sys.exit(int(sys.argv[2]))"

    def run(rows, code=0, **options):
        lines = "".join(json.dumps(row) + "\n" for row in rows)
        return runner["attempt"]([sys.executable, "-c", script, lines, str(code)], TRUTH, **options)

    return run


def test_the_routes_agree_with_the_truth(runner, tmp_path):
    with runner["serving"](BENCHMARKS / "timing_site/serve.py", 2) as (origin, truth):
        assert len(truth) == 50
        for route in ("static", "xhr", "signed"):
            command = runner["shisui_command"](runner["Work"](route, 2), f"{origin}/{route}/list", 2, tmp_path)
            assert runner["attempt"](command, truth)["problem"] is None, route


def test_order_and_further_columns_do_not_matter(attempt):
    assert attempt([row | {"tags": ["a"]} for row in reversed(TRUTH)])["problem"] is None


@pytest.mark.parametrize("any_names", [False, True])
@pytest.mark.parametrize(
    "rows",
    [
        [],
        TRUTH[:1],
        TRUTH + TRUTH[:1],
        [{"id": "01", "votes": 7}, {"id": "02", "votes": 5}],
        [{"id": 1, "votes": 5}, {"id": 2, "votes": 7}],
        [{"id": "01"}, {"id": "02"}],
    ],
    ids=["none", "missing", "repeated", "swapped", "retyped", "narrow"],
)
def test_wrong_rows_are_rejected(attempt, rows, any_names):
    assert "rows missing" in attempt(rows, any_names=any_names)["problem"]


def test_only_discovery_may_rename_columns(attempt):
    rows = [{"key": row["id"], "count": row["votes"]} for row in TRUTH]
    assert attempt(rows, any_names=True)["problem"] is None
    assert attempt(rows)["problem"]


def test_a_failed_process_gives_no_figure(attempt):
    work = {"work": "static", "pages": 2}
    runs = [
        work | attempt(TRUTH, code=3) | {"contestant": "shisui", "seconds": 0.1},
        work | {"contestant": "shisui", "seconds": 2, "megabytes": 50, "problem": None},
        work | {"contestant": "scrapy", "seconds": 6, "megabytes": 100, "problem": None},
    ]
    table = importlib.import_module("results").table(runs)
    assert "| shisui | 1 (and 1 wrong) | 2.00 |" in table
    assert "3.00× as fast, in 50% of the memory" in table
