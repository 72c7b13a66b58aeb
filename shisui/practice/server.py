"""Serves the practice sites on loopback, one port for each real host."""

import importlib
import pkgutil
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from datetime import date
from pathlib import Path

from aiohttp import web

from scrapers.engine.background import BackgroundLoop
from scrapers.errors import InputError
from scrapers.values.days import today
from shisui.practice.world import Routes, World


@contextmanager
def serve(*, day: date | None = None, port: int = 0) -> Iterator[World]:
    """Run the sites on a thread of their own. Ports count up from `port`; 0 takes free ones."""
    world = World(day or today())
    with BackgroundLoop() as loop, loop.enter(_listening(world, port)):
        yield world


def _routes(world: World) -> Routes:
    routes: Routes = {}
    for package in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if package.ispkg:
            routes |= importlib.import_module(f"{__package__}.{package.name}").routes(world)
    return routes


@asynccontextmanager
async def _listening(world: World, first_port: int) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        for offset, (host, routes) in enumerate(_routes(world).items()):
            app = web.Application()
            app.add_routes(routes)
            runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            port = first_port and first_port + offset
            try:
                await web.TCPSite(runner, "127.0.0.1", port).start()
            except (OSError, OverflowError) as error:
                raise InputError(f"Cannot serve on port {port}: {error}. Choose another with --port.") from error
            world.origins[host] = f"http://127.0.0.1:{runner.addresses[0][1]}"
        yield
