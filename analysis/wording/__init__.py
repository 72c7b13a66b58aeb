"""Every sentence that a reader sees, in one folder of TOML files a language.

A key is `section.name`, as in `page.title`. A case's file adds its own name: `douban.ratings.title`.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from scrapers.storage import InputError

LANGUAGES = ("zh", "en")
_CASES = ("douban", "stock", "housing", "general")


@dataclass(frozen=True)
class Phrase:
    """A sentence in no language yet: its dotted key and the values that fill it."""

    key: str
    values: Mapping[str, object] = field(default_factory=dict)


@cache
def _sentences(lang: str) -> Mapping[str, str]:
    sentences: dict[str, str] = {}
    for file in files(__name__).joinpath(lang).iterdir():
        if file.name.endswith(".toml"):
            subject = file.name.removesuffix(".toml")
            prefix = f"{subject}." if subject in _CASES else ""
            for section, entries in tomllib.loads(file.read_text(encoding="utf-8")).items():
                sentences |= {f"{prefix}{section}.{name}": text for name, text in entries.items()}
    return sentences


class Wording:
    """One language's sentences."""

    def __init__(self, lang: str) -> None:
        if lang not in LANGUAGES:
            raise InputError(f"Reports are not written in {lang!r}. Choose {' or '.join(LANGUAGES)}.")
        self.sentences = _sentences(lang)

    def __call__(self, key: str, /, **values: object) -> str:
        filled = {name: self.say(value) if isinstance(value, Phrase) else value for name, value in values.items()}
        return self.sentences[key].format_map(filled)

    def say(self, text: Phrase | str) -> str:
        """A phrase in this language. Plain text is data and stays as it is."""
        return self(text.key, **text.values) if isinstance(text, Phrase) else text
