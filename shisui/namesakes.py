"""Shisui's packages have plain names, and Python finds a user's own analysis.py or browser.py first."""

import sys
from importlib.util import find_spec
from pathlib import Path


def _refuse_namesakes() -> None:
    for name in ("analysis", "browser", "scrapers"):
        spec = find_spec(name)
        if spec and spec.origin and Path(spec.origin).resolve().parents[1] != Path(__file__).resolve().parents[1]:
            found = Path(spec.origin).parent if spec.submodule_search_locations else spec.origin
            message = f"{found} hides Shisui's package `{name}`. Rename it, and in a notebook restart the kernel."
            if sys.argv[:1] == ["-m"]:
                print(message, file=sys.stderr)
                sys.exit(2)
            raise ImportError(message)


_refuse_namesakes()
