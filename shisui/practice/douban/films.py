"""Invents the films, a tenth of the ranking at a time. The same films come out on every computer."""

import math
from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import product
from random import Random

from scrapers.douban.genres import GENRES
from shisui.practice.douban import words

FIRST_ID = 900_000_000  # far above any real subject id
IDS_A_TENTH = 10_000
MAINSTREAM = 700

# fmt: off
_COUNTRIES = {
    "美国": 36, "日本": 12, "中国大陆": 12, "英国": 9, "中国香港": 7, "法国": 6, "韩国": 5, "德国": 4,
    "意大利": 3, "中国台湾": 3, "西班牙": 2, "加拿大": 2, "澳大利亚": 1, "瑞典": 1,
}
_POPULAR = {
    "剧情": 30, "喜剧": 12, "爱情": 11, "动作": 7, "犯罪": 7, "动画": 7, "悬疑": 6, "科幻": 5, "奇幻": 4,
    "冒险": 4, "战争": 3, "传记": 3, "家庭": 3, "惊悚": 3, "纪录片": 2, "音乐": 1, "武侠": 1,
}
_GOES_WITH = {
    "喜剧": "爱情 家庭", "动作": "犯罪 冒险 惊悚", "犯罪": "悬疑 惊悚", "动画": "奇幻 冒险 儿童", "悬疑": "惊悚 犯罪",
    "科幻": "冒险 动作 灾难", "奇幻": "冒险 爱情", "战争": "历史", "传记": "历史 运动 音乐", "家庭": "儿童 喜剧",
    "惊悚": "恐怖 悬疑", "纪录片": "短片 历史", "音乐": "歌舞", "武侠": "古装 动作", "古装": "历史 爱情",
    "黑色电影": "犯罪", "西部": "冒险", "爱情": "喜剧 同性",
}
_ESTEEM = {"纪录片": 0.25, "动画": 0.15, "战争": 0.15, "家庭": 0.1, "动作": -0.15, "惊悚": -0.15, "恐怖": -0.3}
# fmt: on

_people_of = cache(words.people_of)


@dataclass(frozen=True)
class Film:
    id: str
    title: str
    original_title: str | None
    year: int
    release_date: str
    countries: list[str]
    genres: list[str]
    directors: list[tuple[str, str]]
    actors: list[str]
    quote: str | None
    playable: bool
    quality: float
    audience: float
    phase: float

    def rating(self, day: date) -> float:
        return round(self._esteem(day), 1)

    def votes(self, day: date) -> int:
        days = max((day - date(2020, 1, 1)).days, 0)
        return round(self.audience * (1 + days * (2 + math.sin(self.phase)) / 10_000))

    def merit(self, day: date) -> float:
        """What the rankings sort by. As on the real site, a large audience outweighs a slightly better score."""
        return self._esteem(day) + 0.35 * math.log10(self.audience)

    def _esteem(self, day: date) -> float:
        return self.quality + 0.03 * math.sin(self.phase + day.toordinal() / 3)


def ranking_size(genre: str) -> int:
    """How many films a tenth of a genre's ranking holds."""
    return 105 + GENRES[genre] % 7 + _POPULAR.get(genre, 0)


@cache
def tenth(number: int) -> list[Film]:
    """The films of the best tenth (0) to the worst (9): the mainstream, then enough to fill each rarer genre."""
    random = Random(f"douban {number}")
    titles = list(product(words.TITLE_FORMS, words.SETTINGS, words.SUBJECTS))
    random.shuffle(titles)
    films: list[Film] = []
    counts: Counter[str] = Counter()

    def add(genre: str, reach: float) -> None:
        (chinese, latin), setting, subject = titles.pop()
        title = chinese.format(setting[0], subject[0]), latin.format(setting[1], subject[1])
        films.append(_invent(random, FIRST_ID + number * IDS_A_TENTH + len(films), title, genre, number, reach))
        counts.update(films[-1].genres)

    for _ in range(MAINSTREAM):
        add(_pick(random, _POPULAR), reach=1)
    for genre in GENRES:
        while counts[genre] < ranking_size(genre):
            add(genre, reach=0.04)
    return films


def find(subject_id: int) -> Film | None:
    """The film with this id."""
    number, index = divmod(subject_id - FIRST_ID, IDS_A_TENTH)
    return tenth(number)[index] if 0 <= number < 10 and index < len(tenth(number)) else None


def _invent(random: Random, number: int, title: tuple[str, str], genre: str, level: int, reach: float) -> Film:
    home = random.choice(["中国大陆", "中国香港"]) if genre in ("武侠", "古装") else _pick(random, _COUNTRIES)
    partners = [_pick(random, _COUNTRIES) for _ in range(random.choice([0, 0, 0, 1, 1, 2]))]
    drama = ["剧情"] if genre != "纪录片" and random.random() < 0.55 else []
    related = [other for other in _GOES_WITH.get(genre, "爱情 家庭").split() if random.random() < 0.35]
    age = min(int(random.gammavariate(2, 10)), 90)
    # Old films are remembered only if they are good, and fewer people vote on them.
    typical = 7.55 + 1.8 * random.betavariate(2.5, 3) if level == 0 else 7.6 - 0.5 * level + random.random() / 2
    quality = min(typical + _ESTEEM.get(genre, 0) + age / 200 - 0.3 * (1 - reach), 9.65)
    fame = random.gauss(12.2 + 1.5 * (min(quality, 9.4) - 8.5) - age / 90, 0.45)
    people = _people_of(home)
    cast = 0 if genre == "纪录片" else random.randint(3, 16)
    quote = f"{random.choice(words.QUOTE_STARTS)}，{random.choice(words.QUOTE_ENDS)}"
    return Film(
        id=str(number),
        title=title[0],
        original_title=None if home.startswith("中国") else title[1],
        year=2024 - age,
        release_date=_release_date(random, 2024 - age),
        countries=list(dict.fromkeys([home, *partners])),
        genres=list(dict.fromkeys([*drama, genre, *related])),
        directors=random.sample(people[::4], 2 if random.random() < 0.1 else 1),
        actors=[name for name, _ in random.sample(people, cast)],
        quote=quote if random.random() < 0.6 else None,
        playable=random.random() < 0.6,
        quality=quality,
        audience=500 + reach * math.exp(fame),
        phase=random.uniform(0, math.tau),
    )


def _release_date(random: Random, year: int) -> str:
    """Mostly a day in the film's year; sometimes the bare year, or a much later release."""
    kind = random.random()
    if kind < 0.04:
        return str(year)
    if kind < 0.12:
        year = random.randint(max(year, 2015), 2024)
    return date(year, random.randint(1, 12), random.randint(1, 28)).isoformat()


def _pick(random: Random, weights: dict[str, int]) -> str:
    return random.choices(list(weights), list(weights.values()))[0]
