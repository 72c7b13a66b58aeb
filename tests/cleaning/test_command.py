from pathlib import Path

import pandas as pd
import pytest

import shisui
from shisui.cli import main

RAW = "序号,小区,户型,总价\n1,<b>锦绣花园,3室2厅,330万\n2,<b>锦绣花园,3室2厅,330万\n3,金桂苑,2室1厅,8**万\n"


@pytest.fixture(autouse=True)
def _raw_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("raw.csv").write_text(RAW, encoding="utf-8")


def test_the_account_is_printed_and_kept_beside_the_target(capsys):
    assert main(["clean", "raw.csv", "--to", "out/homes.parquet"]) == 0
    printed = capsys.readouterr().out
    for line in ("case housing", "户型 → rooms, halls", "'8**万'", "3 in, 2 kept, 1 set aside"):
        assert line in printed
    written = shisui.read("out/homes.parquet")
    assert (written["rooms"].tolist(), written.attrs["name"]) == ([3, 2], "raw_clean")
    assert pd.read_csv("out/homes.set-aside.csv")[["序号", "reason"]].to_numpy().tolist() == [[2, "duplicate"]]
    assert "duplicate" in pd.read_csv("out/homes.log.csv")["step"].tolist()
    assert main(["clean", "raw.csv", "--parse-only", "--to", "out/homes.parquet"]) == 0
    assert not Path("out/homes.set-aside.csv").exists()


def test_without_a_target_nothing_is_written():
    assert main(["clean", "raw.csv"]) == 0
    assert [path.name for path in Path().iterdir()] == ["raw.csv"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--to", "raw.csv"], "would replace the raw table"),
        (["--column", "总价"], "NAME=MEANING"),
        (["--column", "售价=rooms"], "no column '售价'"),
        (["--column", "总价=cost"], "total_price_wan"),
        (["--steps", "none.toml"], "none.toml"),
    ],
)
def test_mistakes_are_explained(capsys, words, message):
    assert main(["clean", "raw.csv", *words]) == 2
    assert message in capsys.readouterr().err


def test_a_notebook_shows_scraped_text_as_text():
    page = shisui.clean("raw.csv")._repr_html_()
    assert "&lt;b&gt;锦绣花园" in page
    assert "<b>" not in page
