"""Steps files as people write them, and the manual's examples."""

import inspect
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.steps import read_steps
from analysis.steps.catalogue import EFFECTS, FUNCTIONS
from analysis.steps.effects import measures
from shisui import InputError, toolbox
from shisui.cli import main

MANUAL = (Path(__file__).parents[2] / "docs" / "toolbox.md").read_text(encoding="utf-8")
PRICES = {"x": [4, 8, 15, 21, 21, 24, 25, 28, 34]}


def example(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.S)[1]


@pytest.fixture
def steps(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "steps.toml").write_text(text, encoding=encoding)
        return read_steps(tmp_path / "steps.toml")

    return read


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        ('do = "smooth"\nbins = 3', PRICES, [9, 9, 9, 22, 22, 22, 29, 29, 29]),
        ('do = "smooth"\nmethod = "boundary"', PRICES, [4, 4, 15, 21, 21, 24, 25, 25, 34]),
        ('do = "scale_min_max"\nbounds = [12_000, 98_000]', {"x": [73_600]}, [0.716]),
        ('do = "scale_z_score"\nmean = 54_000\ndeviation = 16_000', {"x": [73_600]}, [1.225]),
    ],
)
def test_textbook_values(steps, text, columns, expected):
    [step] = steps(f'[[step]]\ncolumns = "x"\n{text}')
    assert step.apply(pd.DataFrame(columns)).table["x"].round(3).tolist() == expected


def test_a_measurement_goes_to_the_log(steps):
    counts = pd.DataFrame({"likes": ["fiction", "other"], "male": [250, 50], "female": [200, 1000]})
    outcome = steps('[[step]]\ndo = "chi_square"')[0].apply(counts)
    assert outcome.table.equals(counts)
    assert outcome.changes[0].examples[0].startswith("statistic = 507.937, degrees_of_freedom = 1")


def test_the_log_counts_changed_values(steps):
    [change] = (
        steps('[[step]]\ndo = "smooth"\ncolumns = "x"\nmethod = "boundary"')[0].apply(pd.DataFrame(PRICES)).changes
    )
    assert (change.column, change.count, change.examples) == ("x", 2, ("8 → 4", "28 → 25"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_a_join_reads_the_table_beside_the_file(steps, tmp_path, encoding):
    (tmp_path / "城市.csv").write_text("城市,等级\n北京,1\n拉萨,3\n", encoding="utf-8")
    [step] = steps('[[step]]\ndo = "join"\nother = "城市.csv"\non = "城市"\nhow = "inner"', encoding)
    outcome = step.apply(pd.DataFrame({"城市": ["北京", "杭州"], "reason": ["a", "b"]}))
    assert outcome.table.to_numpy().tolist() == [["北京", "a", 1]]
    assert outcome.set_aside.to_dict("records") == [
        {"城市": "杭州", "reason_": "b", "reason": "step 1 (join): no match in the other table"}
    ]
    assert [change.examples for change in outcome.changes] == [("北京",), ("杭州",), ("拉萨",)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('do = "smoth"', "step 2: there is no function 'smoth'. Did you mean smooth?"),
        ('columns = "x"', "step 2: it does not say what to do"),
        ('do = "smooth"', "step 2 (smooth): columns: it is missing"),
        ('do = "smooth"\ncolumn = "x"', "Did you mean columns?"),
        ('do = "smooth"\ncolumns = "x"\nbins = "3"', "step 2 (smooth): bins: '3' will not do. Use a whole number"),
        ('do = "smooth"\ncolumns = []', "Name at least one"),
        ('do = "scale_z_score"\ncolumns = "x"\nmean = nan', "nan will not do"),
        ('do = "scale_min_max"\ncolumns = "x"\nbounds = [9, 1]', "lower number first"),
        ('do = "sample"', "step 2 (sample): Give either size or share"),
        ('do = "append"\nother = "absent.csv"', "step 2 (append): other: "),
        ("```", "Remove the lines of backticks"),
        ('do = "ｐｃａ"\r', "Did you mean pca?"),
        ("do = “smooth”", "Chinese punctuation"),
        ('[[steps]]\ndo = "smooth"', "steps: it is not part of a step"),
        *(
            (f'do = "construct"\nname = "y"\nformula = "{formula}"', message)
            for formula, message in {
                "x.real": "more than arithmetic",
                "x[0]": "more than arithmetic",
                "print(x)": "no function print",
                "x ^ 2": "Write a power with **",
                "x ** 1000": "power above 100",
                "x # 2": "cannot be read",
                "-" * 60 + "x": "operations deep",
                "(" * 400 + "x" + ")" * 400: "cannot be read",
            }.items()
        ),
    ],
    ids=lambda text: text[:30],
)
def test_mistakes_are_found_before_any_work(steps, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        steps(f'[[step]]\ndo = "drop_duplicates"\n[[step]]\n{text}')


def test_a_wrong_column_names_the_step(steps):
    with pytest.raises(InputError, match=r"step 1 \(smooth\): The table has no column 'X'. Did you mean x\?"):
        steps('[[step]]\ndo = "smooth"\ncolumns = "X"')[0].apply(pd.DataFrame(PRICES))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from([*"x价19+-*/%()`.,'[] \\\0", "**", "log(", "1e999", "max(x,"]), max_size=7).map("".join)
)
def test_any_formula_gives_numbers_or_a_message(formula):
    with suppress(InputError):
        assert toolbox.construct(pd.DataFrame({"x": [0, 2], "价": [-1, None]}), "y", formula)["y"].dtype == float


def test_the_manual_lists_every_function_and_option():
    rows = re.findall(r"^\| `(\w+)`( †)? \| (.*?) \|.*\|$", MANUAL, re.M)
    assert {name for name, _, _ in rows} == set(FUNCTIONS)
    for name, dagger, options in rows:
        _, *parameters = inspect.signature(FUNCTIONS[name]).parameters.values()
        expected = [f"**{one.name}**" if one.default is one.empty else one.name for one in parameters]
        assert re.sub(r" \(.*?\)", "", options).split(", ") == expected
        assert bool(dagger) == (EFFECTS[FUNCTIONS[name]] is measures)


def test_the_manuals_python_example(capsys):
    exec(example("python"), {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", example("python"), re.M)


def test_the_manuals_steps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "甲,100,500\n甲,,550\n甲,120,600\n乙,50,300\n乙,100,600\n乙,10,900\n"
    Path("listings.csv").write_text(f"community,area_m2,total_price_wan\n{rows}", encoding="utf-8")
    Path("steps.toml").write_text(example("toml"), encoding="utf-8")
    assert main(re.search("`shisui (clean .*?)`", MANUAL)[1].split()) == 0
    assert pd.read_csv("communities.csv").to_numpy().tolist() == [["乙", 2, 60_000], ["甲", 3, 50_000]]


def test_a_bare_import_finds_the_toolbox_and_loads_no_statistics():
    code = "import shisui, sys; shisui.toolbox.smooth; print({'scipy', 'sklearn', 'pywt'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "set()"
