"""A report's folder. It may hold other files, and an earlier report."""

import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from scrapers.errors import IncompleteError, InputError

PAGE = "index.html"
_CONTENTS = ".shisui-report"


@contextmanager
def replacing(folder: Path, keep: Collection[Path]) -> Iterator[Path]:
    """Gives a place to write the new files. Once all are there they move in, and the earlier report's others go."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".shisui-", dir=folder) as name:
            yield (draft := Path(name))
            contents = folder / _CONTENTS
            earlier = contents.read_text(encoding="utf-8").split() if contents.is_file() else []
            # Tables first, since Excel may hold one open; the page last, since it names the others.
            new = sorted(draft.iterdir(), key=lambda file: (file.name == PAGE, file.suffix != ".csv"))
            for file in new:
                file.replace(folder / file.name)
            for stale in {folder / Path(one).name for one in earlier} - {folder / file.name for file in new} - {*keep}:
                stale.unlink(missing_ok=True)
            contents.write_text("\n".join(file.name for file in new), encoding="utf-8")
    except (OSError, IncompleteError) as error:
        advice = "If Excel has one of its files open, close it." if isinstance(error, PermissionError) else ""
        reason = getattr(error, "strerror", None) or error
        raise InputError(
            f"Cannot write the report to {folder}: {reason}. {advice or 'Choose another folder.'}"
        ) from error
