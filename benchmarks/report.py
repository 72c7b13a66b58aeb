"""Time `shisui report` on 250 films and on a million raw listings, reading and cleaning included."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import results
from clean import write_listings
from measuring import measure

SHISUI = [sys.executable, "-m", "shisui"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([*SHISUI, "douban", "top250", "--practice", "--to", "films.csv"], cwd=folder, check=True)
        write_listings(folder / "listings.csv", options.rows)
        print("| Source | Charts | Seconds | Peak MB | MB of index.html |\n|---|---|---|---|---|")
        for label, source in (("250 films", "films.csv"), (f"{options.rows:,} listings", "listings.csv")):
            command = [*SHISUI, "report", source, "--out", "out", "--lang", "zh"]
            runs = [measure(command, folder) for _ in range(options.repeats)]
            if problems := [run.problem for run in runs if run.problem]:
                sys.exit(problems[0])
            charts, size = len(list(folder.glob("out/*.png"))), (folder / "out/index.html").stat().st_size / 1e6
            seconds, megabytes = median(run.seconds for run in runs), max(run.megabytes for run in runs)
            print(f"| {label} | {charts} | {seconds:.1f} | {megabytes:.0f} | {size:.1f} |", flush=True)
    print(results.hardware())


if __name__ == "__main__":
    main()
