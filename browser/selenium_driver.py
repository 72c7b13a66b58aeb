"""Chromium through Selenium.

WebDriver reports no status, headers or replies, so tabs work over the DevTools address that the session announces.
Selenium's own client for that address polls for each answer; this one awaits it.
"""

import asyncio
import itertools
import json
import warnings
from collections import defaultdict
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import aiohttp
import msgspec
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.options import Options as ChromeOptions
from selenium.webdriver.chromium.service import ChromiumService
from selenium.webdriver.chromium.webdriver import ChromiumDriver
from selenium.webdriver.edge.options import Options as EdgeOptions

from browser.chromedriver import find_driver, is_edge
from browser.driver import Message, Session
from browser.errors import BrowserError, CrashError, ProtocolError
from browser.launch import Launch


def start_webdriver(launch: Launch, program: Path, folder: Path) -> ChromiumDriver:
    """A WebDriver session whose files are all in `folder`."""
    edge = is_edge(program)
    name, vendor, options = ("MicrosoftEdge", "ms", EdgeOptions()) if edge else ("chrome", "goog", ChromeOptions())
    options.binary_location = str(program)
    if "headless" in program.name:  # or the driver waits for a first window that a shell never opens
        options.set_capability("browserName", "chrome-headless-shell")
    else:  # a full browser would load its start page from the internet
        blank = {"session.restore_on_startup": 4, "session.startup_urls": ["about:blank"]}
        options.add_experimental_option("prefs", blank)
    with warnings.catch_warnings(action="ignore"):  # deprecated, but a local driver takes no ClientConfig
        options.ignore_local_proxy_environment_variables()
    flags = [*launch.flags(), f"--user-data-dir={folder / 'profile'}"]
    for flag in flags + ["--headless"] * (not launch.show) + ["--no-sandbox"] * (not launch.sandbox):
        options.add_argument(flag)
    service = ChromiumService(
        str(find_driver(program)),
        service_args=[f"--log-path={folder / 'driver.log'}"],
        env=launch.environment(folder),
    )
    try:
        return ChromiumDriver(name, vendor, options, service)
    except WebDriverException as error:
        raise CrashError(str(error.msg)) from error


class SeleniumDriver:
    """One WebDriver session, with a window for each tab."""

    def __init__(self) -> None:
        self._running = AsyncExitStack()
        self._numbers = itertools.count(1)
        self._waiting: dict[int, tuple[str | None, asyncio.Future[Message]]] = {}
        self._handlers: dict[str, dict[str, list[Callable[[Message], None]]]] = {}

    async def start(self, launch: Launch, program: Path, folder: Path) -> None:
        self._webdriver = await asyncio.to_thread(start_webdriver, launch, program, folder)
        address = self._webdriver.capabilities[(EdgeOptions if is_edge(program) else ChromeOptions).KEY][
            "debuggerAddress"
        ]
        http = await self._running.enter_async_context(aiohttp.ClientSession())
        async with http.get(f"http://{address}/json/version") as reply:
            self._socket = await http.ws_connect((await reply.json())["webSocketDebuggerUrl"], max_msg_size=0)
        self._reader = asyncio.create_task(self._read())
        self._running.callback(self._reader.cancel)
        await self.send(None, "Browser.setDownloadBehavior", {"behavior": "deny"})

    async def new_tab(self, script: str) -> Session:
        target = await self.send(None, "Target.createTarget", {"url": "about:blank", "newWindow": True})
        attached = await self.send(None, "Target.attachToTarget", {"targetId": target["targetId"], "flatten": True})
        session = _Session(self, attached["sessionId"], target["targetId"], script)
        await session.prepare()
        return session

    async def stop(self) -> None:
        await self._running.aclose()

    async def send(self, session: str | None, method: str, params: Message | None = None) -> Message:
        """Run a command in a session, or in the browser itself."""
        if self._reader.done() or (session and session not in self._handlers):
            raise CrashError("the tab is gone")
        number, answer = next(self._numbers), asyncio.get_running_loop().create_future()
        self._waiting[number] = (session, answer)
        command = {"id": number, "method": method, "params": params or {}} | ({"sessionId": session} if session else {})
        try:
            await self._socket.send_frame(msgspec.json.encode(command), aiohttp.WSMsgType.TEXT)
            return await answer  # type: ignore[no-any-return]
        except ConnectionError as error:
            raise CrashError("the browser is gone") from error
        finally:
            del self._waiting[number]

    def listeners(self, session: str) -> dict[str, list[Callable[[Message], None]]]:
        """Register a session, and return its handlers by event."""
        return self._handlers.setdefault(session, defaultdict(list))

    async def _read(self) -> None:
        try:
            async for frame in self._socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self._dispatch(json.loads(frame.data))
        finally:
            self._fail_commands(lambda _: True)

    def _dispatch(self, message: Message) -> None:
        if "id" in message:
            _, answer = self._waiting.get(message["id"], (None, None))
            if answer is None or answer.done():
                return
            if "error" in message:
                answer.set_exception(ProtocolError(message["error"]["message"]))
            else:
                answer.set_result(message["result"])
        elif message["method"] in ("Inspector.targetCrashed", "Target.detachedFromTarget"):
            lost = message["params"].get("sessionId") or message["sessionId"]
            self._handlers.pop(lost, None)
            self._fail_commands(lambda session: session == lost)
        else:
            for handler in self._handlers.get(message.get("sessionId", ""), {}).get(message["method"], ()):
                handler(message["params"])

    def _fail_commands(self, is_lost: Callable[[str | None], bool]) -> None:
        for session, answer in self._waiting.values():
            if is_lost(session) and not answer.done():
                answer.set_exception(CrashError("the tab or its browser is gone"))


class _Session:
    def __init__(self, driver: SeleniumDriver, session: str, target: str, script: str) -> None:
        self._driver, self._session, self._target, self._script = driver, session, target, script
        self._listeners = driver.listeners(session)
        self._frames: dict[str, _Session] = {}
        self._adoptions: set[asyncio.Task[None]] = set()
        self.on("Target.attachedToTarget", self._attached)

    async def prepare(self) -> None:
        frames = {"autoAttach": True, "waitForDebuggerOnStart": True, "flatten": True}
        await asyncio.gather(
            self.send("Page.enable"),
            self.send("Page.addScriptToEvaluateOnNewDocument", {"source": self._script}),
            self.send("Target.setAutoAttach", frames),
            self.send("Runtime.runIfWaitingForDebugger"),
        )

    def _attached(self, event: Message) -> None:
        task = asyncio.create_task(self._adopt(event["sessionId"], event["targetInfo"]))
        self._adoptions.add(task)
        task.add_done_callback(self._adoptions.discard)

    async def _adopt(self, session: str, target: Message) -> None:
        child = _Session(self._driver, session, target["targetId"], self._script)
        with suppress(BrowserError):  # it may be gone already
            if target["type"] == "iframe":
                self._frames[target["targetId"]] = child
                await child.prepare()
            else:
                await child.send("Runtime.runIfWaitingForDebugger")

    async def send(self, method: str, params: Message | None = None) -> Message:
        return await self._driver.send(self._session, method, params)

    def on(self, event: str, handler: Callable[[Message], None]) -> None:
        self._listeners[event].append(handler)

    async def frame(self, frame_id: str) -> Session:
        if frame_id not in self._frames:
            raise ProtocolError("the frame is not attached")
        return self._frames[frame_id]

    async def close(self) -> None:
        await self._driver.send(None, "Target.closeTarget", {"targetId": self._target})
