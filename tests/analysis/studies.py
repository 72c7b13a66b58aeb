"""A table's study, with its charts computed and put into English."""

import pandas as pd

from analysis.clean import clean
from analysis.reporting.section import summarise
from analysis.wording import Wording
from scrapers.values.cities import SEVENTY

EN = Wording("en")


class Studied:
    def __init__(self, table, city=None):
        section = summarise(clean(table), city)
        self.case, self.figures, self.charts = section.cleaned.case, section.figures, section.charts

    def bars(self, name):
        plot = self.charts[name].plot
        return {EN.say(label): value for label, value in zip(plot.labels, plot.values, strict=True) if value}

    def say(self, key):
        return EN(f"{self.case}.{key}", **self.charts[key.partition(".")[0]].facts)


def index_rows(months):
    """Eight cities, each one point above the one before on the year, which all gain a point a month."""
    rows = [
        {"city": city, "month": month, "new_yoy": 96.0 + place + step, "resale_yoy": 93.0 + place + step}
        | dict.fromkeys(["new_mom", "resale_mom"], 99.6 + (place + step) / 10)
        for step, month in enumerate(months)
        for place, city in enumerate(SEVENTY[:8])
    ]
    return pd.DataFrame(rows)
