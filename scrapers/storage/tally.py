"""What a run amounts to, counted from the store so that resumed parts are included."""

from dataclasses import dataclass
from typing import Any

from scrapers.storage.frontier import Frontier
from scrapers.storage.run import Run
from scrapers.storage.schema import quoted

_EXAMPLES = 5


@dataclass
class Tally:
    """The figures of one run."""

    rows: int
    new_rows: int
    sightings: int
    """Rows with their repeats on other pages."""
    states: dict[str, int]
    ways: dict[str, int]
    failures: list[tuple[str, str, str]]
    """The first few of each state: state, address, reason."""
    endings: list[str]
    set_aside: list[tuple[str, int]]
    """Reasons with their counts."""
    passed_over: int
    total: int | None
    cap: int | None
    emptied: list[str]
    """Optional columns that earlier runs filled and this one did not."""
    unfilled: list[str]
    """Columns that no run has filled."""


def tally(run: Run) -> Tally:
    """Count a run."""

    def query(text: str) -> list[Any]:
        return run.store.sql.execute(text, {"run": run.id}).fetchall()

    ((rows, new_rows, sightings),) = query(
        """SELECT count(DISTINCT row), count(DISTINCT CASE WHEN row > rows_before THEN row END), count(*)
           FROM _sightings JOIN _runs ON id = run WHERE run = :run"""
    )
    # A live list grows and shrinks while it is read. The least that it claimed is what the run owes.
    ((total, cap),) = query("SELECT min(total), min(cap) FROM _pages WHERE run = :run")
    done = "FROM _pages WHERE run = :run AND state = 'done'"
    return Tally(
        rows,
        new_rows,
        sightings,
        Frontier(run).counts(),
        dict(query(f"SELECT way, count(*) {done} GROUP BY way ORDER BY 2 DESC")),
        query(
            f"""SELECT state, url, reason FROM (
                  SELECT *, row_number() OVER (PARTITION BY state ORDER BY id) AS nth
                  FROM _pages WHERE run = :run AND state NOT IN ('waiting', 'done', 'skipped')
                ) WHERE nth <= {_EXAMPLES} ORDER BY id"""
        ),
        [reason for (reason,) in query(f"SELECT DISTINCT reason {done} AND reason != '' LIMIT {_EXAMPLES}")],
        query(
            """SELECT a.reason, count(*) FROM _pages p JOIN _set_aside a ON a.page = p.id
               WHERE p.run = :run GROUP BY 1 ORDER BY 2 DESC"""
        ),
        query("SELECT count(reason) FROM _pages WHERE run = :run AND state = 'skipped'")[0][0],
        total,
        cap,
        *(_empty_columns(run) if rows else ([], [])),
    )


def _empty_columns(run: Run) -> tuple[list[str], list[str]]:
    table, sql = quoted(run.table.name), run.store.sql
    in_run = f"SELECT 1 FROM _sightings s CROSS JOIN {table} ON _id = s.row WHERE s.run = {run.id:d} AND "
    filled = {name for name in run.table.shown.names if sql.execute(f"{in_run} {quoted(name)} IS NOT NULL").fetchone()}
    # Kept apart, because a table without a day in its key no longer shows what earlier runs filled.
    sql.executemany("INSERT OR IGNORE INTO _filled VALUES (?, ?)", [(run.table.name, name) for name in filled])
    before = {name for (name,) in sql.execute("SELECT name FROM _filled WHERE target = ?", (run.table.name,))}
    emptied = [name for name in run.table.names if name in before - filled - {*run.table.kept, "duplicate_of"}]
    return emptied, [name for name in run.table.shown.names if name not in before]
