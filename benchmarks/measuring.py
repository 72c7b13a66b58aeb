"""Time a whole process, watch the memory of its tree, and judge its rows."""

import contextlib
import json
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

Row = dict[str, Any]

SAMPLE_SECONDS = 0.25
SAMPLING_SHARE = 0.04  # of one core; reading a large browser's memory is slow, so it is then read less often
GIVE_UP_SECONDS = 1800


@dataclass(frozen=True)
class Measure:
    seconds: float
    megabytes: float
    problem: str | None


def measure(command: list[str], folder: Path) -> Measure:
    log, samples, ended = folder / "output.log", [0], threading.Event()
    with log.open("wb") as output:
        started = time.perf_counter()
        process = psutil.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        watcher = threading.Thread(target=_watch, args=(process, samples, ended), daemon=True)
        watcher.start()
        code = process.wait()
        seconds = time.perf_counter() - started
    ended.set()
    watcher.join()
    problem = f"exit {code}: {log.read_text(encoding='utf-8', errors='replace')[-600:].strip()}" if code else None
    return Measure(round(seconds, 3), round(max(samples) / 1e6, 1), problem)


def _watch(root: psutil.Process, samples: list[int], ended: threading.Event) -> None:
    pause, deadline = SAMPLE_SECONDS, time.monotonic() + GIVE_UP_SECONDS
    while not ended.wait(pause):
        before, total = time.thread_time(), 0
        for process in _tree(root):
            with contextlib.suppress(psutil.Error):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.uss)  # only Linux has PSS
                if time.monotonic() > deadline:
                    process.kill()
        samples.append(total)
        pause = max(SAMPLE_SECONDS, (time.thread_time() - before) / SAMPLING_SHARE)


def _tree(root: psutil.Process) -> list[psutil.Process]:
    try:
        return [root, *root.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def read_lines(path: Path) -> list[Row]:
    if not path.is_file():
        return []
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def judge(rows: list[Row], truth: list[Row], *, any_names: bool = False) -> str | None:
    """Say what is wrong with the rows, if anything. Their order and any further columns do not matter.

    Discovery names the columns itself, so with `any_names` a field is the column that holds its values.
    """
    fields = list(truth[0])
    columns = [_column_holding(field, rows, truth) for field in fields] if any_names and rows else fields
    found, wanted = _tally(rows, columns), _tally(truth, fields)
    missing, surplus = wanted - found, found - wanted
    if not missing and not surplus:
        return None
    return f"{missing.total()} rows missing and {surplus.total()} wrong or repeated: {next(iter(surplus or missing))}"


def _column_holding(field: str, rows: list[Row], truth: list[Row]) -> str:
    wanted = _tally(truth, [field])
    return next((column for column in rows[0] if _tally(rows, [column]) == wanted), field)


def _tally(rows: Iterable[Row], columns: list[str]) -> Counter[tuple[object, ...]]:
    return Counter(tuple(_hashable(row.get(column)) for column in columns) for row in rows)


def _hashable(value: object) -> object:
    return repr(value) if isinstance(value, list | dict) else value
