"""The script that runs inside every page, and what it has learned about a site."""

import json
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

_PARTS = ("pending", "requests", "view", "serialise", "settle", "scroll", "forms", "commands")


@cache
def script(name: str) -> str:
    """A file of `browser/scripts`."""
    return files("browser").joinpath("scripts", f"{name}.js").read_text(encoding="utf-8")


def agent_script(local_storage: dict[str, dict[str, str]]) -> str:
    """The parts in one scope, so that the page sees only `__shisui`."""
    parts = "\n".join(map(script, _PARTS))
    return f"(savedStorage => {{'use strict';\n{parts}\n}})({json.dumps(local_storage)});"


@dataclass
class Knowledge:
    """Names of timers and requests by what they do to the items, shared by all tabs so that each is learned once."""

    _sites: dict[tuple[str, str], dict[str, list[str]]] = field(default_factory=dict)

    def about(self, host: str, items: str) -> dict[str, list[str]]:
        """The lists that the agent takes and adds to."""
        return self._sites.setdefault((host, items), {"background": [], "feeding": []})
