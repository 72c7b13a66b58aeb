"""Writes a report: one self-contained page, with its charts beside it."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path

import jinja2
import pandas as pd

from analysis.cleaning.cleaned import Cleaned
from analysis.reporting import figures, typeface
from analysis.reporting.section import Section, summarise
from analysis.wording import Wording
from scrapers.storage import InputError

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("analysis"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["base64"] = lambda data: b64encode(data).decode("ascii")
_TEMPLATES.filters["amount"] = lambda value: f"{round(value, 2 if value < 100 else 0):,.10g}"


@dataclass(frozen=True)
class Report:
    """Where the page and its PNG charts are."""

    path: Path
    charts: tuple[Path, ...]

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles out of the notebook.
        page = escape(self.path.read_text(encoding="utf-8"))
        return f'<iframe sandbox srcdoc="{page}" style="width:100%;height:720px;border:0"></iframe>'


def report(
    tables: pd.DataFrame | Cleaned | Sequence[pd.DataFrame | Cleaned],
    out: str | Path,
    *,
    lang: str | None = None,
    title: str | None = None,
) -> Report:
    """Clean each table and write `out/index.html` with a section for each, in Chinese unless `lang` is "en"."""
    words = Wording(lang or "zh")
    sources = tables if isinstance(tables, Sequence) else [tables]
    if not sources:
        raise InputError("There is no table to report on. Pass at least one DataFrame.")
    sections = [summarise(source) for source in sources]
    images = [_images(section, words) for section in sections]
    page = _page(title or words("page.title"), list(zip(sections, images, strict=True)), words)
    charts = {
        f"{number}-{section.cleaned.case}-{name}.png": image
        for number, (section, drawn) in enumerate(zip(sections, images, strict=True), start=1)
        for name, image in drawn.items()
    }
    folder = Path(out).expanduser().absolute()
    _write(folder, charts | {"index.html": page.encode("utf-8")})
    return Report(folder / "index.html", tuple(folder / name for name in charts))


def _images(section: Section, words: Wording) -> dict[str, bytes]:
    return {
        name: figures.png(figures.draw(name, chart, words, practice=section.practice))
        for name, chart in section.charts.items()
    }


def _page(title: str, parts: list[tuple[Section, dict[str, bytes]]], words: Wording) -> str:
    render = partial(_TEMPLATES.get_template("report.html").render, title=title, parts=parts, words=words)
    # The first rendering shows which glyphs the second must carry.
    return render(font=typeface.web_font("".join(set(render(font=b"")))))


def _write(folder: Path, files: dict[str, bytes]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write the report to {folder}: {error.strerror}. Choose another folder.") from error
