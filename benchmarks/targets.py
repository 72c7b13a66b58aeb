"""Time `shisui export` of a million listings to every target, and the textbook's way into MySQL."""

import argparse
import random
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pymysql
import results
import servers
from measuring import measure

from scrapers.storage.schema import Column, Table
from scrapers.storage.store import Store

KINDS = {"listing_id": "text", "day": "date", "title": "text", "community": "text", "rooms": "int", "area_m2": "float"}
KINDS |= {"total_price_wan": "float", "url": "text"}
TABLE = Table("listings", (*map(Column, KINDS, KINDS.values()), Column("tags", many=True)), ("listing_id", "day"))
GLYPHS = "南北通透精装三房近地铁采光好学区花园新城江景电梯满五唯一诚意出售"


def fill(path: Path, count: int) -> None:
    rng = random.Random(7)

    def listing(number: int) -> tuple[object, ...]:
        title, community = ("".join(rng.choices(GLYPHS, k=length)) for length in (rng.randint(10, 28), 5))
        figures = rng.randint(1, 5), rng.randint(3000, 20_000) / 100, rng.randint(500, 15_000) / 10
        return str(number), "2027-01-02", title, community, *figures, f"https://example.org/{number}.html", '["近地铁"]'

    with Store(path) as store:
        store.ensure(TABLE)
        with store.transaction():
            insert = f"INSERT INTO listings ({', '.join(TABLE.names)}) VALUES ({', '.join('?' * len(TABLE.names))})"
            store.sql.executemany(insert, map(listing, rng.sample(range(10**11, 10**12), count)))


def textbook(store: Path, port: int, count: int) -> float:
    """Return the seconds for one INSERT and one commit a row, into a table with the same columns and key."""
    with closing(pymysql.connect(host="127.0.0.1", port=port, user="root", database="bench")) as mysql:
        cursor, names, started = mysql.cursor(), ", ".join(TABLE.names), time.perf_counter()
        cursor.execute("CREATE TABLE textbook LIKE listings")
        for row in sqlite3.connect(store).execute(f"SELECT {names} FROM listings LIMIT {count}"):
            cursor.execute(f"INSERT INTO textbook ({names}) VALUES ({', '.join(['%s'] * len(row))})", row)
            mysql.commit()
        return time.perf_counter() - started


def main() -> None:
    kinds = ["csv", "xlsx", "json", "jsonl", "parquet", "mongodb", "mysql"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--textbook-rows", type=int, help="time the textbook's way on fewer, and project its figure")
    parser.add_argument("--only", nargs="+", choices=kinds, default=kinds)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fill(folder / "shisui.db", options.rows)

        def export(label: str, target: str) -> float:
            run = measure([sys.executable, "-m", "shisui", "export", "listings", "--to", target], folder)
            print(f"| {label} | {run.problem or f'{run.seconds:.1f}'} | {run.megabytes:.0f} |", flush=True)
            return run.seconds

        print(f"| Target | Seconds for {options.rows:,} rows | Peak MB |\n|---|---|---|")
        for kind in options.only:
            if kind == "mongodb":
                with servers.mongodb(folder / kind) as server:
                    export("MongoDB", f"mongodb://127.0.0.1:{server.port}/bench")
            elif kind == "mysql":
                with servers.mariadb(folder / kind) as server:
                    ours = export("MySQL", f"mysql://root@127.0.0.1:{server.port}/bench")
                    count = min(options.textbook_rows or options.rows, options.rows)
                    theirs = textbook(folder / "shisui.db", server.port, count) * options.rows / count
                    print(
                        f"| MySQL, a commit a row (timed on {count:,}) | {theirs:.0f}, {theirs / ours:.1f}× as long | |"
                    )
            else:
                export(kind, f"rows.{kind}")
    print(results.hardware())


if __name__ == "__main__":
    main()
