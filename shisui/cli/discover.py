"""`shisui discover URL --out RECIPE.toml`."""

import argparse
import itertools
import re
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

from scrapers.commands import shisui_command
from scrapers.engine.options import Options
from scrapers.errors import InputError
from scrapers.recipe.discovery import discover
from scrapers.recipe.discovery.columns import free_name
from scrapers.recipe.discovery.preview import preview
from scrapers.recipe.discovery.writing import printable
from scrapers.values.text import tidy
from shisui.cli.arguments import add_fields, scraping_options

_FETCHING = ("practice", "driver", "delay", "show", "proxy", "user_agent", "ignore_robots")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("url", metavar="URL", help="any page of the list")
    parser.add_argument("--out", metavar="RECIPE.toml", type=Path, required=True, help="the recipe to write")
    parser.add_argument(
        "--example",
        metavar="NAME=VALUE",
        action="append",
        default=[],
        help="a value that one item shows, and the name for its field; repeatable",
    )
    add_fields(parser.add_argument_group("fetching"), Options, only=_FETCHING)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    options, out, examples = scraping_options(arguments), arguments.out, _examples(arguments.example)
    if out.suffix.lower() != ".toml" or out.is_dir() or not out.parent.is_dir():
        raise InputError(f"--out must be a .toml file in a folder that exists, such as films.toml, not {out}.")
    table = re.sub("^sqlite_", "", free_name(out.stem, ()), flags=re.I).lstrip("_")
    with ExitStack() as stack:
        stand_ins = None
        if options.practice:
            from shisui.practice.server import serve

            stand_ins = stack.enter_context(serve()).origins
        finding = discover(arguments.url, table, examples, options, stand_ins)
    kept = _write(out, finding.text)
    print(preview(finding.rows, shutil.get_terminal_size((120, 24)).columns), end="\n\n", flush=True)
    lines = [*map(printable, finding.notes), f"Wrote {out}. A trial on its first pages gave {len(finding.rows)} rows."]
    if kept:
        lines.append(f"The earlier {out} is kept as {kept}.")
    flags = ["--practice"] * options.practice + ["--ignore-robots"] * options.ignore_robots
    print(*lines, f"Next: {shisui_command('scrape', out, *flags, '--to', f'{table}.csv')}", sep="\n", file=sys.stderr)
    return 0


def _examples(pairs: list[str]) -> dict[str, str]:
    examples: dict[str, str] = {}
    for pair in pairs:
        name, _, value = pair.partition("=")
        if not (text := tidy(value)):
            raise InputError(f"--example takes a name and a value, as in title=肖申克的救赎, not {pair!r}.")
        if name != (free := free_name(name, examples)):
            raise InputError(f"--example: {name!r} is taken, or cannot name a field. Call it {free}, say.")
        examples[name] = text
    return examples


def _write(path: Path, text: str) -> Path | None:
    """Write the recipe, and say where a different one that was there has gone."""
    kept = None
    try:
        if path.exists() and path.read_bytes() != text.encode():
            names = (path.with_name(f"{path.stem}.old{number}{path.suffix}") for number in itertools.count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
        path.write_bytes(text.encode())
    except OSError as error:
        aside = f" The earlier one is kept as {kept}." if kept else ""
        raise InputError(f"Cannot write {path}: {error.strerror}.{aside} Choose another --out.") from None
    return kept
