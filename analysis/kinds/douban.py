"""Douban's films and comments."""

from dataclasses import replace

import pandas as pd

from analysis.cleaning import columns
from analysis.cleaning.columns import YEAR
from analysis.kinds.kind import DAY, PRACTICE, Field, Kind, url
from scrapers.values.numbers import DIGITS

_FIRST_FILM_YEAR, _LAST_PLAUSIBLE_YEAR = 1888, 2100
_GENRE = (
    "剧情|喜剧|动作|爱情|科幻|动画|悬疑|惊悚|恐怖|纪录片|短片|情色|同性|音乐|歌舞|家庭|儿童|传记|历史|战争|犯罪|西部|奇幻|冒险|"
    "灾难|武侠|古装|运动|黑色电影|戏曲|真人秀"
)
_COUNTRY = (
    r"中国大陆|中国香港|中国台湾|中国澳门|\p{Han}{1,2}国|香港|台湾|日本|意大利|西班牙|印度|加拿大|澳大利亚|俄罗斯|苏联|西德|伊朗|"
    "巴西|瑞典|瑞士|丹麦|挪威|芬兰|波兰|荷兰|爱尔兰|新西兰|比利时|奥地利|阿根廷|墨西哥|南非|黎巴嫩|捷克|匈牙利|希腊|冰岛|卢森堡|"
    "以色列|土耳其|新加坡|葡萄牙|阿联酋|卡塔尔|塞浦路斯|马耳他|摩洛哥|约旦|博茨瓦纳|保加利亚|突尼斯"
)
_VERDICTS = ("很差", "较差", "还行", "推荐", "力荐")
_STARS = rf"^(?:{'|'.join(_VERDICTS)})$|allstar[1-5]0"
_NOT_OVERALL = "星|my|我的|imdb|占比|比例"


def impossible(films: pd.DataFrame) -> pd.Series:
    """Values that no film can have. One to five stars make a rating of 2 to 10."""
    too_odd = ~films["rating"].between(2, 10) | ~films["year"].between(_FIRST_FILM_YEAR, _LAST_PLAUSIBLE_YEAR)
    return too_odd | (films["votes"] < 0) | (films["rank"] < 1)


def impossible_comment(comments: pd.DataFrame) -> pd.Series:
    return ~comments["stars"].between(1, 5) | (comments["useful_votes"] < 0)


def _stars(values: pd.Series) -> pd.Series:
    """The page gives four stars as the title 推荐 and the class allstar40, and scrapers keep either, or just 40."""
    words = columns.text(values).replace({word: str(stars) for stars, word in enumerate(_VERDICTS, 1)})
    stars = columns.integer(words.mask(words.str.contains(":")))  # an unrated comment has its time in that place
    return stars // 10 if stars.dropna().isin([0, 10, 20, 30, 40, 50]).all() else stars


def _run_of(name: str, word: str) -> str:
    return rf"(?:^|[ /|])(?P<{name}>(?:{word})(?:[ /|]+(?:{word}))*)(?:[ /|]|$)"


