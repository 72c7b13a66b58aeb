"""Which files `--from` stands for."""

import glob
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from scrapers.errors import InputError

PRACTICE_MARK = "shisui-practice"
"""Stands in every page of the practice sites, and in every page kept from a practice run."""
MOST_BYTES = 512 << 20

_PAGE_SUFFIXES = {
    ".html",
    ".htm",
    ".shtml",
    ".xhtml",
    ".mhtml",
    ".mht",
    ".har",
    ".json",
    ".jsonp",
    ".js",
    ".jsonl",
    ".txt",
    "",
}
_ASSET_FOLDER = re.compile(r"[_.]files$|_文件$")  # what "Save page as" puts beside a page


class SavedFile(NamedTuple):
    """A file, and whether the user named it or only its folder."""

    path: Path
    is_named: bool

    @property
    def may_be_page(self) -> bool:
        """False for the pictures and documents that share a folder with pages."""
        return self.is_named or (self.path.suffix.lower() in _PAGE_SUFFIXES and self.path.stat().st_size <= MOST_BYTES)


def saved_files(paths: Sequence[Path]) -> list[SavedFile]:
    """Each file once, a folder's in natural order. Wildcards are expanded here, because Windows shells leave them."""
    files: dict[Path, SavedFile] = {}
    for given in paths:
        found = [given] if given.exists() else sorted(map(Path, glob.glob(str(given))), key=_natural)  # noqa: PTH207
        if not found:
            raise InputError(f"There is no file or folder {given}.")
        for path in found:
            if path.is_file() and path.stat().st_size > MOST_BYTES:
                raise InputError(f"{path} is larger than {MOST_BYTES >> 20} MB. Save the pages in several files.")
            for file in _below(path) if path.is_dir() else [path]:
                files.setdefault(file.resolve(), SavedFile(file, is_named=file == given))
    return list(files.values())


def are_from_practice(paths: Sequence[Path]) -> bool:
    """Whether any of the pages is invented."""
    return any(file.may_be_page and PRACTICE_MARK.encode() in file.path.read_bytes() for file in saved_files(paths))


def _below(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir(), key=_natural):
        if path.is_file() and not path.name.startswith("."):
            yield path
        elif path.is_dir() and not (path.is_symlink() or path.name.startswith(".") or _ASSET_FOLDER.search(path.name)):
            yield from _below(path)


def _natural(path: Path) -> list[str]:
    return [
        part.zfill(20) if part.isdecimal() else part.lower() for part in re.split(r"(\d+)", str(path.with_suffix("")))
    ]
