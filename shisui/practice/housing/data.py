"""Invented homes for sale. They are the same on every computer, and a few change price each day."""

import math
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from itertools import cycle, product
from pathlib import Path
from random import Random
from typing import Any

from scrapers.housing.site import DOMAINS
from scrapers.values.cities import NAMES

CITIES = ("bj", "sh", "sz", "gz", "hz")

_COMMUNITY_NAMES = (
    ["穗禾", "青穗", "望禾", "晴川", "栖云", "听澜", "枫晚", "麦浪", "拾光", "柳岸", "星渚", "竹溪"],
    ["家园", "小区", "花园", "雅苑", "新村", "公馆", "东里", "名邸"],
)
_SELLING_POINTS = ["采光好", "业主诚心出售", "看房方便", "户型方正", "安静不临街", "可改4室", "2021年新装", "另售车位"]
_TAGS = ["近地铁", "VR房源", "房本满五年", "随时看房"]
_TYPICAL_AREA = {1: 47, 2: 74, 3: 106, 4: 148, 5: 205}
_DECORATION_PREMIUM = {"精装": 1.05, "简装": 0.99, "毛坯": 0.94, "其他": 1.0}
_LEVEL_PREMIUM = {"底层": 0.95, "低楼层": 0.98, "中楼层": 1.02, "高楼层": 1.02, "顶层": 0.95}


@dataclass(frozen=True)
class Place:
    name: str
    slug: str


@dataclass(frozen=True)
class Community:
    id: str
    name: str
    district: Place
    area: Place
    year: int
    floors: int
    building_type: str
    yuan_m2: float


@dataclass(frozen=True)
class Home:
    """A listing. None is a gap on its card, and a parking space has no rooms."""

    id: str
    title: str
    community: Community
    area_m2: float
    facing: str
    worth_wan: float
    followers: int
    rooms: int | None = None
    halls: int | None = None
    decoration: str | None = None
    floor_level: str | None = None
    total_floors: int | None = None
    year_built: int | None = None
    building_type: str | None = None
    tags: tuple[str, ...] = ()
    priced_area_m2: float | None = None
    """The area behind the unit price, where the card shows another."""

    def prices(self, day: date) -> tuple[float, int]:
        """The total in 万 and the yuan a square metre. Each owner thinks again every few weeks."""
        period = 20 + int(self.id) % 61
        mood = Random(f"{self.id} {(day.toordinal() + int(self.id)) // period}").uniform(0.96, 1.03)
        total = round(self.worth_wan * mood) or self.worth_wan
        return total, math.ceil(total * 10_000 / (self.priced_area_m2 or self.area_m2))

    def is_in(self, place: str) -> bool:
        """Whether a word from an address names this home's district, business area or community."""
        return place in (self.community.district.slug, self.community.area.slug, f"c{self.community.id}")


_MISTAKES: list[Callable[[Home], Home]] = [
    lambda home: replace(home, worth_wan=0.1),  # a nominal sale
    lambda home: replace(home, area_m2=round(home.area_m2 * 10, 1), priced_area_m2=home.area_m2),  # a slipped point
    lambda home: replace(home, worth_wan=home.worth_wan * 10),  # one zero too many
    lambda home: replace(home, area_m2=round(home.area_m2 * 0.78, 2), priced_area_m2=home.area_m2),  # 套内面积
]


@cache
def homes(city: str) -> list[Home]:
    """A city's listings, in the order of its list."""
    random = Random(f"housing {city}")
    places = tomllib.loads(Path(__file__).with_name("places.toml").read_text(encoding="utf-8"))[city]
    communities = _communities(random, places)
    serials = random.sample(range(10_000_000, 40_000_000), random.randint(420, 580))
    listings = [
        (_parking if position % 47 == 17 else _flat)(
            random, f"{places['id_prefix']}{serial}", random.choice(communities)
        )
        for position, serial in enumerate(serials)
    ]
    for position, spoil in zip(range(40, 400, 60), cycle(_MISTAKES)):
        listings[position] = spoil(listings[position])
    return listings


def expected_rows(city: str, day: date, brand: str = "lianjia", place: str | None = None) -> list[dict[str, Any]]:
    """What `housing sale` must read from a list: each listing once, in order."""
    return [_row(home, city, day, brand) for home in homes(city) if place is None or home.is_in(place)]


