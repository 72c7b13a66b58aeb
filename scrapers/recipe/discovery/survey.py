"""What a person would do first: open the page, find the list, go to its beginning, and turn a page or two."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from browser.snapshot import Wanted
from scrapers.engine import Node, Page
from scrapers.engine.retries import BlockError, ForbiddenError, PermanentError
from scrapers.engine.walls import wall
from scrapers.errors import InputError, LayoutError
from scrapers.recipe.discovery import css
from scrapers.recipe.discovery.calls import public_address
from scrapers.recipe.discovery.controls import next_controls
from scrapers.recipe.discovery.explorer import Explorer, View
from scrapers.recipe.discovery.items import find_items, holds
from scrapers.recipe.discovery.numbering import Numbering
from scrapers.recipe.discovery.page_fields import example_fields
from scrapers.recipe.format import Field, Paging

_CLICKS, _SCROLLS = 2, 12  # a list that recycles its rows takes several scrolls to ask for more
_EVERY_REPLY = "."


@dataclass
class Survey:
    """A list as the browser showed it."""

    url: str
    item: str
    frame: str | None
    named: dict[str, Field]
    """The fields of the examples."""
    views: list[View] = field(default_factory=list)
    paging: Paging | None = None
    numbering: Numbering | None = None
    """Set where only the address leads on, with `step` from one page to the next."""
    step: int = 1

    def items(self, view: View) -> list[Node]:
        """The items of a view that have any text, without a table's headings."""
        items = view.page.html.all(self.item)
        return [item for item in items if item.text() and (item.raw.tag != "tr" or item.first("td"))]

    def texts(self, view: View | None) -> list[str]:
        """What tells one view's items from another's."""
        return [item.text() or "" for item in self.items(view)] if view else []

    async def peek(self, explorer: Explorer, url: str) -> View | None:
        """A page that may not exist. It is not waited on for items, which it may rightly lack."""
        try:
            return (await explorer.look(url, Wanted(frame=self.frame, replies=_EVERY_REPLY)))[0]
        except (PermanentError, ForbiddenError, LayoutError):
            return None


async def survey(explorer: Explorer, url: str, examples: Mapping[str, str]) -> Survey:
    """Raises `LayoutError` for a page without a list, and `InputError` for an example that is not in it."""
    view, frame, item = await _find_list(explorer, url, examples)
    seen = Survey(url, item, frame, {}, [view])
    seen.named = example_fields(seen.items(view), examples)
    numbering = Numbering.named_in(url)
    await _rewind(explorer, seen, numbering)
    await _turn(explorer, seen)
    is_linked = seen.paging and seen.paging.next and len(seen.views) > 1
    if is_linked and not numbering and await _rewind(explorer, seen, Numbering.between(url, seen.views[1].page.url)):
        await _turn(explorer, seen)
    if not seen.paging:
        await _count_on(explorer, seen)
    return seen


async def _find_list(explorer: Explorer, url: str, examples: Mapping[str, str]) -> tuple[View, str | None, str]:
    top = (await explorer.look(url, Wanted(replies=_EVERY_REPLY)))[0]
    pages, values = [top.page], list(examples.values())
    if item := find_items(top.page, values):
        return top, None, item
    if sign := wall(top.page):
        raise BlockError(sign)
    for frame in _frames(top.page):
        view = (await explorer.look(url, Wanted(frame=frame, replies=_EVERY_REPLY)))[0]
        pages.append(view.page)
        if item := find_items(view.page, values):
            return view, frame, item
    for name, example in examples.items():
        if not any(holds(page.html, example) for page in pages):
            raise InputError(f"--example {name}: {example!r} is not on {url}. Copy it exactly as the page shows it.")
    if examples and any(map(find_items, pages)):
        raise InputError("The examples are on the page, but not in one list. Take them all from one of its items.")
    raise LayoutError(
        f"No repeating items were found on {url}. Give the address of the list itself, after any search, and "
        "point at an item with --example title=TEXT. --show lets you watch the page."
    )


def _frames(page: Page) -> list[str]:
    frames = page.html.all("iframe, frame")[:3]
    return [css.own_id(one.raw) or f"(//iframe | //frame)[{at}]" for at, one in enumerate(frames, 1)]


async def _rewind(explorer: Explorer, seen: Survey, numbering: Numbering | None) -> bool:
    """Move to the list's first page, which is numbered 0 or 1, and say whether that is another one."""
    if not numbering or not numbering.number:
        return False
    given, first = seen.url, seen.views[0]
    if numbering.number > 1 and not numbering.is_offset:
        one = await seen.peek(explorer, numbering.at(1))
        if not one or not seen.texts(one):
            return False
        seen.url, first = numbering.at(1), one
    zero = await seen.peek(explorer, numbering.at(0))
    if zero and seen.texts(zero) and (numbering.is_offset or set(seen.texts(zero)).isdisjoint(seen.texts(first))):
        seen.url, first = numbering.at(0), zero
    seen.views = [first]
    return seen.url != given


async def _turn(explorer: Explorer, seen: Survey) -> None:
    """Try each likely control, and then scrolling, until one brings other items."""
    wanted = Wanted(seen.item, seen.frame, _EVERY_REPLY)
    for control in (*next_controls(seen.views[0].page, seen.item), None):
        views = await explorer.look(seen.url, wanted, _CLICKS if control else _SCROLLS, control)
        if link := views[-1].link:
            linked = await seen.peek(explorer, link)
            views[-1:] = [linked] if linked else []
        first = set(seen.texts(views[0]))
        seen.views = views[:1]
        if any(set(seen.texts(view)) - first for view in views[1:]):
            seen.views, seen.paging = views, Paging(next=control, scroll=not control)
            return


async def _count_on(explorer: Explorer, seen: Survey) -> None:
    """With no control on screen, try the next number in the address."""
    first = seen.texts(seen.views[0])
    if numbering := Numbering.named_in(seen.url) or Numbering.named_in(public_address(seen.views[0].page.url)):
        step = len(first) if numbering.is_offset else 1
        second = await seen.peek(explorer, numbering.at(numbering.number + step))
        if second and set(seen.texts(second)) - set(first):
            seen.views.append(second)
            seen.numbering, seen.step = numbering, step
