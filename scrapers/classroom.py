"""The setting that keeps a whole class on the practice sites."""

import os


def practice_is_default() -> bool:
    """Whether this is a classroom's computer."""
    return os.environ.get("SHISUI_PRACTICE", "").strip().lower() in ("1", "true", "yes")
