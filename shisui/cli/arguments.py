"""Command-line arguments made from a dataclass's fields, so that options are defined once."""

import argparse
import dataclasses
import sys
import types
import typing
from datetime import date
from typing import Any

from scrapers.classroom import practice_is_default
from scrapers.engine.options import Options
from scrapers.engine.scraper import Scraper
from scrapers.values.dates import to_date
from shisui.scraping import configured, scraping


def add_fields(parser: argparse._ActionsContainer, owner: type, only: tuple[str, ...] = ()) -> None:
    """Add an argument for each field, or only for those named."""
    hints = typing.get_type_hints(owner)
    for field in _fields(owner):
        if only and field.name not in only:
            continue
        hint, settings = hints[field.name], field.metadata
        if isinstance(hint, types.UnionType):
            hint = next(choice for choice in typing.get_args(hint) if choice is not type(None))
        many = typing.get_origin(hint) is list
        single = typing.get_args(hint)[0] if many else hint
        how: dict[str, Any] = {"help": settings.get("help", "").replace("%", "%%"), "default": None}
        if single is bool:
            how["action"] = (
                argparse.BooleanOptionalAction if field.default or field.name == "practice" else "store_true"
            )
        elif typing.get_origin(single) is typing.Literal:
            how["choices"] = typing.get_args(single)
        else:
            how |= {"type": day if single is date else single, "metavar": settings.get("metavar") or field.name.upper()}
        is_required = field.default is field.default_factory is dataclasses.MISSING
        if settings.get("positional"):
            parser.add_argument(
                field.name, nargs=("+" if many else None) if is_required else "*" if many else "?", **how
            )
        else:
            flag = settings.get("flag") or f"--{field.name.replace('_', '-')}"
            parser.add_argument(
                flag, dest=field.name, required=is_required, **how | ({"action": "append"} if many else {})
            )


def given(arguments: argparse.Namespace, owner: type) -> dict[str, Any]:
    """The values that the user gave for a dataclass's fields."""
    values = {field.name: getattr(arguments, field.name, None) for field in _fields(owner)}
    return {name: value for name, value in values.items() if value is not None and value != []}


def add_scraping_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that every scraping command has."""
    add_fields(parser.add_argument_group("options of every scraping command"), Options)


def scraping_options(arguments: argparse.Namespace) -> Options:
    """The options that the user gave."""
    chosen = given(arguments, Options)
    chosen.setdefault("practice", practice_is_default())
    return Options(**chosen)


def run_scraper(scraper: type[Scraper], arguments: argparse.Namespace) -> int:
    """Run a scraper, print its summary and give its exit code."""
    options = scraping_options(arguments)
    with scraping(configured(scraper, given(arguments, scraper), options), options) as summary:
        print(summary, file=sys.stderr)
    return summary.exit_code


def day(text: str) -> date | None:
    """A date as people type it. argparse names this function when it fails."""
    return to_date(text) or date.fromisoformat(text)


def _fields(owner: type) -> list[dataclasses.Field[Any]]:
    return [field for field in dataclasses.fields(owner) if field.init]
