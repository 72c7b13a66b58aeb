"""From a file as people type it to checked steps."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.reading.source import opened
from analysis.steps.catalogue import FUNCTIONS
from analysis.steps.step import Step
from analysis.toolbox.options import OptionError
from scrapers.storage import InputError
from scrapers.storage.frames import to_frame
from scrapers.storage.text_files import read_text
from scrapers.values.mistakes import MistakeError, parse_toml, suggestion, typed

_MOST_BYTES = 4 << 20
_FORM = 'Start each step with a line [[step]], then one such as do = "drop_duplicates".'


def read_steps(path: str | Path) -> list[Step]:
    """Check the whole file, and read the tables that it names. Raises `InputError` that names the step at fault."""
    path = Path(path).expanduser()
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise InputError(f"{path} is larger than a steps file may be ({_MOST_BYTES >> 20} MB).")
        entries = _entries(parse_toml(read_text(path)))
        return [_step(number, entry, path.absolute().parent) for number, entry in enumerate(entries, 1)]
    except OSError as error:
        raise InputError(f"Cannot read the steps file {path}: {error.strerror}.") from None
    except MistakeError as error:
        raise InputError(f"{path}: {error}") from None


def _entries(document: dict[str, Any]) -> list[dict[str, Any]]:
    entries = document.pop("step", None)
    if document:
        raise MistakeError(next(iter(document)), f"it is not part of a step. {_FORM}")
    if not (entries and isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
        raise MistakeError("step", f"there is none in double brackets. {_FORM}")
    return entries


def _step(number: int, entry: dict[str, Any], folder: Path) -> Step:
    name = entry.pop("do", None)
    if not isinstance(name, str):
        raise MistakeError(f"step {number}", 'it does not say what to do. Add a line such as do = "drop_duplicates".')
    if name not in FUNCTIONS:
        raise MistakeError(f"step {number}", f"there is no function {name!r}. {suggestion(name, FUNCTIONS)}")
    step = Step(number, FUNCTIONS[name], {})
    try:
        step.options.update(_options(step.function, entry, folder))
        _rehearse(step)
    except (MistakeError, OptionError) as error:
        raise MistakeError(step.label, str(error)) from None
    return step


def _options(function: Callable[..., Any], entry: dict[str, Any], folder: Path) -> dict[str, Any]:
    known = {name: one for name, one in inspect.signature(function).parameters.items() if name != "table"}
    for key in entry:
        if key not in known:
            raise MistakeError(key, f"there is no such option here. {suggestion(key, known)}")
    for key, parameter in known.items():
        if parameter.default is parameter.empty and key not in entry:
            raise MistakeError(key, f"it is missing. Add a line {key} = ….")
    return {
        key: _table(key, value, folder)
        if known[key].annotation is pd.DataFrame
        else typed(key, value, known[key].annotation)
        for key, value in entry.items()
    }


def _table(key: str, name: object, folder: Path) -> pd.DataFrame:
    try:
        # As a whole path it is always a file, never a database's address or a table of the store.
        with opened(folder / typed(key, name, str)) as source:
            return to_frame(source.dataset)
    except InputError as error:
        raise MistakeError(key, f"{error} The path starts from the steps file's folder.") from None


def _rehearse(step: Step) -> None:
    """Functions check their options before the table, so an empty one brings out options that do not go together."""
    try:
        step.function(pd.DataFrame(), **step.options)
    except OptionError:
        raise
    except InputError:
        return  # the columns can only be checked against the real table
