"""Which files `--from` stands for, and in what order."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import NamedTuple

from scrapers.errors import InputError

PRACTICE_MARK = "shisui-practice"
"""Stands in every page of the practice sites, and in every file kept from a practice run."""
RECORDING_SUFFIX = ".pages.jsonl"

_OTHER_SUFFIXES = (".expected.json", ".md", ".svg", ".xml", ".csv", ".jsonl", ".py", ".ipynb", ".db", ".pdf")
# UTF-16 puts a zero byte between letters, and MHTML may break a line anywhere.
_MARK_IN_BYTES = re.compile(r"(?:\x00|=\r?\n)?".join(PRACTICE_MARK).encode())
_RESOURCES = re.compile(r"(.+)(?:[_.]files|_文件)")


class SavedFile(NamedTuple):
    """A file to read."""

    path: Path
    is_named: bool
    """The user named this very file, so it cannot be passed over as unrelated."""


def find_files(paths: Sequence[Path]) -> list[SavedFile]:
    """Each file once, in the order of the arguments, and in natural order within a folder or a wildcard."""
    found: dict[Path, SavedFile] = {}
    for path in map(Path.expanduser, paths):
        for file in _files_of(path):
            found.setdefault(file.path.resolve(), file)
    return list(found.values())


def are_from_practice(paths: Sequence[Path]) -> bool:
    """Whether any of the pages is invented."""
    return any(_has_practice_mark(file.path) for file in find_files(paths))


def _has_practice_mark(path: Path) -> bool:
    if not may_hold_pages(path):
        return False
    with suppress(OSError, ValueError), path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as content:
        return _MARK_IN_BYTES.search(content) is not None
    return False  # it is empty or unreadable, which the import reports


def may_hold_pages(path: Path) -> bool:
    """False for the notes, tables and programs that share a folder with pages, and may quote them."""
    return path.name.endswith(RECORDING_SUFFIX) or not path.name.lower().endswith(_OTHER_SUFFIXES)


def _files_of(path: Path) -> list[SavedFile]:
    if os.path.isfile(path):  # noqa: PTH113 - Path raises for a name that Windows forbids, as a wildcard's is
        return [SavedFile(path, is_named=True)]
    if os.path.isdir(path):  # noqa: PTH112
        members = list(path.iterdir())
    else:
        # Windows shells leave wildcards to the program. Brackets are common in titles, so they stay literal.
        members = list(map(Path, glob.glob(str(path).replace("[", "[[]"), recursive=True)))  # noqa: PTH207
        if not members:
            raise InputError(f"There is no file or folder {path}. Check the path, and quote it if it has spaces.")
        members = [one for one in members if not any(map(_holds_resources, one.parents))]
    return [SavedFile(file, is_named=False) for file in _walk(members)]


def _walk(members: list[Path]) -> Iterator[Path]:
    for path in sorted(members, key=_natural):
        if path.name.startswith("."):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not _holds_resources(path):
            yield from _walk(list(path.iterdir()))


def _holds_resources(folder: Path) -> bool:
    """Whether a browser made this folder for the pictures, scripts and adverts of the page beside it."""
    page = _RESOURCES.fullmatch(folder.name)
    return page is not None and any(folder.with_name(page[1] + end).is_file() for end in (".html", ".htm", ".shtml"))


def _natural(path: Path) -> tuple[list[int | str], Path]:
    """Puts p2 before p10, and "list" before "list (1)"."""
    pieces = re.split(r"([0-9]+)", str(path.with_suffix("")).casefold())
    return [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)], path
