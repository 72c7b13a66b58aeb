"""Writes a report: one self-contained page, with its charts and tables beside it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from analysis.cleaning.cleaned import Cleaned
from analysis.reporting import figures
from analysis.reporting.folder import PAGE, replacing
from analysis.reporting.page import Part, page
from analysis.reporting.section import Section, is_practice, summarise, wording_key
from analysis.wording import Wording
from scrapers.storage.frames import from_frame
from scrapers.storage.targets.files import File

_MOST_CSV_ROWS = 200_000


@dataclass(frozen=True)
class Report:
    """Where the page and its PNG charts are. Each chart's SVG file has the same stem."""

    path: Path
    charts: tuple[Path, ...]

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles out of the notebook.
        content = escape(self.path.read_text(encoding="utf-8"))
        return f'<iframe sandbox="allow-scripts" srcdoc="{content}" style="width:100%;height:720px;border:0"></iframe>'


def write_report(
    tables: Sequence[Cleaned], folder: Path, words: Wording, title: str, city: str | None, keep: Collection[Path]
) -> Report:
    """Write a section for each table. The files in `keep` are sources, and are left alone."""
    sections = [summarise(table, city) for table in tables]
    taken = {file.name for file in keep if file.parent == folder}
    with replacing(folder, keep) as draft:
        stems = [f"{number}-{table.case}" for number, table in enumerate(tables, 1)]
        parts = [_part(section, stem, draft, words, taken) for section, stem in zip(sections, stems, strict=True)]
        (draft / PAGE).write_text(page(title, parts, words), encoding="utf-8", newline="\n")
    charts = (folder / f"{stem}-{name}.png" for stem, one in zip(stems, sections, strict=True) for name in one.charts)
    return Report(folder / PAGE, tuple(charts))


def _part(section: Section, stem: str, draft: Path, words: Wording, taken: set[str]) -> Part:
    cleaned, pictures = section.cleaned, {}
    for name, chart in section.charts.items():
        figure = figures.draw(wording_key(cleaned, name), chart, words, practice=is_practice(cleaned))
        pictures[name] = figures.png(figure)
        (draft / f"{stem}-{name}.png").write_bytes(pictures[name])
        (draft / f"{stem}-{name}.svg").write_bytes(figures.svg(figure))
    table_file = f"{stem}-table.{'csv' if len(cleaned.table) <= _MOST_CSV_ROWS else 'parquet'}"
    while table_file in taken:
        table_file = table_file.replace(".", "-again.")
    File(str(draft / table_file)).write(from_frame(cleaned.table))
    return Part(section, pictures, table_file)
