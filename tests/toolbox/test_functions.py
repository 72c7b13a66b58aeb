"""Known answers, mostly the textbook's."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from shisui import InputError, toolbox

PRICES = [4, 8, 15, 21, 21, 24, 25, 28, 34]
COMPUTERS = pd.DataFrame(
    {
        "age": list("yymsssmyysymms"),
        "income": list("hhhmlllmlmmmhm"),
        "student": list("nnnnyyynyyynyn"),
        "credit": list("fefffeefffeefe"),
        "buys": list("nnyyynynyyyyyn"),
    }
)


def frame(**columns):
    return pd.DataFrame(columns)


def values(series):
    return [None if pd.isna(value) else value for value in series]


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("mean", [9, 9, 9, 22, 22, 22, 29, 29, 29]),
        ("median", [8, 8, 8, 21, 21, 21, 28, 28, 28]),
        ("boundary", [4, 4, 15, 21, 21, 24, 25, 25, 34]),
    ],
)
def test_smoothing_keeps_the_order_of_rows(method, expected):
    assert values(toolbox.smooth(frame(x=PRICES), "x", method, bins=np.int64(3)).x) == expected
    assert values(toolbox.smooth(frame(x=[None, *PRICES[::-1]]), "x", method, depth=3).x) == [None, *expected[::-1]]


def test_a_value_midway_goes_to_the_lower_boundary():
    assert values(toolbox.smooth(frame(x=[0.1, 0.2, 0.3]), "x", "boundary", bins=1).x) == [0.1, 0.1, 0.3]


def test_scaling():
    assert toolbox.scale_min_max(frame(x=[73_600]), "x", bounds=(12_000, 98_000)).x[0] == approx(0.716, abs=5e-4)
    assert toolbox.scale_z_score(frame(x=[73_600]), "x", mean=54_000, deviation=16_000).x[0] == 1.225
    assert values(toolbox.scale_min_max(frame(x=[2, None, 4, 6]), "x", to=(-1, 1)).x) == [-1, None, 0, 1]
    assert values(toolbox.scale_z_score(frame(x=[1, 3]), "x").x) == [-1, 1]
    assert values(toolbox.scale_z_score(frame(x=[0.1] * 3), "x").x) == [0, 0, 0]
    assert toolbox.scale_decimal(frame(x=[-986, 917], y=[1000, 5]), ["x", "y"]).to_dict("list") == {
        "x": [-0.986, 0.917],
        "y": [0.1, 0.0005],
    }


def test_chi_square_and_the_log_linear_model():
    counts = [250, 200, 50, 1000]
    readers = frame(likes=np.repeat(list("aabb"), counts), sex=np.repeat(list("fmfm"), counts))
    for test in toolbox.chi_square([[250, 200], [50, 1000]]), toolbox.chi_square(readers, "likes", "sex"):
        assert (round(test.statistic, 1), test.degrees_of_freedom) == (507.9, 1)
    assert values(toolbox.log_linear(readers, ["likes", "sex"]).expected) == approx([90, 360, 210, 840])
    saturated = toolbox.log_linear(readers, ["likes", "sex"], interactions=[["likes", "sex"]])
    assert values(saturated.expected) == approx(counts)


def test_redundancy():
    table = frame(x=[1, 2, 3, 4] * 2, y=[8, 6, 4, 2] * 2, z=[1, 0, 0, 1] * 2, a=list("aabb") * 2, b=list("ccdd") * 2)
    assert values(toolbox.pearson(table).r) == approx([-1, 0, 0])
    found = toolbox.redundancy(table.assign(id=list("12345678")))
    assert {tuple(row) for row in found[["first", "second"]].to_numpy()} == {("x", "y"), ("a", "b")}


def test_filling():
    table = frame(x=[1, 2, 9, None, 20, None, None], g=list("aaaabbc"), t=["u", "v", "v", None, "w", None, None])
    assert toolbox.fill_missing(table, "x").x[3] == 8
    assert values(toolbox.fill_missing(table, "x", "median", by="g").x[3:]) == [2, 20, 20, None]
    assert values(toolbox.fill_missing(table, "t", "mode", by="g").t[3:]) == ["v", "w", "w", None]
    assert toolbox.fill_constant(table.astype({"t": "category"}), "t", "未知").t[3] == "未知"
    assert list(toolbox.fill_constant(frame(t=[["u"], None]), "t", "无").t) == [["u"], ["无"]]
    assert values(toolbox.drop_missing(table).x) == [1, 2, 9, 20]


def test_outliers():
    table = frame(x=[*range(30), 500, None])
    for method in ("iqr", "z_score", "cluster"):
        assert values(table.x[toolbox.outliers(table, "x", method).is_outlier]) == [500]
    between = frame(x=[*np.linspace(0, 1, 50), 40, *np.linspace(100, 101, 50)])
    assert values(between.x[toolbox.outliers(between, "x", "cluster", clusters=2).is_outlier]) == [40]


def test_near_duplicates_are_judged_against_rows_that_stay():
    table = frame(t=["abcdefghij", "ＡBC defghiX", "abcdefghYX", None, None, "abcdefghij"], g=[1, 1, 1, 1, 1, 2])
    assert list(toolbox.drop_near_duplicates(table, "t").index) == [0, 2, 3, 4]
    assert list(toolbox.drop_near_duplicates(table, "t", within="g").index) == [0, 2, 3, 4, 5]


def test_sampling_and_rebalancing():
    table = frame(c=list("aaaaaaaabb"), x=range(10))
    assert "".join(toolbox.rebalance(table, "c").c) == "a" * 8 + "b" * 8
    assert "".join(toolbox.rebalance(table, "c", "under").c) == "aabb"
    assert "".join(toolbox.sample(table, 5, method="stratified", by="c").c) == "aaaab"
    assert "".join(toolbox.sample(table, 1, method="cluster", by="c").c) in ("a" * 8, "bb")
    assert toolbox.sample(table, share=0.7).x.nunique() == 7
    assert len(toolbox.sample(table, 30, replace=True)) == 30


def test_joins_report_both_sides_and_keep_long_ids():
    big = 2**60 + 1
    ours, theirs = frame(k=["a", "b", None], v=[1, 2, 3]), frame(key=["a", "c", None], v=[big, 5, 6])
    joined = toolbox.join(ours, theirs, "k", other_on="key", how="outer")
    assert values(joined.table.k) == ["a", "b", None, "c", None]
    assert values(joined.table.v_other) == [big, None, None, 5, 6]
    assert (values(joined.unmatched.v), values(joined.other_unmatched.v)) == ([2, 3], [5, 6])


def test_matching():
    ours = frame(name=["万科城市花园", "绿城 桂花城", "阳光花园", None], Price=[1, 2, 3, 4], 区=list("甲乙丙丁"))
    theirs = frame(
        name=["绿城桂花城", "万科城市花园小区", "阳光花园东", "阳光花园西"], prices=[5, 6, 7, 8], area=list("丁丙乙甲")
    )
    assert values(toolbox.match_entities(ours, theirs, "name").match) == ["万科城市花园小区", "绿城桂花城", None, None]
    pairs = toolbox.match_columns(ours, theirs)
    assert dict(zip(pairs.column, pairs.other_column, strict=True)) == {"name": "name", "Price": "prices", "区": "area"}


def test_conflicts():
    ours, theirs = frame(k=[1, 2, 3], p=[300, 100, None]), frame(k=[3, 2, 1], p=[7, 101, 3_000_000])
    assert values(toolbox.find_conflicts(ours, theirs, "k", tolerance=0.02).ratio) == [10_000]
    both = toolbox.join(ours, theirs, "k").table
    assert toolbox.resolve_conflicts(both, ["p", "p_other"]).to_dict("list") == {"k": [1, 2, 3], "p": [300, 100, 7]}
    mixed = toolbox.convert_units(frame(p=[2, 30_000], u=["亿", "元"]), "p", "万", unit_column="u")
    assert mixed.to_dict("list") == {"p": [20_000, 3], "u": ["万", "万"]}


def test_hierarchies():
    table = frame(city=["沪", "杭", "京"], age=[17, 18, 70], day=pd.to_datetime(["2024-03-31", "2024-04-01", None]))
    table = toolbox.generalise(table, "city", {"东": ["沪", "杭"]}, "region", otherwise="其他")
    assert values(table.region) == ["东", "东", "其他"]
    assert values(toolbox.generalise_numbers(table, "age", [18, 60], list("少中老"), "g").g) == list("少中老")
    assert values(toolbox.generalise_dates(table, "day", "quarter").day_quarter) == ["2024Q1", "2024Q2", None]
    assert toolbox.infer_hierarchy(table, ["city", "region"]).to_numpy().tolist() == [["region", 2, 0], ["city", 3, 0]]


def test_reshaping():
    wide = frame(k=["a", "b"], x=[1.0, 2], y=[3, None])
    long = toolbox.melt(wide, ["x", "y"])
    assert toolbox.pivot(long, "k", "variable", "value").equals(wide)
    cube = toolbox.cube(long, ["k", "variable"], "value")
    totals = dict(zip(cube.k + cube.variable, values(cube.value), strict=True))
    assert totals == {"ax": 1, "ay": 3, "bx": 2, "by": None, "a*": 4, "b*": 2, "*x": 3, "*y": 3, "**": 6}
    assert values(toolbox.explode(frame(t=[["u", "v"], []]), "t").t) == ["u", "v", None]


def test_attribute_selection():
    gains = toolbox.rank_attributes(COMPUTERS, "buys").set_index("column").gain
    assert gains.to_dict() == approx({"age": 0.246, "student": 0.151, "credit": 0.048, "income": 0.029}, abs=1e-3)
    assert list(toolbox.select_attributes(COMPUTERS, "buys", 2)) == ["age", "student", "buys"]
    table = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (200, 3)), columns=list("abc"))
    assert list(toolbox.select_attributes(table.assign(y=table.a ^ table.c), "y", 2, method="backward")) == list("acy")


def test_models_and_projections():
    table = frame(x=[1e9, 2e9, 3e9, 4e9], w=[0, 1e-3, 0, 1e-3], y=[3, 6, 7, 10])
    assert values(toolbox.regression(table, "y", ["x", "w"]).coefficient) == approx([1, 2e-9, 1000])
    assert values(toolbox.smooth_by_regression(frame(x=[0, 1, 2], y=[0, 3, 0]), "y", "x").y) == approx([1, 1, 1])
    line = frame(x=[1, 3], y=[10, 50])
    assert values(toolbox.pca(line, ["x", "y"], 1).pc1) == approx([-(2**0.5), 2**0.5])
    assert values(toolbox.pca_loadings(line, ["x", "y"]).variance_share) == approx([1, 0])
    signal = frame(x=[2, 2, 0, 2, 3, 5, 4, 4])
    assert values(toolbox.wavelet_coefficients(signal, "x").averaged) == approx([2.75, -1.25, 0.5, 0, 0, -1, -1, 0])
    assert values(toolbox.wavelet_approximation(signal, "x", 2).x) == approx([1.5] * 4 + [4] * 4)
    assert toolbox.cluster_centres(frame(x=[1, 3, 50, 52]), "x", 2).to_numpy().tolist() == [[1, 2, 2], [2, 2, 51]]


def test_discretisation():
    table = frame(x=PRICES, c=list("aabbbbbcc"))
    assert toolbox.histogram(table, "x", bins=3)[["bucket", "count"]].to_numpy().tolist() == [
        ["[4, 14)", 2],
        ["[14, 24)", 3],
        ["[24, 34]", 4],
    ]
    assert values(toolbox.discretise(table, "x", "depth").x_bin.cat.codes) == [0, 0, 0, 1, 1, 1, 2, 2, 2]
    by_entropy = toolbox.discretise(table, "x", "entropy", target="c").x_bin
    assert list(by_entropy.cat.categories) == ["[4, 11.5)", "[11.5, 26.5)", "[26.5, 34]"]


def test_formulas_take_any_name():
    table = pd.DataFrame({"总价": [300, 1], "floor area（㎡）": [100, 0], "class": [2, 2], "Ａ": [1, 1]})
    result = toolbox.construct(table, "u", "总价 * 1e4 / `floor area（㎡）` + max(class, -Ａ) ** 2")
    assert values(result.u) == [30_004, None]
    assert values(toolbox.construct(table, "u", "9 ** 9 ** 9 ** 9").u) == [None, None]
    assert values(toolbox.construct(frame(x=[None, 2]), "u", "x ** 0").u) == [None, 1]


DAY = frame(k=pd.to_datetime(["2024-01-01"]))
MANY = frame(t=[f"flat {number}" for number in range(30_000)], k=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: toolbox.smooth(frame(x=["3万"]), "x"), "x holds '3万', which is no number"),
        (lambda: toolbox.smooth(frame(x=[np.inf]), "x"), "infinite"),
        (lambda: toolbox.smooth(frame(x=[1]), "x", "means"), "Did you mean mean"),
        (lambda: toolbox.smooth(frame(x=[1]), "x", bins=0), "whole number >= 1"),
        (lambda: toolbox.smooth(PRICES, "x"), "must be a DataFrame"),
        (lambda: toolbox.fill_constant(frame(x=[1, None]), "x", "无"), "one of that kind"),
        (lambda: toolbox.cluster(frame(x=[1], cluster=[1]), "x"), "two columns named 'cluster'"),
        (lambda: toolbox.join(frame(k=[1]), frame(k=["1"]), "k"), "holds numbers, but"),
        (lambda: toolbox.convert_type(frame(k=["1", "x"]), "k", "number"), "'x', which is no number"),
        (lambda: toolbox.join(DAY, frame(k=DAY.k.dt.tz_localize("UTC")), "k"), "times with a zone"),
        (
            lambda: toolbox.keep_rows(frame(k=["600519"]), "k", values=[600519]),
            "k holds text, but values holds numbers",
        ),
        (lambda: toolbox.convert_type(frame(k=["2024-01-01", "2024-01-01T00:00Z"]), "k", "date"), "mixes time zones"),
        (lambda: toolbox.join(MANY, MANY, "k"), "900,000,000 rows"),
        (lambda: toolbox.drop_near_duplicates(MANY, "t"), "within"),
        (lambda: toolbox.pivot(MANY, "k", "t", "k"), "30,000 values"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()
