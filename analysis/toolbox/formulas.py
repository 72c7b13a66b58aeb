"""Constructed attributes. A formula is read as a tree and worked out here; Python never runs it."""

import ast
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from analysis.toolbox.cells import numbers, replaced
from analysis.toolbox.options import OptionError, tool
from scrapers.values.mistakes import suggestion

Term = Callable[[pd.DataFrame], Any]

_MOST_CHARACTERS = 1_000
_MOST_DEPTH = 50
_MOST_POWER = 100
_OPERATORS: dict[type, np.ufunc] = {
    ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide, ast.FloorDiv: np.floor_divide,
    ast.Mod: np.mod, ast.Pow: np.power, ast.USub: np.negative, ast.UAdd: np.positive,
}  # fmt: skip
_FUNCTIONS: dict[str, np.ufunc] = {
    "abs": np.absolute, "sqrt": np.sqrt, "log": np.log, "log2": np.log2, "log10": np.log10, "exp": np.exp,
    "floor": np.floor, "ceil": np.ceil, "round": np.rint, "min": np.minimum, "max": np.maximum,
}  # fmt: skip
_GRAMMAR = "Use numbers, columns, + - * / // % ** and ( ). Put a name with spaces or signs in `backticks`."


@tool
def construct(table: pd.DataFrame, name: str, formula: str) -> pd.DataFrame:
    """Set the column `name` from a formula such as "总价 * 10000 / `floor area`".

    Where there is no answer, as in a division by zero, the result is a gap.
    """
    term = _parsed(formula)
    with np.errstate(all="ignore"):
        return replaced(table, {name: np.broadcast_to(term(table), len(table)).copy()})


def _parsed(formula: str) -> Term:
    if len(formula) > _MOST_CHARACTERS:
        raise OptionError(f"The formula has more than {_MOST_CHARACTERS:,} characters. Split it into several.")
    words: dict[str, str] = {}

    def stand_in(found: re.Match[str]) -> str:
        words[alias := f"_{len(words)}"] = found[0].strip("`")
        return f" {alias} "

    # Every name is swapped, since Python would refuse `class` and change full-width letters.
    text = re.sub(r"`[^`]+`|(?<![\w.])[^\W\d]\w*", stand_in, formula)
    try:
        tree = ast.parse(" ".join(text.replace("#", "?").split()), mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise OptionError(f"The formula {formula!r:.80} cannot be read. {_GRAMMAR}") from None
    return _term(tree.body, words, 0)


def _term(node: ast.expr, words: dict[str, str], depth: int) -> Term:
    if depth > _MOST_DEPTH:
        raise OptionError(f"The formula is more than {_MOST_DEPTH} operations deep. Split it into several.")
    match node:
        case ast.Constant(value=int() | float() as number) if number < 1e300:
            return lambda _: float(number)
        case ast.Name(id=alias) if alias in words:
            return lambda table: numbers(table, words[alias])
        case ast.BinOp(op=ast.BitXor()):
            raise OptionError("The formula has a ^. Write a power with **, as in area ** 2.")
        case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=int() | float() as power)) if power > _MOST_POWER:
            raise OptionError(f"The formula has a power above {_MOST_POWER}. Use a smaller one.")
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            function, arguments = _OPERATORS[type(operator)], [left, right]
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            function, arguments = _OPERATORS[type(sign)], [operand]
        case ast.Call(func=ast.Name(id=alias), args=arguments, keywords=[]) if alias in words:
            if (name := words[alias]) not in _FUNCTIONS:
                raise OptionError(f"A formula has no function {name}. {suggestion(name, _FUNCTIONS)} {_GRAMMAR}")
            if len(arguments) != (function := _FUNCTIONS[name]).nin:
                raise OptionError(f"Give {name} {'one value' if function.nin == 1 else 'two values'} in the formula.")
        case _:
            raise OptionError(f"The formula has more than arithmetic. {_GRAMMAR}")
    terms = [_term(argument, words, depth + 1) for argument in arguments]
    # All numbers are floats, so a tower of powers overflows at once instead of filling the memory.
    return lambda table: _worked_out(function, [term(table) for term in terms])


def _worked_out(function: np.ufunc, operands: list[Any]) -> Any:
    result = function(*operands)
    has_gap = np.isnan(operands[0]) | np.isnan(operands[-1])  # NumPy takes a gap to the power 0 for 1
    return np.where(np.isfinite(result) & ~has_gap, result, np.nan)
