"""Each chart of a report as a function that returns a matplotlib Figure: `shisui.charts.ratings(films, lang="zh")`."""

from collections.abc import Callable
from pathlib import Path

from matplotlib.figure import Figure

from analysis.reporting import figures
from analysis.reporting.plots import ThinDataError
from analysis.reporting.section import is_practice, studied, wording_key
from analysis.wording import Wording
from scrapers.errors import InputError
from shisui.reporting import Source, fully_cleaned, wording_in

# A chart is whatever has a name in a case's wording.
_PURPOSES = {
    key.split(".")[1]: purpose
    for key, purpose in Wording("en").sentences.items()
    if key.count(".") == 2 and key.endswith(".name")
}


def __dir__() -> list[str]:
    return sorted(_PURPOSES)


def __getattr__(name: str) -> Callable[..., Figure]:
    if name not in _PURPOSES:
        raise AttributeError(f"There is no chart {name!r}. `dir(shisui.charts)` lists them.")

    def chart(
        source: Source,
        /,
        *,
        lang: str | None = None,
        city: str | None = None,
        case: str | None = None,
        db: str | Path = "shisui.db",
        practice: bool | None = None,
    ) -> Figure:
        cleaned = fully_cleaned(source, case, db, practice)
        charts = studied(cleaned, city)[0].charts
        if (compute := charts.get(name) or charts.get(f"{name}_1")) is None:
            its_own = dict.fromkeys(wording_key(cleaned, one).partition(".")[2] for one in charts)
            raise InputError(f"This table has no chart {name}. It has: {', '.join(its_own) or 'none'}.")
        try:
            figure = figures.draw(
                wording_key(cleaned, name), compute(), wording_in(lang), practice=is_practice(cleaned)
            )
        except ThinDataError:
            raise InputError(f"Cannot draw {name}: a column is missing or holds too little data.") from None
        vars(figure)["_repr_png_"] = lambda: figures.png(figure)  # so that a notebook shows it without pyplot
        return figure

    chart.__name__ = chart.__qualname__ = name
    chart.__doc__ = f"The chart of {_PURPOSES[name]}. It takes a source and options as `shisui.report` does."
    return chart
