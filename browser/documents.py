"""Holds each document of a tab at the door until the watcher has seen it."""

import asyncio
import base64
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from browser.driver import Message, Session
from browser.errors import BrowserError, LoadError, ProtocolError
from browser.snapshot import REDIRECTS, Reply, Watcher


class Documents:
    """Only documents are intercepted, which leaves the HTTP cache on."""

    def __init__(self, session: Session, main_frame: str, proxy: str | None) -> None:
        self._session = session
        self._main_frame = main_frame
        self._proxy = urlsplit(proxy or "")
        self._tasks: set[asyncio.Task[None]] = set()
        self.watch(None)
        session.on("Fetch.requestPaused", lambda event: self._spawn(self._decide(event)))
        session.on("Page.frameNavigated", self._navigated)
        session.on("Page.domContentEventFired", self._parsed)
        session.on("Page.frameStoppedLoading", self._halted)
        session.on("Fetch.authRequired", lambda event: self._spawn(self._authorise(event)))

    async def enable(self) -> None:
        """Start intercepting."""
        patterns = [{"resourceType": "Document", "requestStage": stage} for stage in ("Request", "Response")]
        await self._session.send(
            "Fetch.enable", {"patterns": patterns, "handleAuthRequests": bool(self._proxy.username)}
        )

    def watch(self, watcher: Watcher | None) -> None:
        """Begin a new page. With no watcher the tab is at rest, and goes nowhere by itself."""
        self._watcher = watcher
        self._is_parsing = False
        self.last: Reply | None = None
        self.stopped: asyncio.Future[Exception] = asyncio.get_running_loop().create_future()

    def _navigated(self, event: Message) -> None:
        self._is_parsing |= event["frame"]["id"] == self._main_frame and self.last is not None

    def _parsed(self, _: Message) -> None:
        self._is_parsing = False

    def _halted(self, event: Message) -> None:
        # A document that breaks off stays "loading" for ever, and this is the only sign of it.
        if event["frameId"] == self._main_frame and self._is_parsing and not self.stopped.done():
            self.stopped.set_result(LoadError("the reply was cut short"))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _decide(self, event: Message) -> None:
        stopped, verdict = self.stopped, {"requestId": event["requestId"]}
        command = "Fetch.continueRequest"
        try:
            if event["frameId"] == self._main_frame:
                await self._inspect(event)
        except Exception as error:
            if not stopped.done():
                stopped.set_result(error)
            verdict["errorReason"] = "Aborted"
            command = "Fetch.failRequest"
        with suppress(BrowserError):  # the tab has moved on
            await self._session.send(command, verdict)

    async def _inspect(self, event: Message) -> None:
        watcher, url, status = self._watcher, event["request"]["url"], event.get("responseStatusCode")
        if watcher is None:
            raise LoadError("the tab is at rest")
        if "responseErrorReason" in event:
            raise LoadError(f"the connection failed ({event['responseErrorReason']})")
        if status is None:
            await watcher.request(url)
            return
        headers = {header["name"].lower(): header["value"] for header in event.get("responseHeaders", ())}
        if status in REDIRECTS and "location" in headers:
            return
        try:
            content = await self._session.send("Fetch.getResponseBody", {"requestId": event["requestId"]})
        except ProtocolError as error:
            raise LoadError("the reply was cut short") from error
        self.last = Reply(url, status, body_bytes(content), headers)
        watcher.document(self.last)

    async def _authorise(self, event: Message) -> None:
        answer = {"response": "CancelAuth"}
        if event["authChallenge"].get("source") == "Proxy":
            login = {"username": unquote(self._proxy.username or ""), "password": unquote(self._proxy.password or "")}
            answer = {"response": "ProvideCredentials", **login}
        with suppress(BrowserError):
            await self._session.send(
                "Fetch.continueWithAuth", {"requestId": event["requestId"], "authChallengeResponse": answer}
            )


def body_bytes(content: Message) -> bytes:
    """A body as DevTools returns it."""
    return base64.b64decode(content["body"]) if content["base64Encoded"] else content["body"].encode(errors="replace")
