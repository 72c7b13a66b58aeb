"""Every sentence that a reader sees, in one TOML file a language."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files

from scrapers.storage import InputError

LANGUAGES = ("zh", "en")


@dataclass(frozen=True)
class Phrase:
    """A sentence in no language yet: its dotted key and the values that fill it."""

    key: str
    values: Mapping[str, object] = field(default_factory=dict)


class Wording:
    """One language's sentences."""

    def __init__(self, lang: str) -> None:
        if lang not in LANGUAGES:
            raise InputError(f"Reports are not written in {lang!r}. Choose {' or '.join(LANGUAGES)}.")
        sections = tomllib.loads(files(__name__).joinpath(f"{lang}.toml").read_text(encoding="utf-8"))
        self.sentences: dict[str, str] = {
            f"{section}.{name}": text for section, entries in sections.items() for name, text in entries.items()
        }

    def __call__(self, key: str, /, **values: object) -> str:
        filled = {name: self.say(value) if isinstance(value, Phrase) else value for name, value in values.items()}
        return self.sentences[key].format_map(filled)

    def say(self, text: Phrase | str) -> str:
        """A phrase in this language. Plain text is data and stays as it is."""
        return self(text.key, **text.values) if isinstance(text, Phrase) else text