_SUBJECT_ID = Field(
    columns.identifier,
    "movie_id film_id douban_id 电影id 豆瓣id sid id",
    needs="^[0-9]{7,8}",
    part=r"/subject/(?P<subject_id>[0-9]+)",
    within=("url",),
)
_FILM = {
    "rank": Field(columns.integer, "排名 名次 排行 ranking top paiming 序号 no index num number id", usual=(1, 500)),
    "subject_id": _SUBJECT_ID,
    "title": Field(
        columns.prose,
        "电影名称 电影名 片名 中文名 影片名 电影名字 名称 名字 标题 电影 影片 movie_name film_name name ctitle "
        "chinese_name cname movie film mingcheng pianming",
        never="链接|图|外|英|别名|导演|演员|类|url|link|other|director|actor|eng|foreign",
    ),
    "original_title": Field(columns.prose, "外国名 外文名 英文名 原名 otitle english_name foreign_name ename en_name"),
    "directors": Field(
        columns.names, "导演 director daoyan", part=r"导演 ?: ?(?P<directors>[^:0-9|]+?)(?: ?主演|\|| ?$)"
    ),
    "year": Field(
        columns.year,
        "年份 上映年份 年代 上映时间 上映日期 发行年份 年 "
        "release_year release_date release_time nianfen 时间 time 日期 date",
        never="爬|采集|抓取|crawl|scrap",
        form=rf"\(?{YEAR}\)?年?",
        part=rf"(?:^|[^0-9,])(?P<year>{YEAR})(?:[^0-9人]|$)",
        within=("title", "release_dates"),
    ),
    "countries": Field(
        columns.words,
        "国家 地区 制片国家 国家地区 出品地 产地 国别 country region regions area nation guojia",
        part=_run_of("countries", _COUNTRY),
    ),
    "genres": Field(
        columns.words, "类型 类别 分类 题材 genre type types category theme leixing", part=_run_of("genres", _GENRE)
    ),
    "rating": Field(
        columns.number,
        "评分 豆瓣评分 分数 评价分数 得分 score rate rating_num ratings average grade mark pingfen star stars",
        never=f"{_NOT_OVERALL}|人|count|people|评分数",
        form=r"(?:[2-9]\.[0-9]|10\.0)分?|[6-9]分?",
        needs=r"^[^0-9]*(?:10|[0-9])(?:[.,][0-9]+)?[^0-9]*$",
        usual=(2, 10),
        part=r"(?:^|[ |:])(?P<rating>[2-9]\.[0-9])(?:[ |分(]|$)",
    ),
    "votes": Field(
        columns.integer,
        "评价人数 评分人数 评论人数 评价数 评分数 评论数 人数 投票数 vote_count num_of_votes vote rating_count "
        "rating_people comment_num comment_count judge_num judge people renshu rating_num comments comment reviews "
        "evaluate 评价 count num number",
        never="短评|影评|想看|看过|票房",
        needs=r"[0-9]{2}|[0-9][万人]",
        usual=(500, 1e7),
        part=rf"(?P<votes>{DIGITS}万?) ?人?评[价分论]",
    ),
    "quote": Field(columns.prose, "概况 引言 一句话 名言 短评 简评 评语 推荐语 经典台词 inq quotes summary slogan"),
    "actors": Field(columns.names, "主演 演员 actor casts cast starring stars zhuyan", needs="[^0-9.]"),
    "url": url(r".*movie\.douban\.com/subject/[0-9]+/?"),
    "day": DAY,
    "practice": PRACTICE,
}

TOP250 = Kind(
    name="douban_top250",
    case="douban",
    fields=_FILM,
    signs=frozenset({"subject_id", "rating", "votes", "genres", "directors"}),
    marks="douban|豆瓣|电影|影片|片名|导演|上映|人评价|movie|film",
    identity="subject_id",
    history=("day", "genre"),
    filler="导演|主演|年|人|分",
    flags={"is_contradictory": impossible},
)
# release_date can be that of a re-release decades later, so no year is derived from it.
CHART = replace(
    TOP250,
    name="douban_chart",
    fields=_FILM
    | {"year": Field(columns.year)}
    | dict.fromkeys(["genre", "band", "release_date"], Field(columns.text)),
    marks=r"\bband\b|^(?=.*\brelease_date\b)(?=.*\b(?:subject_id|genre\b.*\bgenres)\b)(?!.*\byear\b)",
    needs_marks=True,
)
FILM = replace(
    TOP250,
    name="douban_film",
    fields=_FILM
    | {
        "is_series": Field(columns.truth),
        "writers": Field(columns.names, "编剧 writer screenwriter"),
        "languages": Field(columns.names, "语言 language"),
        "release_dates": Field(columns.names),
        "runtime_minutes": Field(columns.integer, "片长 时长 runtime duration length"),
        "season": Field(columns.integer, "季数"),
        "episodes": Field(columns.integer, "集数"),
        "episode_minutes": Field(columns.integer, "单集片长"),
        "other_titles": Field(columns.names, "又名 别名 aka alias"),
        "imdb_id": Field(columns.identifier, "imdb", form="tt[0-9]+", needs="^tt"),
    },
    marks="编剧|片长|imdb|runtime|writer|is_series",
    needs_marks=True,
)
COMMENTS = Kind(
    name="douban_comments",
    case="douban",
    fields={
        "comment_id": Field(columns.identifier, "评论id 短评id cid"),
        "subject_id": replace(_SUBJECT_ID, names="movie_id 电影id", part=""),
        "stars": Field(_stars, "星级 评分 star rating score", form=_STARS, needs=rf"^[1-5]0?(?:\.0|星)?$|{_STARS}"),
        "useful_votes": Field(columns.integer, "有用数 有用 点赞数 点赞 useful votes likes"),
        "time": Field(columns.text, "评论时间 时间 日期 comment_time date"),
        "text": Field(columns.prose, "短评 评论内容 短评内容 评论 内容 影评 comment content short"),
        "practice": PRACTICE,
    },
    signs=frozenset({"comment_id", "stars", "useful_votes"}),
    marks=f"comment_id|useful|短评|影评|有用数|{_STARS}",
    needs_marks=True,
    identity="comment_id",
    flags={"is_contradictory": impossible_comment},
)
KINDS = (TOP250, CHART, FILM, COMMENTS)
