"""A file is replaced in one step, and never by less than it held."""

import importlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scrapers.errors import IncompleteError, InputError
from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Table
from scrapers.values.text import counted

# Each writer takes a path and a dataset, and gives the number of rows with any remarks.
_WRITERS = {
    ".csv": ("plain", "write_csv"),
    ".xlsx": ("workbook", "write_workbook"),
    ".json": ("plain", "write_json"),
    ".jsonl": ("plain", "write_json_lines"),
    ".parquet": ("parquet", "write_parquet"),
}


class File:
    """A target whose suffix names its format."""

    def __init__(self, name: str) -> None:
        self.path = Path(name).expanduser()
        if self.path.suffix.lower() not in _WRITERS:
            raise InputError(
                f"Cannot write to {name}: a target is a {', '.join(_WRITERS)} file, "
                "or an address that starts with mysql:// or mongodb://."
            )

    def __str__(self) -> str:
        return str(self.path)

    def check(self, table: Table) -> None:
        try:
            if self.path.is_dir():
                raise InputError(f"Cannot write to {self}: it is a folder.")
            with _draft_of(self.path) as draft:
                draft.touch()
        except OSError as error:
            raise InputError(f"Cannot write to {self}: {error.strerror}. Choose another name or folder.") from error

    def write(self, dataset: Dataset) -> list[str]:
        path = self.path
        if path.exists() and next(dataset.rows(), None) is None:
            return [f"{self} is left as it was, because there are no rows."]
        module, function = _WRITERS[path.suffix.lower()]
        write = getattr(importlib.import_module(f"{__package__}.{module}"), function)
        try:
            with _draft_of(path) as draft:
                rows, remarks = write(draft, dataset)
                with draft.open("ab") as file:
                    os.fsync(file.fileno())  # or a power cut could leave the name with nothing behind it
                if path.exists():
                    draft.chmod(path.stat().st_mode)
                draft.replace(path.resolve())
        except OSError as error:
            hint = " If Excel has it open, close it." if isinstance(error, PermissionError) else ""
            raise IncompleteError(f"Cannot write {path}: {error.strerror or error}.{hint}") from error
        return [f"Wrote {counted(rows, 'row')} to {path}.", *remarks]


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
