"""How a run ended: its exit code, and the words for it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from yarl import URL

from scrapers.engine.scraper import SILENT_SEARCH, Scraper
from scrapers.errors import IncompleteError, LayoutError, RefusedError, ShisuiError
from scrapers.storage.run import Run
from scrapers.storage.tally import Tally
from scrapers.values.text import counted

_WAYS = {
    "drawn": "drawn in the browser",
    "lean": "lean in the browser (no pictures or layout)",
    "http": "over plain HTTP",
    "saved": "saved",
    "known": "not due",
}
_HEADINGS = {
    "refused": "Refused",
    "forbidden": "Not allowed",
    "changed": "Layout changed",
    "repeated": "Repeated",
    "later": "Failed",
    "failed": "Failed",
}


@dataclass
class Summary:
    """The account of a run, given at its end."""

    run: Run
    tally: Tally
    scraper: Scraper
    seconds: float
    is_live: bool
    is_limited: bool
    notes: list[str] = field(default_factory=list)
    target_failures: list[str] = field(default_factory=list)

    @property
    def error(self) -> type[ShisuiError] | None:
        """The worst thing that happened, or None for a complete run."""
        states = self.tally.states
        if "refused" in states or "forbidden" in states:
            return RefusedError
        if "changed" in states or self._found_nothing_silently:
            return LayoutError
        has_failures = states.keys() - {"done", "skipped"} or self.tally.set_aside or self.target_failures
        return IncompleteError if has_failures or self._falls_short else None

    @property
    def exit_code(self) -> int:
        """0 for a complete run."""
        return self.error.exit_code if self.error else 0

    @property
    def can_continue(self) -> bool:
        """Whether the same command has something left to do."""
        states = self.tally.states
        is_hopeless = "waiting" in states and ("changed" in states or "repeated" in states)
        return self.is_live and not is_hopeless and not states.keys().isdisjoint({"waiting", "later", "refused"})

    @property
    def _found_nothing_silently(self) -> bool:
        return not self.tally.rows and self.tally.endings == [SILENT_SEARCH]

    @property
    def _is_capped(self) -> bool:
        tally = self.tally
        return (
            self.is_live and tally.cap is not None and tally.sightings >= tally.cap and tally.rows < (tally.total or 0)
        )

    @property
    def _falls_short(self) -> bool:
        tally = self.tally
        if not self.is_live or self.is_limited or self.run.since or self._is_capped:
            return False
        return tally.rows + sum(count for _, count in tally.set_aside) < (tally.total or 0)

    def __str__(self) -> str:
        return "\n".join([*self._figures(), *self.notes, *self._problems(), *self.target_failures, *self._next_steps()])

    def _figures(self) -> Iterator[str]:
        run, tally = self.run, self.tally
        verdict = "Stopped" if self.error in (RefusedError, LayoutError) else "Incomplete" if self.error else "Complete"
        yield f"{verdict}: {counted(tally.rows, 'row')} in {run.table.name} of {run.store.path} ({self.seconds:.1f} s)."
        if tally.ways:
            ways = ", ".join(f"{count:,} {_WAYS[way]}" for way, count in tally.ways.items())
            yield f"Pages: {ways}." + (" This continued an unfinished run." if run.resumed else "")
        if (repeats := tally.sightings - tally.rows) and self.is_live:
            yield f"Left out {counted(repeats, 'repeat')} of rows that another page had given."
        if "practice" in run.table.names:
            yield "These rows are invented: they come from the practice sites."
        if self.is_limited:
            yield "Stopped at --limit."
        elif self.is_live:
            yield from (f"The list ended: {reason}." for reason in tally.endings)
        if tally.passed_over:
            yield f"Passed over {counted(tally.passed_over, 'link')}: forbidden by robots.txt, or leading out of scope."
        if self._is_capped:
            yield f"The site lists {tally.total:,} but serves at most {tally.cap:,} for one list."
        if not self.error and not tally.new_rows and not self.scraper.follows_links and (tally.rows or run.since):
            yield f"Nothing is new since {run.since}." if run.since else "Nothing is new: the store had these rows."
        if tally.emptied and not self.scraper.follows_links:
            names = ", ".join(tally.emptied)
            yield f"Warning: every row lacks {names}, which earlier runs filled. The site may have changed."
        if tally.unfilled and self.scraper.fills_every_field:
            yield f"Warning: every row lacks {', '.join(tally.unfilled)}. Check the recipe's selectors."

    def _problems(self) -> Iterator[str]:
        tally = self.tally
        for state, heading in _HEADINGS.items():
            examples = [
                f"{heading}: {url}: {reason.rstrip('.')}." for its, url, reason in tally.failures if its == state
            ]
            yield from examples
            if more := tally.states.get(state, 0) - len(examples):
                yield f"{heading}: {counted(more, 'more page')}."
        if waiting := tally.states.get("waiting"):
            yield f"Not asked for: {counted(waiting, 'page')}."
        for reason, count in tally.set_aside[:5]:
            yield f"Set aside {counted(count, 'record')}: {reason}."
        if tally.set_aside:
            yield "What was set aside is kept in the store's table _set_aside."
        if self._falls_short and tally.states.keys() == {"done"}:
            yield f"The site says that the list has {tally.total:,} rows, but gave {tally.rows:,}."

    def _next_steps(self) -> Iterator[str]:
        for state, url, reason in self.tally.failures:
            if state in ("refused", "forbidden"):
                yield self._advice(state, url, reason)
                break
        if "changed" in self.tally.states:
            yield "Open that page to see what is different. The scraper or recipe may need new selectors."
        if self._found_nothing_silently:
            yield "No search gave an item. Check the recipe's `item`, or set `empty` to the page's notice."
        if "repeated" in self.tally.states:
            yield "That is a silent block, or the pages asked for go past the end of the list."
        if self.can_continue:
            yield "Nothing is lost: run the same command later to continue, or add --fresh to start again."

    def _advice(self, state: str, url: str, reason: str) -> str:
        if not self.is_live:
            return "That file holds the site's refusal. Save the page again once your browser shows its data."
        is_practice = "practice" in self.run.table.names
        by_hand = "save the pages from your own browser and read them with --from"
        login = f"log in with `shisui login {'--practice ' * is_practice}{URL(url.split()[0]).origin()}`"
        if own := self.scraper.advice(url):
            return own + f" If you have the site's permission, you can also {login}." * ("login" in reason)
        if state == "forbidden":
            return f"You can {by_hand}. With the site's permission, add --ignore-robots."
        if re.search("log ?in", reason):
            return f"You can {login}, or {by_hand}."
        return f"Wait and try again more slowly (--delay), {login}, or {by_hand}."
