"""The progress bar, shown where a person is watching."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Update = Callable[[int, int, int], None]
"""Takes the rows so far, the pages done and the pages known."""


@contextmanager
def progress_bar(label: str) -> Iterator[Update]:
    """A bar on standard error, which leaves no trace."""
    if not sys.stderr.isatty() and "ipykernel" not in sys.modules:
        yield lambda *_: None
        return
    if not sys.stderr.isatty():  # a notebook redraws a line, but has no terminal to draw a bar on
        yield lambda rows, done, known: print(f"\r{label}: {done}/{known} pages, {rows} rows", end="", file=sys.stderr)
        print(file=sys.stderr)
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    counts = TextColumn("{task.completed:,}/{task.total:,} pages, {task.fields[rows]:,} rows")
    columns = TextColumn("{task.description}", markup=False), BarColumn(), counts, TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=1, rows=0)
        yield lambda rows, done, known: bar.update(task, rows=rows, completed=done, total=known)
