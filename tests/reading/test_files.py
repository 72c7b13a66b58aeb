"""A file as people really save it gives the same table as a clean one, or a message that names the cause."""

import csv
import io
import json

import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

import shisui
from scrapers.errors import InputError

HEADER = ["代码", "标题", "小区", "户型", "总价"]
ROWS = [
    [f"{n:06d}", f"南北通透{'好' * (n % 7)}房 近地铁", f"{'甲乙丙'[n % 3]}花园", f"{n % 4 + 1}室1厅", f"{300 + n}.5"]
    for n in range(30)
]
RECORDS = [dict(zip(HEADER, [*row[:4], float(row[4])], strict=True)) for row in ROWS]


def lines(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


CLEAN = lines([HEADER, *ROWS])
SAVED = {
    "gbk": CLEAN.encode("gbk"),
    "utf-16 with tabs": lines([HEADER, *ROWS], "\t", "\r\n").encode("utf-16"),
    "a mark": CLEAN.encode("utf-8-sig"),
    "semicolons": lines([HEADER, *ROWS], ";"),
    "full-width commas": lines([HEADER, *ROWS], "，"),
    "a declared separator": "sep=|\n" + lines([HEADER, *ROWS], "|"),
    "titles": "二手房\n导出于 2026-01-02, 共 30 条\n\n" + CLEAN,
    "a padded title": "二手房,,,,\n,,,,\n" + CLEAN,
    "blank rows": lines([HEADER, *ROWS], end="\n\n,,,,\n"),
    "repeated headers": lines([HEADER, *ROWS[:9], ["\ufeff代码", *HEADER[1:]], *ROWS[9:]]),
    "a padded header": lines([[f" {name} " for name in HEADER], *ROWS]),
    "two index columns": lines(
        [["", "Unnamed: 0", *HEADER], *([str(n), str(2 * n), *row] for n, row in enumerate(ROWS))]
    ),
    "R's row names": lines([HEADER, *([str(n), *row] for n, row in enumerate(ROWS, 1))]),
    "units": lines([HEADER, ["", "", "", "", "万元"], *ROWS]),
    "a space after each comma": lines([HEADER, *ROWS], ", "),
    "trailing commas": lines([HEADER, *ROWS], end=",\n"),
    "some trailing commas": lines([HEADER, *ROWS[:20]]) + lines(ROWS[20:], end=",,\n"),
    "a total and a note": CLEAN + "合计,,,,9450.0\n\n数据来源：链家\n",
}


def read(tmp_path, content, name="t.csv"):
    (path := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return shisui.read(path, db=tmp_path / "none.db")


@pytest.mark.parametrize("form", SAVED)
def test_saved_forms(tmp_path, form):
    assert read(tmp_path, SAVED[form]).to_dict("records") == RECORDS


@pytest.mark.parametrize("above", ["", "0,1,2,3,4\n", "二手房\n"])
def test_no_header(tmp_path, above):
    table = read(tmp_path, above + lines(ROWS))
    assert table.to_numpy().tolist() == [list(record.values()) for record in RECORDS] and table.columns[0] == "column_1"


@pytest.mark.parametrize(
    "columns",
    [
        {"word": ["a", "Total"], "n": [1, 2]},
        {"p": ["-", "3.5万", "4万"], "q": ["-", "1", "2"]},
        {"word": ["a", "word"]},
        {"评论": ["好看，推荐", "不错，很好", "一般，还行"]},
    ],
)
def test_rows_that_only_look_like_clutter_stay(tmp_path, columns):
    text = lines([list(columns), *zip(*(map(str, cells) for cells in columns.values()), strict=True)])
    assert read(tmp_path, text).to_dict("list") == columns


def test_rows_may_all_leave_out_their_last_cell(tmp_path):
    assert read(tmp_path, "a,b,c\n1,2\n3,4\n").isna().sum().to_dict() == {"a": 0, "b": 0, "c": 2}


def test_years_are_a_header(tmp_path):
    assert read(tmp_path, "城市,2019,2020\n北京,5,6\n上海,7,8\n").columns.tolist() == ["城市", "2019", "2020"]


@pytest.mark.parametrize("every", [1.2, 2, 10])
def test_unquoted_commas_go_back_into_their_title(tmp_path, every):
    rows = [[row[0], row[1] + ",急售" * (1 + n % 2) * (n % every < 1), *row[2:]] for n, row in enumerate(ROWS)]
    table = read(tmp_path, lines([HEADER, *rows]))
    assert table.to_dict("records") == [record | {"标题": row[1]} for record, row in zip(RECORDS, rows, strict=True)]


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        ("a,b\n1,2\n3,4\n5,6,7\n", "t.csv", "row 4 has 3 fields"),
        ('a,b\n1,"x\n2,y\n', "t.csv", "never closed"),
        ('a,b\nTV,"big\nphone,small\npad,10" wide\nx,3\n', "t.csv", "line 2 opens a quote"),
        (" \n", "t.csv", "empty"),
        (b"\x89PNG\xff\xff\x00\xd8\xff", "t.csv", "not text"),
        ("<table>", "t.xls", "not a whole workbook"),
        ("PAR1", "t.parquet", "not a whole Parquet"),
        ('[{"a": 1},\n{"a": ', "t.json", "line 2"),
        ("a", "t.docx", "a source is"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, content, name, words):
    with pytest.raises(InputError, match=words):
        read(tmp_path, content, name)


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "lines", "wrapped", "appended"])
def test_json_shapes(tmp_path, orient):
    frame = pd.DataFrame(RECORDS)
    own = {
        "lines": frame.to_json(orient="records", lines=True),
        "wrapped": json.dumps({"code": 0, "result": {"list": RECORDS}}),
        "appended": json.dumps(RECORDS[:5], indent=1) + json.dumps(RECORDS[5:]),
    }
    assert read(tmp_path, own.get(orient) or frame.to_json(orient=orient), "t.json").to_dict("records") == RECORDS


