"""The report's one page, which carries its own pictures, glyphs and script."""

import hashlib
from base64 import b64encode
from dataclasses import dataclass
from functools import partial

import jinja2
import numpy as np
import pandas as pd

from analysis.cases.general import type_of
from analysis.reporting import typeface
from analysis.reporting.section import Section, is_practice, wording_key
from analysis.wording import Wording
from scrapers.values.days import today

_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS, _MOST_FINDINGS = 1000, 30, 60, 5

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("analysis"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["base64"] = lambda data: b64encode(data).decode("ascii")
_TEMPLATES.filters["amount"] = lambda value: f"{round(value, 2 if abs(value) < 100 else 0):,.10g}"


@dataclass(frozen=True)
class Part:
    """A section with its files."""

    section: Section
    pictures: dict[str, bytes]
    table_file: str


def page(title: str, parts: list[Part], words: Wording) -> str:
    """The whole of index.html."""
    script = _TEMPLATES.get_template("report.js").render()
    render = partial(
        _TEMPLATES.get_template("report.html").render,
        title=title,
        parts=[_shown(part, words) for part in parts],
        words=words,
        today=today(),
        script=script,
        script_hash=hashlib.sha256(script.encode()).digest(),
    )
    # The first rendering shows which glyphs the second must carry.
    return render(font=typeface.web_font("".join(set(render(font=b"")))))


def _shown(part: Part, words: Wording) -> dict[str, object]:
    section, table = part.section, part.section.cleaned.table
    key = partial(wording_key, section.cleaned)
    charts = [(key(name), chart.facts, part.pictures[name]) for name, chart in section.charts.items()]
    findings: dict[str, str] = {}
    for its, facts, _ in charts:
        if f"{its}.finding" in words.sentences:
            findings.setdefault(its, words(f"{its}.finding", **facts))
    head = table.iloc[:_MOST_ROWS, :_MOST_COLUMNS]
    return {
        "section": section,
        "cleaned": section.cleaned,
        "is_practice": is_practice(section.cleaned),
        "findings": list(findings.values())[:_MOST_FINDINGS],
        "charts": [(words(f"{its}.title", **facts), picture) for its, facts, picture in charts],
        "left_out": list(dict.fromkeys(words(f"{key(name)}.name") for name in section.left_out)),
        "types": [] if section.cleaned.kind.fields else _types(table),
        "names": list(head.columns),
        "rows": list(zip(*(map(_cell, values.tolist()) for _, values in head.items()), strict=True)),
        "is_cut": head.shape != table.shape,
        "table_file": part.table_file,
    }


def _types(table: pd.DataFrame) -> list[tuple[object, str, int]]:
    return [(name, type_of(values), int(values.isna().sum())) for name, values in table.items()]


def _cell(value: object) -> str:
    if isinstance(value, list | tuple | np.ndarray):
        text = " / ".join(map(str, value))
    elif value is None or value is pd.NA or value != value:
        text = ""
    elif isinstance(value, pd.Timestamp):
        text = value.isoformat(" ")[:16].removesuffix(" 00:00")
    else:
        text = f"{value:.10g}" if isinstance(value, float) else str(value)
    return text if len(text) <= _MOST_CHARACTERS else text[: _MOST_CHARACTERS - 1] + "…"
