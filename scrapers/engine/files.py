"""The text of a file that a person saved."""

from pathlib import Path

from charset_normalizer import from_path

from scrapers.errors import InputError


def read_text(path: Path) -> str:
    """Reads what Windows saves: UTF-8 with or without its mark, GBK, or UTF-16."""
    reading = from_path(
        path, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=1, preemptive_behaviour=False
    ).best()
    if reading is None:
        raise InputError(f"{path} is not text in UTF-8, GBK or UTF-16. Save it as UTF-8.")
    return str(reading)
