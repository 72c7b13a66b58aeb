"""Facts about a home, found by their form because their number and order vary: 3室2厅 | 89.7平米 | 南 北 | 精装."""

import re
from collections.abc import Callable
from typing import Any

from scrapers.values.numbers import DIGITS, to_float
from scrapers.values.text import plain

# Each pattern has one group, named after its column.
ROOMS = r"(?:^|[^0-9])(?P<rooms>[0-9]+)(?:室|房间)"
HALLS = r"室(?P<halls>[0-9]+)厅"
AREA = rf"(?:^|[^-~0-9.,])(?P<area_m2>{DIGITS}) ?(?:平|㎡|m²)"  # not the end of a range such as 220-260㎡
FACING = r"(?:^|[|/ ])朝?(?P<facing>[东南西北]{1,4}(?:[ /][东南西北]{1,2}){0,7})(?:[|/ ]|$)"
DECORATION = r"(?:^|[|/ ])(?P<decoration>精装|简装|毛坯|其他)(?:[|/ ]|$)"
FLOOR_LEVEL = r"(?P<floor_level>[低中高](?:楼层|区)|[底顶]层|地下室|[上中下]叠|联排|独栋|双拼)(?:[(|/ ]|$)"
TOTAL_FLOORS = r"(?:^|[共(|/ ])(?P<total_floors>[0-9]+)层"
YEAR_BUILT = r"(?:^|[^0-9])(?P<year_built>(?:18|19|20)[0-9]{2})(?:年|$)"  # 70年 is the tenure
BUILDING_TYPE = r"(?P<building_type>板塔结合|板楼|塔楼|平房)"
VILLA_TYPE = r"(?P<villa_type>(?:联排|独栋|叠拼|双拼)别墅)"
LIFT = r"(?P<has_lift>[有无])电梯"
PARKING = r"(?:^|[|/ ])(?P<is_parking>车位)(?:[|/ ]|$)"

DIRECTION = r"[东西][南北]|[东南西北]"
FOLLOWERS = rf"({DIGITS}万?) ?人关注"

_READERS: dict[str, Callable[[str], Any]] = {
    ROOMS: int,
    HALLS: int,
    AREA: to_float,
    FACING: lambda facing: " ".join(re.findall(DIRECTION, facing)),
    DECORATION: str,
    FLOOR_LEVEL: str,
    TOTAL_FLOORS: int,
    YEAR_BUILT: int,
    BUILDING_TYPE: str,
    VILLA_TYPE: str,
    LIFT: lambda answer: answer == "有",
    PARKING: bool,
}
_FACTS = [
    (column, pattern.search, _READERS[pattern.pattern])
    for pattern in map(re.compile, _READERS)
    for column in pattern.groupindex
]


def facts(text: str | None) -> dict[str, Any]:
    """Every fact by its column, None where the text lacks it. The text must hold no names and no advertising."""
    words = plain(text) or ""
    found = {column: read(match[1]) if (match := search(words)) else None for column, search, read in _FACTS}
    return found | {"is_parking": bool(found["is_parking"])}
