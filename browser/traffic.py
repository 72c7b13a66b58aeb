"""What a page loads for itself: the replies that are wanted, and the scripts still on their way."""

import asyncio
import re
import time
from contextlib import suppress

from browser.documents import body_bytes
from browser.driver import Message, Session
from browser.errors import LoadError, ProtocolError
from browser.snapshot import Reply

_DATA_TYPES = ("XHR", "Fetch", "Script")  # JSONP comes as a script
_SCRIPT_PATIENCE = 6
_PICTURES = [f"*.{kind}" for kind in ("png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "woff", "ttf")]


class Traffic:
    """Follows a tab's network events."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._listening = self._blocks_pictures = False
        self._hanging: set[str] = set()
        self._arrival = asyncio.Event()
        self.reset(None)
        session.on("Network.requestWillBeSent", self._sent)
        session.on("Network.responseReceived", self._answered)
        session.on("Network.loadingFinished", self._finished)
        session.on("Network.loadingFailed", self._failed)

    async def listen(self, listening: bool, *, blocks_pictures: bool) -> None:
        """Switch the events on or off. They are a large part of a light page's cost, and blocking needs them."""
        if listening != self._listening:
            await self._session.send("Network.enable" if listening else "Network.disable")
            self._listening, self._blocks_pictures = listening, False
        if listening and blocks_pictures != self._blocks_pictures:
            await self._session.send("Network.setBlockedURLs", {"urls": _PICTURES if blocks_pictures else []})
            self._blocks_pictures = blocks_pictures

    def reset(self, pattern: str | None) -> None:
        """Begin a new page."""
        self._pattern = None if pattern is None else re.compile(pattern)
        self._replies: dict[str, Reply] = {}
        self._complete: list[str] = []
        self.diversions: list[str] = []
        self._scripts: dict[str, tuple[str, float]] = {}

    async def wait_for_scripts(self) -> bool:
        """Wait for scripts in flight, and say whether there were any. The page cannot see its own `import()`."""
        waited = bool(self._scripts)
        while self._scripts:
            oldest, (url, since) = next(iter(self._scripts.items()))
            self._arrival.clear()
            try:
                await asyncio.wait_for(self._arrival.wait(), since + _SCRIPT_PATIENCE - time.monotonic())
            except TimeoutError:
                self._hanging.add(url)
                self._scripts.pop(oldest, None)
        return waited

    async def take(self) -> list[Reply]:
        """The wanted replies that have arrived since the last call. Their bodies do not outlive the page."""
        complete, self._complete = self._complete, []
        replies = [self._replies.pop(request) for request in complete]
        for request, reply in zip(complete, replies, strict=True):
            if reply.method == "POST" and reply.request_body is None:  # a long or streamed body is not in its event
                with suppress(ProtocolError):
                    sent = await self._session.send("Network.getRequestPostData", {"requestId": request})
                    reply.request_body = sent["postData"]
            try:
                reply.body = body_bytes(await self._session.send("Network.getResponseBody", {"requestId": request}))
            except ProtocolError as error:
                if reply.status == 200 and reply.headers.get("content-length") != "0":
                    raise LoadError(f"the browser did not keep the reply from {reply.url}") from error
        return replies

    def _sent(self, event: Message) -> None:
        request, kind = event["request"], event.get("type")
        address = request["url"].partition("?")[0]
        if kind in _DATA_TYPES and "redirectResponse" in event:
            self.diversions.append(request["url"])
        if kind == "Script" and event.get("loaderId") and address not in self._hanging:  # a worker has no loader
            self._scripts[event["requestId"]] = (address, time.monotonic())
        if kind in _DATA_TYPES and self._pattern and self._pattern.search(request["url"]):
            headers = {name.lower(): value for name, value in request["headers"].items()}
            reply = Reply(request["url"], 0, b"", {}, request["method"], request.get("postData"), headers)
            self._replies[event["requestId"]] = reply

    def _answered(self, event: Message) -> None:
        with suppress(KeyError):
            reply, response = self._replies[event["requestId"]], event["response"]
            reply.status = response["status"]
            reply.headers = {name.lower(): value for name, value in response["headers"].items()}

    def _finished(self, event: Message) -> None:
        if event["requestId"] in self._replies:
            self._complete.append(event["requestId"])
        self._landed(event)

    def _failed(self, event: Message) -> None:
        self._replies.pop(event["requestId"], None)
        self._landed(event)

    def _landed(self, event: Message) -> None:
        if self._scripts.pop(event["requestId"], None):
            self._arrival.set()
