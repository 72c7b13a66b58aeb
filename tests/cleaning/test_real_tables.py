import json
import random

import pytest

import shisui

HOUSING = ["bj-2024-2.csv", "cq-2017-7.xlsx", "gz-2021-4.csv", "hz-2021-1.csv", "nc-2023-8.csv", "nj-2018-5.csv"]
TABLES = [f"housing/tables/table-{name}" for name in (*HOUSING, "wh-2024-9.csv")]
TABLES += [f"douban/tables/student-{name}" for name in ("2017-1.csv", "2023-1.xls", "2025-1.csv")]


def assert_as_expected(table, expected):
    assert len(table) == expected["rows"]
    for name, stats in expected["stats"].items():
        values = table.reindex(columns=[name])[name]
        assert values.count() == stats["non_missing"], name
        if stats.get("median") is not None:
            assert values.median() == pytest.approx(stats["median"]), name


@pytest.mark.parametrize("name", TABLES)
def test_a_real_table_reads_right_also_shuffled_and_without_its_header(captures, name):
    expected = json.loads((captures / f"{name}.expected.json").read_text(encoding="utf-8"))
    raw = shisui.read(captures / name)
    cleaned = shisui.clean(raw, parse_only=True)
    assert_as_expected(cleaned.table, expected)
    if repeats := expected.get("duplicates_ignoring_export_id_columns"):
        assert len(shisui.clean(raw).set_aside) == repeats
    shuffled = raw[random.Random(1).sample(list(raw), len(raw.columns))]
    bare = shuffled.set_axis(range(len(raw.columns)), axis="columns")
    assert_as_expected(shisui.clean(bare, parse_only=True).table, expected)


def test_csv_spectrum_comes_through_unchanged(conformance):
    files = sorted((conformance / "csv-spectrum/csvs").glob("*.csv"))
    assert files
    for file in files:
        expected = json.loads((file.parents[1] / "json" / f"{file.stem}.json").read_text(encoding="utf-8"))
        rows = shisui.clean(file, parse_only=True).table.astype("str").fillna("").to_dict("records")
        # One file of the suite has lost the carriage returns that its JSON has.
        assert json.dumps(rows).replace("\\r", "") == json.dumps(expected).replace("\\r", ""), file.name
