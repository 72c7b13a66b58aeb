"""Writes docs/commands.md from the commands' own arguments: python -m tests.manual.reference"""

import argparse
import dataclasses
from pathlib import Path

import scrapers
from scrapers.engine.options import Options
from shisui.cli import COMMANDS, build_parser
from shisui.cli.arguments import add_scraping_options

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
HEAD = """# Commands

Generated from the commands' own help by `python -m tests.manual.reference`. `shisui COMMAND --help` prints the same.
"""


def subcommands(parser):
    groups = [action for action in parser._actions if isinstance(action, argparse._SubParsersAction)]
    return groups[0].choices if groups else {}


def table(actions):
    def cell(text):
        return (text or "").replace("%%", "%").replace("|", "\\|")

    def spelling(action):
        value = "|".join(action.choices) if action.choices else action.metavar or action.dest.upper()
        return " ".join([", ".join(action.option_strings), *([value] if action.nargs != 0 else [])]).strip()

    rows = [f"| `{cell(spelling(one))}` | {cell(one.help)} |" for one in actions if one.dest != "help"]
    return "\n".join(["| Argument | Meaning |", "|---|---|", *rows]) if rows else ""


def section(name, parser):
    if inner := subcommands(parser):
        return "\n".join(section(f"{name} {its_name}", one) for its_name, one in inner.items())
    shared = {field.name for field in dataclasses.fields(Options)}
    is_scraping = shared <= {action.dest for action in parser._actions}
    purpose = parser.description.partition("\n")[0].rstrip(".")
    lead = f"{purpose[0].upper()}{purpose[1:]}." + " It takes the options of every scraping command." * is_scraping
    own = table(action for action in parser._actions if not (is_scraping and action.dest in shared))
    return "\n\n".join(filter(None, [f"## shisui {name}", lead, own])) + "\n"


def reference():
    add_scraping_options(common := argparse.ArgumentParser())
    sections = [section(name, subcommands(build_parser([name]))[name]) for name in (*scrapers.sites(), *COMMANDS)]
    return "\n".join([HEAD, f"## Options of every scraping command\n\n{table(common._actions)}\n", *sections])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
