"""Eastmoney's commentary, daily scores and forum posts."""

import pandas as pd

from analysis.cleaning import columns, times
from analysis.kinds.kind import DAY, PRACTICE, Field, Kind, url

_MOMENT = r"[0-9]{4}[-/年][0-9]{1,2}[-/月][0-9]{1,2}日?[ T][0-9]{1,2}:[0-9]{2}.*"
_CODE = Field(
    columns.stock_code, "股票代码 证券代码 代码 security_code code symbol ts_code daima", form="[0369][0-9]{5}"
)
_TITLE = Field(columns.prose, "标题 题目 post_title headline biaoti")
_PUBLISHED = Field(
    times.moment,
    "发布时间 发帖时间 发表时间 时间 日期 post_publish_time publish_time show_time pub_time post_time time date",
    never="更新|最后|爬|采集|last|update|crawl",
    form=_MOMENT,
)


def impossible_score(stocks: pd.DataFrame) -> pd.Series:
    """A price that is not positive, or a share, score or rank outside its scale."""
    off_scale = ~stocks["institution_participation"].between(0, 1) | ~stocks["total_score"].between(0, 100)
    return off_scale | (stocks["close_price"] <= 0) | (stocks["turnover_pct"] < 0) | (stocks["rank"] < 1)


def impossible_post(posts: pd.DataFrame) -> pd.Series:
    return (posts[["read_count", "comment_count", "forward_count"]] < 0).any(axis="columns")


COMMENTARY = Kind(
    name="stock_commentary",
    case="stock",
    fields={
        "article_id": Field(columns.identifier, "文章id 新闻id art_code code id", needs="[0-9]{8}"),
        "title": _TITLE,
        "summary": Field(columns.prose, "摘要 简介 导语 digest abstract description"),
        "source": Field(columns.text, "来源 文章来源 媒体 media_name"),
        "published_at": _PUBLISHED,
        "url": url(r".*eastmoney\.com/a/.*"),
        "column_id": Field(columns.identifier),
        "body": Field(columns.prose, "正文 内容 content"),
        "duplicate_of": Field(columns.identifier),
        "practice": PRACTICE,
    },
    signs=frozenset({"article_id", "published_at", "summary"}),
    marks="article_id|published_at|eastmoney|股评|A股|沪指|大盘|板块|[个港美]股",
    needs_marks=True,
    identity="article_id",
)
SCORES = Kind(
    name="stock_scores",
    case="stock",
    fields={
        "stock_code": _CODE,
        "name": Field(columns.text, "股票名称 股票简称 证券简称 名称 简称 security_name_abbr stock_name"),
        "trade_date": Field(times.day, "交易日 交易日期 日期 date"),
        "close_price": Field(columns.number, "最新价 收盘价 收盘 现价 close price", never="昨|前|pre"),
        "change_pct": Field(columns.number, "涨跌幅 涨幅 change_rate pct_chg"),
        "turnover_pct": Field(columns.number, "换手率 turnover_rate"),
        "pe_dynamic": Field(columns.number, "市盈率 动态市盈率 pe", never="静|ttm"),
        "main_force_cost": Field(columns.number, "主力成本 prime_cost", never="日|days"),
        "institution_participation": Field(columns.number, "机构参与度 org_participate"),
        "total_score": Field(columns.number, "综合得分 综合评分 得分 score"),
        "rank": Field(columns.integer, "目前排名 排名"),
        "rank_change": Field(columns.integer, "上升 排名变化 rank_up"),
        "attention_index": Field(columns.number, "关注指数 focus"),
        "practice": PRACTICE,
    },
    signs=frozenset({"close_price", "change_pct", "turnover_pct", "main_force_cost", "total_score"}),
    marks="stock|security|股票|证券|涨跌|换手|市盈|主力|最新价|收盘",
    needs_marks=True,
    identity="stock_code",
    history=("trade_date",),
    conversions={
        "institution_participation": lambda stocks: -2 * stocks["institution_participation"].between(1.01, 100)
    },
    flags={"is_contradictory": impossible_score},
)
FORUM = Kind(
    name="stock_forum",
    case="stock",
    fields={
        "post_id": Field(columns.identifier, "帖子id id", needs="[0-9]{8}"),
        "list_board_code": Field(columns.stock_code),
        "post_board_code": Field(columns.stock_code, "stockbar_code"),
        "stock_code": _CODE,
        "title": _TITLE,
        "published_at": _PUBLISHED,
        "last_activity_at": Field(times.moment, "最后更新 更新时间 post_last_time update_time"),
        "read_count": Field(columns.integer, "阅读 阅读量 阅读数 点击量 post_click_count read reads views"),
        "comment_count": Field(columns.integer, "评论 评论数 评论量 回复数 post_comment_count reply comments"),
        "forward_count": Field(columns.integer, "转发 转发数 post_forward_count"),
        "post_type": Field(columns.integer),
        "pinned": Field(columns.truth, "置顶"),
        "url": url(r".*guba\.eastmoney\.com/news.*"),
        "day": DAY,
        "practice": PRACTICE,
    },
    signs=frozenset({"post_id", "read_count", "comment_count"}),
    marks="post_id|guba|股吧|股票|发帖|最后更新",
    needs_marks=True,
    identity="post_id",
    history=("list_board_code", "day"),
    flags={"is_contradictory": impossible_post},
)
KINDS = (COMMENTARY, SCORES, FORUM)
