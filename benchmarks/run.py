"""Time Shisui beside its peers on a loopback site. Needs `pip install -e ".[benchmarks]"`.

Run once with --screen, which finds each peer's best settings. Later runs race only the fastest peer.
"""

import argparse
import contextlib
import json
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import results
from contestants import CACHE, HERE, PINS, SHISUI, WORKS, Peer, Work, compile_shisui, shisui_command
from measuring import Row, judge, measure, read_lines
from servers import free_port

SCREENINGS = CACHE / "screenings.jsonl"
SCREENED_PAGES = {"signed": 32, "static": 320}


@contextlib.contextmanager
def serving(script: Path, pages: int) -> Iterator[tuple[str, list[Row]]]:
    """Start a site, and yield its origin and its right rows."""
    port = free_port()
    origin, direct = f"http://127.0.0.1:{port}", urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([sys.executable, script, "--port", str(port), "--pages", str(pages)]) as server:
        try:
            truth = None
            while truth is None:
                if server.poll() is not None:
                    sys.exit(f"{script} stopped before it served /truth. It must take --port and --pages.")
                time.sleep(0.1)
                with contextlib.suppress(OSError), direct.open(f"{origin}/truth") as reply:
                    truth = json.load(reply)
            yield origin, truth
        finally:
            server.terminate()


def attempt(command: list[str], truth: list[Row], *, any_names: bool = False) -> Row:
    """Run a command in a new folder, so with a new store, and return its figures and what was wrong."""
    with tempfile.TemporaryDirectory(prefix="shisui-benchmark-") as name:
        folder = Path(name)
        run = asdict(measure(command, folder))
        if truth and not run["problem"]:
            run["problem"] = judge(read_lines(folder / "rows.jsonl"), truth, any_names=any_names)
        if (pace := folder / "pace.txt").is_file():
            run["pace"] = float(pace.read_text(encoding="utf-8"))
    return run


def race(name: str, pages: int, peers: list[Peer], options: argparse.Namespace) -> Iterator[Row]:
    """Yield the runs of a work. Contestants take turns, so that a drift in the machine's speed touches all."""
    work, commands = WORKS[name], {}
    with contextlib.ExitStack() as stack:
        origin, truth = stack.enter_context(serving(options.server, pages)) if work.route else ("", [])
        address = f"{origin}/{work.route}/list"
        if not options.screen and "shisui" in options.only:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            commands["shisui"] = shisui_command(work, address, pages, folder) if work.route else [SHISUI, "--help"]
        commands |= {str(peer): peer.command(address, pages) for peer in peers}
        for _ in range(1 if options.screen else options.rounds):
            for contestant, command in commands.items():
                run = attempt(command, truth, any_names=work.discovered and contestant == "shisui")
                verdict = f"WRONG, {run['problem']}" if run["problem"] else "right"
                print(f"{name}, {contestant}: {run['seconds']} s, {run['megabytes']} MB, {verdict}", file=sys.stderr)
                yield {"server": str(options.server), "work": name, "pages": pages, "contestant": contestant} | run


def ranking(work: Work, server: Path) -> list[tuple[float, Peer]]:
    """Return the work's screened peers with their seconds, fastest first.

    The seconds are projected to the whole work, because a short run would overrate a quick start.
    """
    latest = {
        run["contestant"]: run
        for run in read_lines(SCREENINGS)
        if run["server"] == str(server) and WORKS[run["work"]].peers == work.peers
    }
    projected = [
        (run["seconds"] + run["pace"] * (work.pages - run["pages"]), peer)
        for peer in work.peers
        if (run := latest.get(str(peer))) and not run["problem"] and "pace" in run
    ]
    return sorted(projected, key=lambda entry: entry[0])


def screen(options: argparse.Namespace) -> None:
    for name, pages in SCREENED_PAGES.items():
        if name in options.work:
            work = WORKS[name]
            peers = [peer for peer in work.peers if peer.name in options.only]
            for run in race(name, options.pages or pages, peers, options):
                results.append(SCREENINGS, run)
            print(f"\n| Peer | Seconds for {work.pages:,} {name} pages, projected |\n|---|---|")
            for seconds, peer in ranking(work, options.server):
                print(f"| {peer} | {seconds:.1f} |")


def rivals(work: Work, options: argparse.Namespace) -> list[Peer]:
    """Return the fastest of the chosen peers, or before any screening all of them with all their settings."""
    ranked = [peer for _, peer in ranking(work, options.server) if peer.name in options.only]
    return ranked[:1] or [peer for peer in work.peers if peer.name in options.only]


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    names = ["shisui", *PINS]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--work", nargs="+", choices=WORKS, default=list(WORKS), help="default: all")
    add("--only", nargs="+", choices=names, default=names, help="contestants; of several peers, the fastest races")
    add("--pages", type=count, help="in place of each work's own number; the x10 works multiply it")
    add("--rounds", type=count, default=3, help="default: 3")
    add("--server", type=Path, default=HERE / "timing_site/serve.py", help="a script that takes --port and --pages")
    add("--results", type=Path, default=CACHE / "results.jsonl", help="runs add up here; default: %(default)s")
    add("--screen", action="store_true", help="rank the peers and their settings on one short round")
    add("--report", action="store_true", help="only print the table of --results")
    options = parser.parse_args()
    options.server = options.server.resolve()
    return options


def main() -> int:
    options = parse_options()
    if options.screen:
        screen(options)
        return 0
    compile_shisui()
    failed = False
    for name in [] if options.report else options.work:
        work = WORKS[name]
        pages = (options.pages or work.pages) * work.scale if work.route else 0
        try:
            for run in race(name, pages, rivals(work, options), options):
                results.append(options.results, run)
                failed |= bool(run["problem"])
        except subprocess.CalledProcessError as error:
            print(f"{name} could not be prepared: {error}", file=sys.stderr)
            failed = True
    print(results.table([run for run in read_lines(options.results) if run["server"] == str(options.server)]))
    print(f"\n{results.hardware()}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
