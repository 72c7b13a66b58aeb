"""The types of the functions' options. A signature is the one statement of what a call or a step may say."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, ParamSpec, TypeVar

import numpy as np
import pandas as pd
from msgspec import Meta

from scrapers.storage import InputError
from scrapers.values.mistakes import MistakeError, typed

P = ParamSpec("P")
R = TypeVar("R")

_LARGEST = 1e300  # a bound keeps out nan and inf, which TOML can spell

Names = str | list[str]
Value = str | int | float | bool
Number = Annotated[float, Meta(ge=-_LARGEST, le=_LARGEST)]
Positive = Annotated[float, Meta(gt=0, le=_LARGEST)]
Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=1, le=10_000_000)]
Bins = Annotated[int, Meta(ge=1, le=10_000)]
Clusters = Annotated[int, Meta(ge=1, le=200)]
Seed = Annotated[int, Meta(ge=0, le=2**32 - 1)]

# In Python a column's label may be of any type, and is checked against the table itself.
_UNCHECKED = (pd.DataFrame, str, str | None, Names, Names | None, Value)


class OptionError(InputError):
    """The options are wrong whatever the table holds. A function raises it before it looks at the table."""


def tool(function: Callable[P, R]) -> Callable[P, R]:
    """Holds a call's options to the signature, and hands the table's `attrs` on to the result."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> R:
        call = signature.bind(*args, **kwargs)
        for name, value in call.arguments.items():
            call.arguments[name] = _checked(name, value, signature.parameters[name].annotation)
        result, table = function(*call.args, **call.kwargs), call.arguments["table"]
        if isinstance(result, pd.DataFrame):
            result.attrs = dict(table.attrs)
        return result

    return checked


def one_of(**options: object) -> None:
    """Exactly one of the options must be given."""
    if sum(value is not None for value in options.values()) != 1:
        raise OptionError(f"Give either {' or '.join(options)}.")


def rising(name: str, bounds: tuple[float, float] | None) -> None:
    """The lower bound must come first."""
    if bounds and bounds[0] >= bounds[1]:
        raise OptionError(f"{name} is {list(bounds)}. Give the lower number first, then a higher one.")


def _checked(name: str, value: object, annotation: Any) -> object:
    if annotation is pd.DataFrame:
        if not isinstance(value, pd.DataFrame):
            raise InputError(f"{name} must be a DataFrame, not {type(value).__name__}. Wrap it in pandas.DataFrame().")
        if value.columns.has_duplicates:
            raise InputError(f"Two columns are named {value.columns[value.columns.duplicated()][0]!r}. Rename one.")
    if annotation in _UNCHECKED or name == "table":
        return value
    try:
        return typed(name, _built_in(value), annotation)
    except MistakeError as error:
        raise OptionError(str(error)) from None


def _built_in(value: object) -> object:
    if isinstance(value, list | tuple | range):
        return [_built_in(item) for item in value]
    if isinstance(value, dict):
        return {key: _built_in(item) for key, item in value.items()}
    return value.tolist() if isinstance(value, np.generic | np.ndarray | pd.Index | pd.Series) else value
