"""Accuracy and speed of `shisui.sentiment` on two labelled sets, which are for measuring only."""

import argparse
import json
import time
import zlib
from pathlib import Path
from statistics import mean

import pandas as pd

import shisui

Labelled = list[tuple[str, bool]]


def labelled_sets(folder: Path) -> dict[str, Labelled]:
    """Each text with whether it is positive. Neutral forum posts are left out."""
    news = pd.read_excel(folder / "sentiment-news-2019-1.xlsx", engine="calamine").dropna(subset="标题")
    posts = json.loads((folder / "sentiment-forum-2022-1.json").read_text(encoding="utf-8"))
    return {
        "headlines": [(str(text), label == 1) for text, label in zip(news["标题"], news["正/负面"], strict=True)],
        "forum": [(text, label == 2) for text, label in posts if label != 1],
    }


def held_out(rows: Labelled) -> Labelled:
    """The half that nobody who edits the word lists may read."""
    return [row for row in rows if zlib.crc32(row[0].encode("utf-8")) % 2]


def balanced_accuracy(rows: Labelled) -> float:
    """The mean of the two classes' shares of right signs. A zero score is half right."""
    credit: dict[bool, list[float]] = {True: [], False: []}
    for text, positive in rows:
        score = shisui.sentiment(text)
        credit[positive].append(0.5 if score == 0 else float((score > 0) == positive))
    return mean(mean(marks) for marks in credit.values())


def texts_a_second(rows: Labelled) -> float:
    texts = [text for text, _ in rows]
    start = time.process_time()
    shisui.sentiment(texts * 5)
    return 5 * len(texts) / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds the two sets")
    for name, rows in labelled_sets(parser.parse_args().folder).items():
        half = held_out(rows)
        print(
            f"{name}: {balanced_accuracy(half):.3f} on {len(half):,} held out, "
            f"{balanced_accuracy(rows):.3f} on all {len(rows):,}; {texts_a_second(rows):,.0f} a second"
        )


if __name__ == "__main__":
    main()
