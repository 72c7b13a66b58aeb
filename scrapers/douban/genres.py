"""The genres that Douban ranks, and the `type` number that selects each."""

from scrapers.errors import InputError

# fmt: off
GENRES = {
    "剧情": 11, "喜剧": 24, "动作": 5, "爱情": 13, "科幻": 17, "动画": 25, "悬疑": 10, "惊悚": 19,
    "恐怖": 20, "纪录片": 1, "短片": 23, "情色": 6, "同性": 26, "音乐": 14, "歌舞": 7, "家庭": 28,
    "儿童": 8, "传记": 2, "历史": 4, "战争": 22, "犯罪": 3, "西部": 27, "奇幻": 16, "冒险": 15,
    "灾难": 12, "武侠": 29, "古装": 30, "运动": 18, "黑色电影": 31,
}
# fmt: on

_SPELLINGS = {spelling: name for name, number in GENRES.items() for spelling in (name, f"{name}片", str(number))}


def find_genre(spelling: str) -> str | None:
    """The genre that 喜剧, 喜剧片 or 24 stands for."""
    return _SPELLINGS.get(spelling.strip())


def require_genre(spelling: str) -> str:
    """Like `find_genre`, for what a user typed."""
    if genre := find_genre(spelling):
        return genre
    choices = ", ".join(f"{name} {number}" for name, number in GENRES.items())
    raise InputError(f"Douban ranks no genre {spelling!r}. Give --genre one of these names or numbers: {choices}.")