def test_a_workbook_with_a_cover_a_title_and_a_margin(tmp_path, capsys):
    with xlsxwriter.Workbook(path := tmp_path / "t.xlsx") as book:
        book.add_worksheet("说明").write_column(0, 0, ["备注", "无"])
        sheet = book.add_worksheet("数据")
        for at, row in enumerate([["二手房"], [], HEADER, *(record.values() for record in RECORDS)]):
            sheet.write_row(at + 1, 2, row)
    assert shisui.read(path).to_dict("records") == RECORDS
    assert "t.xlsx#说明" in capsys.readouterr().err and shisui.read(f"{path}#说明").to_dict("list") == {"备注": ["无"]}


def test_csv_spectrum(conformance, tmp_path):
    files = sorted((conformance / "csv-spectrum/csvs").iterdir())
    for path in files:
        # The shared copies of the CRLF files have lost their carriage returns.
        content = path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n" if "crlf" in path.name else b"\n")
        rows = read(tmp_path, content).astype("str").fillna("").to_dict("records")
        assert rows == json.loads((conformance / f"csv-spectrum/json/{path.stem}.json").read_bytes()), path.name
    assert len(files) == 11


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.lists(st.text('ab好,;|\t"\n ', max_size=6).map("x{}x".format), min_size=3, max_size=3),
        min_size=1,
        max_size=8,
    )
)
def test_whatever_a_csv_writer_writes_is_read_back(tmp_path_factory, rows):
    csv.writer(text := io.StringIO()).writerows([["p", "q", "r"], *rows])
    assert read(tmp_path_factory.mktemp("csv"), text.getvalue()).to_numpy().tolist() == rows


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
def test_a_file_of_many_blocks(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr("analysis.reading.delimited._BLOCK_BYTES", 600)
    assert read(tmp_path, CLEAN.encode(encoding)).to_dict("records") == RECORDS


@pytest.mark.parametrize("figures", ["10.5,1700.1", "812345,23456"])
def test_stock_codes_are_a_header(tmp_path, figures):
    table = read(tmp_path, f"name,000001,600519\n甲,{figures}\n乙,{figures}\n")
    assert table.columns.tolist() == ["name", "000001", "600519"]


@pytest.mark.parametrize(
    "text", ["甲,101234,612345\n乙,98000,523456\n丙,87000,498765\n", "甲,12平米,暂无数据,3**\n乙,80平米,4,300\n"]
)
def test_an_odd_first_row_is_no_header(tmp_path, text):
    assert len(read(tmp_path, text)) == text.count("\n")


def test_a_text_cell_keeps_its_trailing_zero(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([["version", "size"], ["1.10", 1.10], ["1.1", 20]]):
            sheet.write_row(at, 0, row)
    assert shisui.read(path).to_dict("list") == {"version": ["1.10", "1.1"], "size": [1.1, 20]}


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("城市,新房,,二手房,\n,环比,同比,环比,同比", "城市 新房-环比 新房-同比 二手房-环比 二手房-同比"),
        ("城市,新房,新房,二手房,二手房\n,环比,同比,环比,同比", "城市 新房-环比 新房-同比 二手房-环比 二手房-同比"),
        ("指数表,,,,\n城市,新房,,,\n,环比,同比,定基,累计", "城市 环比 同比 定基 累计"),
        ("城市,面积,套数,价格,\n,,,最低,最高", "城市 面积 套数 最低 最高"),
        ("城市,环比,同比,定基,累计\n:---,---,---,---,---:", "城市 环比 同比 定基 累计"),
    ],
)
def test_a_headers_second_line_is_no_row(tmp_path, header, names):
    rows = [[city, "100.5", "99.5", "98.5", "97.5"] for city in "甲乙丙"]
    (tmp_path / "t.csv").write_text(f"{header}\n{lines(rows)}", encoding="utf-8")
    table = shisui.read(tmp_path / "t.csv")
    assert list(table.columns) == [name.replace("-", " ") for name in names.split()]
    assert table.to_numpy().tolist() == [[city, 100.5, 99.5, 98.5, 97.5] for city in "甲乙丙"]


@pytest.mark.parametrize("words", ["面议,面议", "暂无,暂无", "-,-"])
def test_a_first_row_without_numbers_stays_a_row(tmp_path, words):
    text = f"小区,备注,价格,价格\n甲,,{words}\n乙,,1,2\n丙,,3,4\n丁,,5,6\n"
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    assert shisui.read(tmp_path / "t.csv")["小区"].tolist() == list("甲乙丙丁")
