"""Mistakes in what people type into a TOML file, each with the key at fault and a suggestion."""

import difflib
import re
import tomllib
import typing
import unicodedata
from collections.abc import Iterable
from typing import Any

import msgspec

_PLAIN_WORDS = {
    "str": "text in quotes",
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "array": "a [list]",
    "object": "a table",
    " | ": ", or ",
}


class MistakeError(Exception):
    """Something in the file is wrong."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The nearest choice, or else all of them."""
    spellings = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(unicodedata.normalize("NFKC", word).lower(), spellings, n=1, cutoff=0.5)
    return f"Did you mean {spellings[close[0]]}?" if close else f"Choose from {', '.join(spellings.values())}."


def parse_toml(text: str) -> dict[str, Any]:
    """Raises `MistakeError` that quotes the line."""
    text = re.sub("\r\n?", "\n", text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_mistake(error, text) from None
    except RecursionError:
        raise MistakeError("brackets", "they are nested too deeply. Remove some.") from None


def typed(key: str, value: object, annotation: Any, synonyms: dict[str, str] | None = None) -> Any:
    """The value as the annotation's type. Raises `MistakeError` that says in plain words what would do."""
    try:
        return msgspec.convert(value, annotation)
    except msgspec.ValidationError as error:
        if typing.get_origin(annotation) is typing.Literal:
            hint = suggestion((synonyms or {}).get(str(value), str(value)), typing.get_args(annotation))
            raise MistakeError(key, f"{value!r} is not known. {hint}") from None
        expected = str(error).partition(", got")[0].removeprefix("Expected ").replace("`", "").replace(" | null", "")
        for word, plain in _PLAIN_WORDS.items():
            expected = expected.replace(word, plain)
        raise MistakeError(key, f"{value!r} will not do. Use {expected}.") from None


def _syntax_mistake(error: tomllib.TOMLDecodeError, text: str) -> MistakeError:
    lines = text.split("\n")
    number = int(found[1]) if (found := re.search(r"line (\d+)", str(error))) else len(lines)
    line, hint = lines[number - 1].strip(), "Text goes in straight double quotes."
    if re.search("[“”‘’，＝【】\u3000\xa0]", line):
        hint = "It has Chinese punctuation or a special space: type quotes, commas and spaces in English mode."
    elif line.startswith("```"):
        hint = "Remove the lines of backticks around the text."
    elif "\\" in line:
        hint = "Put text that has a backslash in single quotes."
    elif re.match(r"[^\"'=]*[^\x00-\x7f][^=]*=", line):
        hint = "Put a Chinese name in quotes."
    elif "overwrite" in str(error) or "twice" in str(error):
        hint = "Give each key once."
    return MistakeError(f"line {number}", f"{line}\nThis is not valid TOML: {str(error).partition(' (at')[0]}. {hint}")
