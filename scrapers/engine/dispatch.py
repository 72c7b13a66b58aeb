"""Which waiting page is read next: the best of the hosts that have room, so that no slow one holds up the others."""

from collections import Counter
from collections.abc import Container
from itertools import islice

import msgspec

from scrapers.engine.ledger import Ledger
from scrapers.engine.request import Request

_HOSTS_COMPARED = 16


class Dispatcher:
    """Each host gets an equal share of the pages at once."""

    def __init__(self, ledger: Ledger, at_once: int) -> None:
        self._ledger, self._frontier, self._at_once = ledger, ledger.frontier, at_once
        self.busy: Counter[str] = Counter()
        self.stopped: set[str] = set()

    def stop(self, host: str) -> None:
        """Hand out no more of a host's pages."""
        self.stopped.add(host)

    def next(self, active: Container[int]) -> tuple[int, str, Request] | None:
        """A page's id, host and request, or None if none may start now."""
        hosts = self._ledger.hosts
        while True:
            for host in self.stopped.intersection(hosts):
                del hosts[host]
            share = max(1, self._at_once // max(1, len(hosts)))
            ordered = hosts.most_common() if self._ledger.guide.favours_large_hosts else hosts.items()
            open_hosts = list(islice((host for host, _ in ordered if self.busy[host] < share), _HOSTS_COMPARED))
            heads = {host: head for host in open_hosts if (head := self._frontier.next(host, active))}
            for host in open_hosts:
                if host not in heads:  # it returns when one of its pages is queued
                    del hosts[host]
            if not heads:
                if open_hosts:
                    continue
                return None
            by_size = self._ledger.guide.favours_large_hosts
            host = max(heads, key=lambda its: (hosts[its] * by_size, heads[its].priority, -heads[its].id))
            page, request = heads[host].id, msgspec.json.decode(heads[host].request, type=Request)
            hosts[host] = hosts.pop(host) - 1  # to the back of the line
            if not self._ledger.is_full or request.detail:
                return page, host, request
            self._frontier.skip(page)
