"""Raw listings from CSV to Parquet: `shisui clean` against a plain pandas script."""

import argparse
import csv
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

import pandas as pd
import results
from measuring import measure

HEADER = [
    "web-scraper-order",
    "web-scraper-start-url",
    "title",
    "house",
    "totalPrice",
    "unitPrice",
    "area",
    "houseInfo",
]
NUMBERS = ["total_price_wan", "unit_price_yuan_m2", "area_m2", "rooms", "halls", "total_floors", "year_built"]
SYLLABLES = "锦绣金翠湖山江海云星月华康乐安和春秋桂兰竹松阳光明新东方天水"
PRAISE = [
    "南北通透",
    "采光好",
    "满五唯一",
    "近地铁",
    "精装修",
    "户型方正",
    "诚心出售",
    "看房方便",
    "带露台",
    "视野开阔",
]


def write_listings(path: Path, rows: int) -> None:
    """Invented listings. Nearly every title and packed cell is distinct, and areas and prices vary freely."""
    dice = random.Random(1)
    places = ["".join(dice.sample(SYLLABLES, 2)) for _ in range(300)]
    communities = [
        "".join(dice.sample(SYLLABLES, 4)) + dice.choice(["花园", "苑", "府", "公寓"]) for _ in range(20_000)
    ]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(HEADER)
        for number in range(rows):
            area, unit, community = dice.uniform(25, 300), dice.randint(8000, 120_000), dice.choice(communities)
            facts = [
                f"{dice.randint(1, 6)}室{dice.randint(0, 3)}厅",
                f"{area:.2f}平米",
                dice.choice(["南", "南 北", "东南", "东 西", "西南 北", "北"]),
                dice.choice(["精装", "简装", "毛坯", "其他"]),
                dice.choice(["低楼层(共{}层)", "中楼层(共{}层)", "高楼层(共{}层)", "{}层 "]).format(
                    dice.randint(2, 45)
                ),
                *[f"{dice.randint(1980, 2024)}年建"] * (dice.random() < 0.7),
                dice.choice(["板楼", "塔楼", "板塔结合", "暂无数据"]),
            ]
            writer.writerow(
                [
                    f"{1_700_000_000 + number // 30}-{number}",
                    f"https://listings.example/ershoufang/district{number % 13}/pg{number // 30 % 100}",
                    f"{community} {'，'.join(dice.sample(PRAISE, 3))}",
                    community,
                    f"{round(area * unit / 10_000, 1):g}万",
                    f"单价{unit}元/平米",
                    dice.choice(places),
                    " | ".join(facts),
                ]
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    ours = [sys.executable, "-m", "shisui", "clean", "raw.csv", "--to"]
    commands = {
        "pandas, seven `str.extract`": [sys.executable, str(Path(__file__).resolve().with_name("clean_pandas.py"))],
        "`shisui clean --parse-only`": [*ours, "parsed.parquet", "--parse-only"],
        "`shisui clean`": [*ours, "cleaned.parquet"],
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_listings(folder / "raw.csv", options.rows)
        rounds = [[measure(command, folder) for command in commands.values()] for _ in range(options.repeats)]
        if problems := [run.problem for runs in rounds for run in runs if run.problem]:
            sys.exit(problems[0])
        both = (pd.read_parquet(folder / file, columns=NUMBERS) for file in ("pandas.parquet", "parsed.parquet"))
        pd.testing.assert_frame_equal(*(table.astype(float) for table in both))
    seconds = [median(run.seconds for run in runs) for runs in zip(*rounds, strict=True)]
    print(f"| Program | Seconds for {options.rows:,} rows | Speed | Peak MB |\n|---|---|---|---|")
    for label, time, runs in zip(commands, seconds, zip(*rounds, strict=True), strict=True):
        print(f"| {label} | {time:.1f} | {seconds[0] / time:.1f}× | {max(run.megabytes for run in runs):.0f} |")
    print(results.hardware())


if __name__ == "__main__":
    main()
