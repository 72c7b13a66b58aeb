"""Invented homes to let, in the same communities as those for sale."""

from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from scrapers.values.cities import NAMES
from shisui.practice.housing.data import Home, homes

_COUNT = 150
_YEARLY_YIELD = 0.018
_TAGS = ["近地铁", "精装", "押一付一", "随时看房"]


@dataclass(frozen=True)
class Rental:
    """For 合租, the area and the rent are those of one room."""

    id: str
    home: Home
    rent_type: str
    area_m2: float
    rent: int
    tags: tuple[str, ...]

    @property
    def title(self) -> str:
        return f"{self.rent_type}·{self.home.community.name} {self.home.rooms}室{self.home.halls}厅"


@cache
def rentals(city: str) -> list[Rental]:
    """A city's rentals, in the order of its list."""
    random = Random(f"rentals {city}")
    flats = [home for home in homes(city) if home.rooms and not home.priced_area_m2]
    return [_rental(random, city, home) for home in random.sample(flats, _COUNT)]


def expected_rows(city: str, brand: str = "lianjia", place: str | None = None) -> list[dict[str, Any]]:
    """What `housing rent` must read from a list, in order."""
    host = f"{city}.{'lianjia.com' if brand == 'lianjia' else 'zu.ke.com'}"
    return [
        {
            "listing_id": rental.id,
            "city": NAMES[city],
            "title": rental.title,
            "district": rental.home.community.district.name,
            "area_name": rental.home.community.area.name,
            "community": rental.home.community.name,
            "rent_type": rental.rent_type,
            "rooms": rental.home.rooms,
            "halls": rental.home.halls,
            "area_m2": rental.area_m2,
            "facing": rental.home.facing,
            "floor_level": rental.home.floor_level,
            "total_floors": rental.home.total_floors,
            "rent_yuan_month": float(rental.rent),
            "tags": list(rental.tags),
            "url": f"https://{host}/zufang/{rental.id}.html",
        }
        for rental in rentals(city)
        if place is None or rental.home.is_in(place)
    ]


def _rental(random: Random, city: str, home: Home) -> Rental:
    is_shared = (home.rooms or 0) >= 3 and random.random() < 0.5
    area = round(random.uniform(8, 24), 1) if is_shared else home.area_m2
    rent = area * home.community.yuan_m2 * _YEARLY_YIELD / 12 * (1.8 if is_shared else 1)
    return Rental(
        id=f"{city.upper()}{random.randrange(10**18, 3 * 10**18)}",
        home=home,
        rent_type="合租" if is_shared else "整租",
        area_m2=area,
        rent=round(rent * random.lognormvariate(0, 0.1) / 50) * 50,
        tags=tuple(tag for tag in _TAGS if random.random() < 0.45),
    )
