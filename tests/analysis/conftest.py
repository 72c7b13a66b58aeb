import json

import pandas as pd
import pytest


@pytest.fixture
def captured(captures):
    """The expected records of the captures whose path starts like this."""

    def records(prefix):
        files = sorted(captures.glob(f"{prefix}*.expected.json"))
        return [record for file in files for record in json.loads(file.read_text(encoding="utf-8"))]

    return records


@pytest.fixture
def homes():
    """Twelve flats of 50 to 160 m² that cost 40,000 yuan a square metre, or 50,000 in 西岸."""
    rows = []
    for number in range(12):
        area, (place, unit) = 50 + 10 * number, [("东湖", 40_000), ("西岸", 50_000)][number % 2]
        rows.append(
            {
                "listing_id": f"0{number}",
                "title": f"南向好房 {number}",
                "area_name": place,
                "rooms": 1 + number // 5,
                "decoration": "精装",
                "floor_level": "中楼层",
                "total_floors": 18,
                "area_m2": float(area),
                "total_price_wan": area * unit / 10_000,
                "unit_price_yuan_m2": float(unit),
                "city": "bj",
                "day": pd.Timestamp("2026-03-01"),
            }
        )
    return pd.DataFrame(rows)


@pytest.fixture
def films():
    return pd.DataFrame(
        {
            "subject_id": list("123456"),
            "title": ["远山", "渡口", "长夜", "麦田", "归途", "灯塔"],
            "year": [1994, 1999, 2001, 2010, 2011, 2019],
            "rating": [9.0, 8.8, 8.8, 8.5, 9.3, 8.1],
            "votes": [900, 80_000, 7000, 600, 500_000, 40],
            "countries": [["法国"], ["法国", "日本"], ["日本"], ["法国"], None, []],
            "genres": [["剧情", "喜剧"]] * 3 + [["剧情"]] * 3,
            "day": pd.Timestamp("2026-03-01"),
        }
    )
