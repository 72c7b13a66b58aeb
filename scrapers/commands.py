"""Commands that a message asks the user to run."""

import re
import shlex
import sys


def command_line(*words: object) -> str:
    """The words, quoted for this system's shells."""
    return " ".join(map(_for_windows if sys.platform == "win32" else shlex.quote, map(str, words)))


def _for_windows(word: str) -> str:
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else '"' + word.replace('"', '""') + '"'
