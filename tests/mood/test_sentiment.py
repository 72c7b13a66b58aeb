import subprocess
import sys
import time

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.mood import ACCURACY
from analysis.mood.lexicon import lexicon
from benchmarks import mood
from shisui import InputError, sentiment, sentiment_words

GOOD = """沪指放量大涨 亏损收窄 跌幅明显收窄 成本同比下降 降低成本 股东终止减持 股份解除冻结
不存在违规 基本面不差 跌不下去
虽然短期承压，订单大增 营收下滑但利润增长 满仓干，明天吃肉 冲🚀 YYDS"""
BAD = """业绩不及预期 成本上升 利润下滑 跌幅扩大 涨幅收窄 亏损同比增长35.5% 终止重组 重组终止 不太看好 反弹不了 涨个屁
营收增长，却由盈转亏 说好的涨停呢 又被套了[哭] 净利润未增长 不看好 未能扭亏 无法盈利 难涨 不成功 未获批"""
NEUTRAL = (
    """公司发布年度报告 周三召开股东大会 今日涨跌幅一览 太阳能与无人机 明天几点开盘？ 扩大 成本 USB接口 hello 12.5%"""
)


@pytest.mark.parametrize(("texts", "sign"), [(GOOD, 1), (BAD, -1), (NEUTRAL, 0)], ids=["good", "bad", "neutral"])
def test_signs(texts, sign):
    signs = {text: (sentiment(text) > 0) - (sentiment(text) < 0) for text in texts.split()}
    assert signs == dict.fromkeys(signs, sign)


def test_degree():
    assert 0 < sentiment("小幅上涨") < sentiment("上涨") < sentiment("大幅上涨") < 1


def test_the_words_behind_a_score():
    assert sentiment_words("虽然成本上升，亏损大幅收窄") == [("成本上升", -0.6), ("亏损大幅收窄", 3)]


def test_a_word_reaches_no_further_than_its_clause():
    assert sentiment_words("没有，上涨") == sentiment_words("成本，上涨") == [("上涨", 2)]


def test_the_result_has_the_shape_of_the_input():
    up = sentiment("大涨")
    assert sentiment(iter(["大涨", None, float("nan"), pd.NA, ""])) == [up, 0, 0, 0, 0]
    assert sentiment(None) == 0
    assert sentiment(pd.Series(["大涨", None], index=["a", "b"])).to_dict() == {"a": up, "b": 0}


@pytest.mark.parametrize("texts", [pd.DataFrame({"大涨": [1]}), {"大涨": 1}, "大涨".encode(), 7, [["大涨"]]])
def test_what_is_not_text_is_refused(texts):
    with pytest.raises(InputError, match="Pass "):
        sentiment(texts)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(sorted(lexicon())) | st.text(max_size=2)).map("".join))
def test_a_score_is_bounded_and_has_the_sign_of_its_words(text):
    score, total = sentiment(text), round(sum(weight for _, weight in sentiment_words(text)), 2)
    assert -1 <= score <= 1
    assert (score > 0, score < 0) == (total > 0, total < 0)


@pytest.mark.parametrize("unit", ["很", "涨但", "解除冻结", "风险", "涨不了", "成本上升", " "])
def test_a_long_run_takes_linear_time(unit):
    start = time.process_time()
    assert -1 <= sentiment("解除" + unit * 30_000 + "涨") <= 1
    assert time.process_time() - start < 2


def test_nothing_heavy_is_imported():
    code = "import shisui, sys; shisui.sentiment(['up']); sys.exit(bool({'pandas', 'numpy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_stated_accuracy_is_the_measured_one(captures):
    sets = mood.labelled_sets(captures / "stock" / "sentiment")
    assert {name: round(mood.balanced_accuracy(mood.held_out(rows)), 3) for name, rows in sets.items()} == ACCURACY
    assert ACCURACY["headlines"] >= 0.82
    assert ACCURACY["forum"] >= 0.72
    assert mood.texts_a_second(sets["headlines"][:2000]) >= 10_000
