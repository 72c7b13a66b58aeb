"""A tab: open, scroll, click and fill, each in one round trip that ends when the page has settled."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Self, TypeVar, cast
from urllib.parse import urlsplit

from browser.agent import Knowledge, script
from browser.documents import Documents
from browser.driver import Message, Session
from browser.errors import CrashError, ElementError, LoadError, ProtocolError
from browser.snapshot import Reply, Snapshot, Wanted, Watcher
from browser.traffic import Traffic

T = TypeVar("T")

_MOST_NAVIGATIONS = 20
_PAGES_A_COLLECTION = 16  # left alone, a renderer keeps some 3 MB of each page that it has shown


class Tab:
    """Made by `Pool`. Every method raises `CrashError` when it misses the pool's deadline."""

    def __init__(self, session: Session, documents: Documents, knowledge: Knowledge, deadline: float) -> None:
        self._session, self._documents, self._knowledge, self._deadline = session, documents, knowledge, deadline
        self._traffic = Traffic(session)
        self._lean_script: str | None = None
        self._clock: asyncio.Timeout | None = None
        self.pages = 0
        self.sound = True

    @classmethod
    async def attach(cls, session: Session, knowledge: Knowledge, deadline: float, proxy: str | None) -> Self:
        """Take charge of a new tab."""
        tree = await session.send("Page.getFrameTree")
        documents = Documents(session, tree["frameTree"]["frame"]["id"], proxy)
        await asyncio.gather(documents.enable(), session.send("Page.enable"))
        return cls(session, documents, knowledge, deadline)

    async def open(
        self, url: str, wanted: Wanted | None = None, *, watcher: Watcher | None = None, lean: bool = False
    ) -> Snapshot:
        """Load a page. A lean page has no images, layout or paint."""
        if urlsplit(url).scheme not in ("http", "https"):
            raise LoadError(f"{url} is not an http or https address")
        self._wanted, self._watcher = wanted or Wanted(), watcher or Watcher()
        self._known = self._knowledge.about(urlsplit(url).netloc, self._wanted.items)
        self.pages += 1
        return await self._in_time(lambda: self._navigate(url, lean))

    async def scroll(self, box: str | None = None) -> Snapshot:
        """Scroll down until the items change or the list ends. The box that scrolls is found unless given."""
        return await self._in_time(lambda: self._perform("scroll", box=box))

    async def click(self, selector: str) -> Snapshot:
        """Click a link or button, unless it is absent, hidden or disabled."""
        return await self._in_time(lambda: self._perform("click", selector=selector))

    async def fill(self, values: Mapping[str, str], submit: str | None = None) -> Snapshot:
        """Fill fields by their label, name or placeholder, and submit them."""
        return await self._in_time(lambda: self._perform("fill", values=dict(values), submit=submit))

    async def close(self) -> None:
        """Close the tab."""
        await self._session.close()

    async def _in_time(self, work: Callable[[], Awaitable[Snapshot]]) -> Snapshot:
        self._clock = asyncio.timeout(self._deadline)
        try:
            async with self._clock:
                return await work()
        except TimeoutError:
            self.sound = False
            raise CrashError(f"the page did not settle within {self._deadline:g} s") from None
        except (CrashError, ProtocolError) as error:
            self.sound = False
            raise CrashError(str(error)) from error

    async def _off_the_clock(self, waiting: Awaitable[T]) -> T:
        """Time spent being polite to the host is not the page's."""
        clock, now = self._clock, asyncio.get_running_loop().time
        assert clock is not None
        with suppress(RuntimeError):  # the page has already run out of time
            clock.reschedule(None)
        try:
            return await waiting
        finally:
            with suppress(RuntimeError):
                clock.reschedule(now() + self._deadline)

    async def _navigate(self, url: str, lean: bool) -> Snapshot:
        await self._set_lean(lean)
        if self.pages % _PAGES_A_COLLECTION == 0:
            await self._session.send("HeapProfiler.collectGarbage")
        # Pictures in the server's markup are fetched before a lean page's script can forbid them.
        has_pictures = self._documents.last is not None and b"<img" in self._documents.last.body
        await self._traffic.listen(not lean or has_pictures or self._wanted.replies is not None, blocks_pictures=lean)
        if "#" in url:  # a new route in the same document would keep the old rows
            await self._session.send("Page.navigate", {"url": "about:blank"})
        self._traffic.reset(self._wanted.replies)
        self._documents.watch(_Unhurried(self._watcher, self))
        failure = (await self._send("Page.navigate", {"url": url})).get("errorText")
        if failure and (document := self._documents.last) and document.status >= 400:
            return Snapshot(document.url, document.status, "")
        if failure:
            raise LoadError(f"the page did not load ({failure})")
        return await self._perform("open", fields=self._wanted.fields)

    async def _set_lean(self, lean: bool) -> None:
        if lean and self._lean_script is None:
            added = await self._session.send("Page.addScriptToEvaluateOnNewDocument", {"source": script("lean")})
            self._lean_script = added["identifier"]
        elif not lean and self._lean_script is not None:
            await self._session.send("Page.removeScriptToEvaluateOnNewDocument", {"identifier": self._lean_script})
            self._lean_script = None

    async def _perform(self, action: str, **arguments: object) -> Snapshot:
        command = {"action": action, **arguments}
        for _ in range(_MOST_NAVIGATIONS):
            try:
                result = await self._command(command)
            except ProtocolError:  # the document was replaced while it worked
                command = {"action": "open", "fields": arguments.get("fields", ())}
                continue
            if not await self._traffic.wait_for_scripts():
                break
            command = {"action": "again"}
        else:
            raise LoadError("the page keeps going to other addresses")
        if failure := result.get("failure"):
            status = failure["status"] or None
            raise LoadError(f"its request for {failure['url']} failed" + (f" with {status}" if status else ""), status)
        document = self._documents.last
        return Snapshot(
            result["url"],
            document.status if document else None,
            result["html"],
            await self._traffic.take(),
            result["items"],
            result.get("end"),
            result.get("link"),
            result["drew"],
            result["moved"],
        )

    async def _command(self, command: Message) -> Message:
        """Run a command where the items are, answering each failed request that the agent reports."""
        call = await self._frame_caller(self._wanted.frame) if self._wanted.frame else self._call_top
        return await self._converse(call, command | {"items": self._wanted.items})

    async def _converse(self, call: Callable[[Message], Awaitable[Message]], command: Message) -> Message:
        result = await call(command | {"known": self._known})
        while held := result.get("held"):
            while self._traffic.diversions:
                self._watcher.diverted(self._traffic.diversions.pop())
            asking = self._watcher.retry(held["url"], held["status"] or None, held["retryAfter"], held["attempt"])
            result = await call({"action": "resume", "retry": await self._off_the_clock(asking)})
        if "mistake" in result:
            raise ElementError(result["mistake"])
        for kind, names in result["learned"].items():
            self._known[kind] += [name for name in names if name not in self._known[kind]]
        return result

    async def _call_top(self, command: Message) -> Message:
        expression = f"__shisui.run({json.dumps(command)})"
        return _value(await self._send("Runtime.evaluate", {"expression": expression, **_BY_VALUE}))

    async def _frame_caller(self, selector: str) -> Callable[[Message], Awaitable[Message]]:
        await self._converse(self._call_top, {"action": "frame", "items": selector})
        element = await self._send("Runtime.evaluate", {"expression": "__shisui.firstItem()"})
        node = (await self._send("DOM.describeNode", {"objectId": element["result"]["objectId"]}))["node"]
        session = self._session
        if "contentDocument" in node:
            inside = {"backendNodeId": node["contentDocument"]["backendNodeId"]}
            document = (await session.send("DOM.resolveNode", inside))["object"]
        else:
            session = await session.frame(node["frameId"])
            document = (await session.send("Runtime.evaluate", {"expression": "document"}))["result"]

        async def call(command: Message) -> Message:
            function = {"functionDeclaration": "command => __shisui.run(command)", "arguments": [{"value": command}]}
            params = {"objectId": document["objectId"], **function, **_BY_VALUE}
            return _value(await self._send("Runtime.callFunctionOn", params, session))

        return call

    async def _send(self, method: str, params: Message, session: Session | None = None) -> Message:
        """Send a command that the watcher can cut short."""
        stopped, reply = self._documents.stopped, asyncio.ensure_future((session or self._session).send(method, params))
        try:
            await asyncio.wait(
                cast(list[asyncio.Future[object]], [reply, stopped]), return_when=asyncio.FIRST_COMPLETED
            )
            if stopped.done():
                raise stopped.result()
            return reply.result()
        finally:
            reply.cancel() or reply.cancelled() or reply.exception()


_BY_VALUE = {"awaitPromise": True, "returnByValue": True}


def _value(evaluation: Message) -> Message:
    if "exceptionDetails" in evaluation:
        raise ProtocolError(evaluation["result"].get("description", "the page's script failed"))
    value: Message = evaluation["result"]["value"]
    return value


class _Unhurried(Watcher):
    def __init__(self, watcher: Watcher, tab: Tab) -> None:
        self._watcher, self._tab = watcher, tab

    async def request(self, url: str) -> None:
        await self._tab._off_the_clock(self._watcher.request(url))

    def document(self, reply: Reply) -> None:
        self._watcher.document(reply)
