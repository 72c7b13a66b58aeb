"""Measure what a page costs a cluster's coordinator, its scheduler and a worker, and so how many workers one can feed.

All share one computer here, so each is charged its own processor time. Two sizes are run to leave out the start.
"""

import argparse
import contextlib
import sys
import tempfile
import time
from pathlib import Path

import psutil
import results
import servers
from contestants import HERE, WORKS, shisui_command
from measuring import judge, read_lines

from run import serving

SIZES = {"signed": (40, 240), "static": (500, 4500)}


def seconds_of(process: psutil.Process, *, with_children: bool = False) -> dict[int, float]:
    spent = {}
    with contextlib.suppress(psutil.Error):
        for one in [process, *(process.children(recursive=True) if with_children else ())]:
            with contextlib.suppress(psutil.Error):
                spent[one.pid] = sum(one.cpu_times()[:2])
    return spent


def costs(name: str, pages: int, server: Path) -> dict[str, float]:
    """Return each part's processor seconds for one run, and the run's length."""
    with contextlib.ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        origin, truth = running.enter_context(serving(server, pages))
        scheduler, address = running.enter_context(servers.dask_scheduler(folder / "scheduler"))
        workers = [running.enter_context(servers.dask_worker(address, folder / f"worker{at}")) for at in range(2)]
        command = [*shisui_command(WORKS[name], f"{origin}/{name}/list", pages, folder), "--cluster", address]
        started, coordinator = time.perf_counter(), psutil.Popen(command, cwd=folder, stderr=sys.stderr)
        spent: dict[str, dict[int, float]] = {"coordinator": {}, "scheduler": {}, "workers": {}}
        while coordinator.poll() is None:
            spent["coordinator"] |= seconds_of(coordinator)
            spent["scheduler"] |= seconds_of(scheduler.process)
            for worker in workers:
                spent["workers"] |= seconds_of(worker.process, with_children=True)
            time.sleep(0.1)
        if problem := judge(read_lines(folder / "rows.jsonl"), truth):
            sys.exit(f"{name}: {problem}")
    return {part: sum(seconds.values()) for part, seconds in spent.items()} | {"all": time.perf_counter() - started}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", type=Path, default=HERE / "timing_site/serve.py")
    server = parser.parse_args().server.resolve()
    print("| Pages | Coordinator, ms | Scheduler, ms | Workers, ms | Ceiling, pages/s | Cores fed | Here, pages/s |")
    print("|---" * 7 + "|")
    for name, (few, many) in SIZES.items():
        small, large = costs(name, few, server), costs(name, many, server)
        each = {part: (large[part] - small[part]) / (many - few) for part in large}
        ceiling = 1 / max(each["coordinator"], each["scheduler"])
        milliseconds = " | ".join(f"{each[part] * 1000:.1f}" for part in ("coordinator", "scheduler", "workers"))
        print(
            f"| {name} | {milliseconds} | {ceiling:.0f} | {ceiling * each['workers']:.0f} | {1 / each['all']:.0f} |",
            flush=True,
        )
    print(results.hardware())


if __name__ == "__main__":
    main()
