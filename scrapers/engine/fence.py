"""A run that starts on public hosts never asks a private address, wherever a link or a redirect points."""

import asyncio
import ipaddress
import socket
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from aiohttp.abc import AbstractResolver, ResolveResult
from aiohttp.resolver import ThreadedResolver

from scrapers.engine.addresses import is_loopback
from scrapers.engine.retries import PermanentError

Lookup = Callable[[str], Awaitable[list[str]]]


class PrivateAddressError(PermanentError):
    """The address is on this computer or its network."""


async def system_lookup(hostname: str) -> list[str]:
    """A name's addresses. Behind a proxy there may be none to be had here."""
    with suppress(OSError, UnicodeError):
        return [str(found[4][0]) for found in await asyncio.get_running_loop().getaddrinfo(hostname, None)]
    return []


class Fence:
    """Open to everything if the user named a private host, and always to the hosts that the user named."""

    def __init__(self, start_hosts: Callable[[], Iterable[str]], lookup: Lookup = system_lookup) -> None:
        self._start_hosts, self._lookup = start_hosts, lookup
        self._named: set[str] | None = None
        self._is_open: bool | None = None
        self._public: set[str] = set()

    async def check(self, hostname: str, addresses: list[str] | None = None) -> None:
        """Raise `PrivateAddressError` for a host that is out of bounds, by the given addresses or by its own."""
        if self._is_open or (addresses is None and hostname in self._public):
            return
        if self._named is None:
            self._named = set(self._start_hosts())
        if hostname in self._named:
            return
        if self._is_open is None:
            self._is_open = any(await asyncio.gather(*map(self._is_private, self._named)))
        if not self._is_open and await self._is_private(hostname, addresses):
            raise PrivateAddressError(f"{hostname} is a private address, and the run started on public ones")
        self._public.add(hostname)

    async def _is_private(self, hostname: str, addresses: list[str] | None = None) -> bool:
        try:
            found = [ipaddress.ip_address(hostname)]
        except ValueError:
            if is_loopback(hostname):
                return True
            found = list(map(ipaddress.ip_address, addresses or await self._lookup(hostname)))
        return not all((getattr(address, "ipv4_mapped", None) or address).is_global for address in found)


class FencedResolver(AbstractResolver):
    """Checks the addresses that are really connected to, since a name may answer differently the second time."""

    def __init__(self, fence: Fence, is_proxy: Callable[[str], bool]) -> None:
        self._fence, self._is_proxy, self._resolver = fence, is_proxy, ThreadedResolver()

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await self._resolver.resolve(host, port, family)
        if not self._is_proxy(host):
            await self._fence.check(host, [one["host"] for one in found])
        return found

    async def close(self) -> None:
        await self._resolver.close()
