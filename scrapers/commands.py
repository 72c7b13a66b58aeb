"""Commands that a message asks the user to run."""

import re
import shlex
import shutil
import sys


def command_line(*words: object) -> str:
    """The words, quoted for this system's shells."""
    return " ".join(map(_for_windows if sys.platform == "win32" else shlex.quote, map(str, words)))


def shisui_command(*words: object) -> str:
    """One of Shisui's own commands, also for people who run it from its folder and have no `shisui` on their path."""
    return command_line(*(["shisui"] if shutil.which("shisui") else [sys.executable, "-m", "shisui"]), *words)


def _for_windows(word: str) -> str:
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else '"' + word.replace('"', '""') + '"'
