"""Keep each run as a line of JSON, and print the medians."""

import json
import os
import platform
import subprocess
from collections import defaultdict
from pathlib import Path
from statistics import median

import psutil
from measuring import Row

from browser.find import find_browser

HEADINGS = ("Work", "Pages", "Contestant", "Runs", "Seconds", "Range", "Peak MB", "Shisui's ratios")


def append(path: Path, run: Row) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as lines:
        lines.write(json.dumps(run, ensure_ascii=False) + "\n")


def table(runs: list[Row]) -> str:
    """Return one Markdown row for each contestant of each work. Wrong runs are counted but give no figure."""
    groups = defaultdict(list)
    for run in runs:
        groups[run["work"], run["pages"], run["contestant"]].append(run)
    right = {key: [run for run in group if not run["problem"]] for key, group in groups.items()}
    medians = {
        key: (median(run["seconds"] for run in group), median(run["megabytes"] for run in group))
        for key, group in right.items()
        if group
    }
    lines = [HEADINGS, ("---",) * len(HEADINGS)]
    for key in sorted(groups):
        work, pages, contestant = key
        wrong = len(groups[key]) - len(right[key])
        figures = ("", "", "", "")
        if key in medians:
            (seconds, megabytes), times = medians[key], [run["seconds"] for run in right[key]]
            memory = f"{megabytes:,.0f}" if pages else ""
            figures = (f"{seconds:.2f}", f"{min(times):.2f} to {max(times):.2f}", memory, _ratios(key, medians))
        count = f"{len(right[key])}" + f" (and {wrong} wrong)" * bool(wrong)
        lines.append((work, f"{pages:,}" if pages else "", contestant, count, *figures))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _ratios(key: tuple[str, int, str], medians: dict[tuple[str, int, str], tuple[float, float]]) -> str:
    work, pages, contestant = key
    seconds, megabytes = medians[key]
    if contestant != "shisui" and (ours := medians.get((work, pages, "shisui"))):
        return f"{seconds / ours[0]:.2f}× as fast, in {ours[1] / megabytes:.0%} of the memory"
    if work.endswith("-x10") and (tenth := medians.get((work.removesuffix("-x10"), pages // 10, contestant))):
        return f"{seconds / tenth[0]:.2f}× the time and {megabytes / tenth[1]:.2f}× the memory of a tenth"
    return ""


def hardware() -> str:
    details = Path("/proc/cpuinfo")
    lines = details.read_text(encoding="utf-8").splitlines() if details.is_file() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    processor = next(names, platform.processor() or platform.machine())
    browser = find_browser()
    version = ""
    if os.name != "nt":  # where Chrome would open a window instead
        version = subprocess.run([browser, "--version"], capture_output=True, encoding="utf-8").stdout.strip()
    return (
        f"{processor}, {os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GB, {platform.system()}, "
        f"Python {platform.python_version()}, {browser.name} {version}"
    )
