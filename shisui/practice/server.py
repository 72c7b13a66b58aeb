"""Serves the practice sites on loopback, one port for each real host."""

import importlib
import logging
import os
import pkgutil
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from datetime import date
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from scrapers.engine.background import BackgroundLoop
from scrapers.errors import InputError
from scrapers.values.days import today
from shisui.practice.troubles import LOGIN_PATH, Habits, Trouble, Troublemaker, WallPage, log_in
from shisui.practice.world import World

_log = logging.getLogger(__name__)


@contextmanager
def serve(*, day: date | None = None, port: int = 0, trouble: str | None = None) -> Iterator[World]:
    """Run the sites on a thread of their own. Ports count up from `port`; 0 takes free ones.

    `trouble` is `KIND[:AFTER]`, by default that of SHISUI_PRACTICE_TROUBLE.
    """
    world, trouble = World(day or today()), trouble or os.environ.get("SHISUI_PRACTICE_TROUBLE")
    apps = _apps(world, Trouble.parse(trouble) if trouble else None)
    with BackgroundLoop() as loop, loop.enter(_listening(world, apps, port)):
        yield world


def _apps(world: World, trouble: Trouble | None) -> dict[str, web.Application]:
    sites: dict[str, web.Application] = {}
    walls: dict[str, WallPage] = {}
    for package in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if package.ispkg:
            name = f"{__package__}.{package.name}"
            habits = _habits(name)
            walls |= habits.wall_hosts if habits else {}
            maker = Troublemaker(world, habits, trouble) if habits and trouble else None
            for host, routes in importlib.import_module(name).routes(world).items():
                sites[host] = _app(world, host, routes, maker)
    return sites | {
        host: _app(world, host, [web.route("*", "/{path:.*}", partial(_wall, page, world))], None)
        for host, page in walls.items()
    }


def _habits(package: str) -> Habits | None:
    """A site without a `troubles` module never goes wrong."""
    name = f"{package}.troubles"
    return importlib.import_module(name).HABITS if find_spec(name) else None


def _app(world: World, host: str, routes: list[web.RouteDef], maker: Troublemaker | None) -> web.Application:
    @web.middleware
    async def answer(request: web.Request, handler: Handler) -> web.StreamResponse:
        _log.debug("%s %s%s", request.method, host, request.path_qs)
        return await (maker.answer(host, request, handler) if maker else handler(request))

    app = web.Application(middlewares=[answer])
    app.add_routes([web.post(LOGIN_PATH, partial(log_in, world)), *routes])
    return app


async def _wall(page: WallPage, world: World, request: web.Request) -> web.Response:
    return page(world, request)


@asynccontextmanager
async def _listening(world: World, apps: dict[str, web.Application], first_port: int) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        for offset, (host, app) in enumerate(apps.items()):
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
