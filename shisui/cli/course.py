"""`shisui course`: the lessons as notebooks for a class."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from scrapers.commands import command_line
from scrapers.errors import InputError
from scrapers.extras import needing

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the lessons inside the package. A checkout has them beside it.
LESSONS = _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.parent / "course"

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("folder", metavar="DIR", type=Path, help="where the notebooks go; none is ever overwritten")
    parser.add_argument(
        "--solutions", action="store_true", help="include the solutions, in files named NN-name-solutions.ipynb"
    )
    parser.set_defaults(run=_run)


def notebook_text(lesson: Path, *, solutions: bool) -> str:
    """A lesson in the .ipynb format."""
    with needing("course", "The course"):
        import jupytext

    notebook = jupytext.reads(lesson.read_text(encoding="utf-8"), fmt="py:percent")
    notebook.metadata = {"kernelspec": _KERNEL}
    if not solutions:
        notebook.cells = [cell for cell in notebook.cells if "solution" not in cell.metadata.get("tags", ())]
    return str(jupytext.writes(notebook, fmt="ipynb"))


def _run(arguments: argparse.Namespace) -> int:
    ending = "-solutions.ipynb" if arguments.solutions else ".ipynb"
    for lesson in sorted(LESSONS.glob("[0-9][0-9]-*.py")):
        path = arguments.folder / f"{lesson.stem}{ending}"
        written = _write_new(path, notebook_text(lesson, solutions=arguments.solutions))
        print(f"Wrote {path}" if written else f"Left {path} alone: it exists already")
    print("Open them with:")
    if not find_spec("notebook"):
        print(f"    {command_line(sys.executable, '-m', 'pip', 'install', 'notebook')}")
    print(f"    {command_line(sys.executable, '-m', 'notebook', arguments.folder)}")
    return 0


def _write_new(path: Path, text: str) -> bool:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            return False
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another folder.") from error
    return True