def _row(home: Home, city: str, day: date, brand: str) -> dict[str, Any]:
    total, unit = home.prices(day)
    full_card = brand == "lianjia"
    return {
        "listing_id": home.id,
        "city": NAMES[city],
        "title": home.title,
        "community": home.community.name,
        "area_name": home.community.area.name if full_card else None,
        "rooms": home.rooms,
        "halls": home.halls,
        "area_m2": home.area_m2,
        "facing": home.facing,
        "decoration": home.decoration if full_card else None,
        "floor_level": home.floor_level,
        "total_floors": home.total_floors,
        "year_built": home.year_built,
        "building_type": home.building_type if full_card else None,
        "villa_type": None,
        "has_lift": None,
        "is_parking": home.rooms is None,
        "total_price_wan": float(total),
        "unit_price_yuan_m2": float(unit),
        "followers": home.followers,
        "tags": list(home.tags),
        "url": f"https://{city}.{DOMAINS[brand]}/ershoufang/{home.id}.html",
    }


def _communities(random: Random, places: dict[str, Any]) -> list[Community]:
    names = ["".join(parts) for parts in product(*_COMMUNITY_NAMES)]
    random.shuffle(names)
    communities = []
    for slug, district in places["districts"].items():
        for area_name, area_slug, yuan_m2 in district["areas"] * 6:
            year = round(random.triangular(1982, 2023, 2008))
            floors = random.choice([6, 6, 7, 18] if year < 2000 else [6, 11, 18, 24, 28, 33])
            communities.append(
                Community(
                    id=f"{places['id_prefix']}{random.randrange(10**9):09}",
                    name=names.pop(),
                    district=Place(district["name"], slug),
                    area=Place(area_name, area_slug),
                    year=year,
                    floors=floors,
                    building_type="板楼" if floors < 12 else random.choice(["板楼", "塔楼", "板塔结合"]),
                    yuan_m2=yuan_m2 * 1.009 ** (year - 2005) * random.lognormvariate(0, 0.06),
                )
            )
    return communities


def _flat(random: Random, listing_id: str, community: Community) -> Home:
    [rooms] = random.choices(list(_TYPICAL_AREA), [14, 40, 34, 10, 2])
    area = round(_TYPICAL_AREA[rooms] * random.lognormvariate(0, 0.15), 2)
    [decoration] = random.choices(list(_DECORATION_PREMIUM), [45, 30, 7, 18])
    [level] = random.choices(list(_LEVEL_PREMIUM), [8, 24, 35, 25, 8])
    premium = _DECORATION_PREMIUM[decoration] * _LEVEL_PREMIUM[level] * (area / 90) ** -0.06
    return Home(
        id=listing_id,
        title=" ".join([community.name, f"{'一两三四五'[rooms - 1]}居室", *random.sample(_SELLING_POINTS, 2)]),
        community=community,
        area_m2=area,
        facing=random.choices(["南 北", "南", "东南", "东 西", "西南", "东", "北"], [40, 28, 10, 7, 6, 5, 4])[0],
        worth_wan=area * community.yuan_m2 * premium * random.lognormvariate(0, 0.05) / 10_000,
        followers=int(random.lognormvariate(2.4, 1.2)),
        rooms=rooms,
        halls=random.choice([0, 1, 1] if rooms == 1 else [1, 1, 2] if rooms == 2 else [1, 2, 2]),
        decoration=decoration,
        floor_level=level if random.random() > 0.03 else None,
        total_floors=community.floors,
        year_built=community.year if random.random() > 0.12 else None,
        building_type=community.building_type if random.random() > 0.04 else None,
        tags=tuple(tag for tag in _TAGS if random.random() < 0.45),
    )


def _parking(random: Random, listing_id: str, community: Community) -> Home:
    return Home(
        id=listing_id,
        title=f"{community.name} 产权车位 靠近电梯口",
        community=community,
        area_m2=round(random.uniform(12, 38), 2),
        facing="南",
        worth_wan=random.uniform(15, 45),
        followers=random.randrange(4),
        building_type=community.building_type,
    )
