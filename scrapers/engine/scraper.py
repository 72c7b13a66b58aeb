"""What a scraper declares, and what its `parse` may yield."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, dataclass_transform

import msgspec

from scrapers.engine.guide import Guide
from scrapers.engine.markup import Node
from scrapers.engine.page import Page
from scrapers.engine.records import table_of
from scrapers.engine.request import Request
from scrapers.storage.schema import Table

if TYPE_CHECKING:
    from scrapers.storage.run import Run

T = TypeVar("T")


class Record(msgspec.Struct):
    """The typed columns of a table. A field is required unless it allows None.

    Types: str, int, float, bool, date, datetime, and lists of them.
    """


@dataclass(frozen=True)
class SetAside:
    """An item that could not be read. It is kept with its reason, and the run is incomplete."""

    reason: str
    source: str = ""
    key: tuple[object, ...] | None = None
    """The item's key, if it is known. A later scroll step that gives that row takes the item back."""


@dataclass(frozen=True)
class Total:
    """How many rows the site says that the list has. A live run that gets fewer is incomplete."""

    rows: int
    cap: int | None = None
    """The most rows that the site ever serves for one list. Reaching it counts as complete."""


@dataclass(frozen=True)
class End:
    """The list ends on this page, for a reason that the summary shows. Such a page may have no items."""

    reason: str


SILENT_SEARCH = "a search showed neither items nor a notice"
"""An ending that is believed only if other searches of the run gave rows."""

Found = Mapping[str, Any] | Record | Request | SetAside | Total | End


def option(default: Any = dataclasses.MISSING, *, help: str, positional: bool = False) -> Any:
    """A scraper's argument, on the command line and in `shisui.scrape`.

    Types: str, int, float, bool, list[str], each perhaps `| None`.
    """
    return dataclasses.field(default=default, metadata={"help": help, "positional": positional})


@dataclass_transform(kw_only_default=True)
class Scraper:
    """Reads one kind of list or page. It does no I/O: the engine fetches and stores.

    A subclass is a dataclass of its options. It checks them in `__post_init__` and raises `InputError`.
    """

    table: ClassVar[str]
    record: ClassVar[type[Record]]
    key: ClassVar[tuple[str, ...]]
    """Rows with equal keys are one record. `day` may be named: the engine adds that column."""
    kept: ClassVar[tuple[str, ...]] = ()
    """Fields that only some readings give, so that None never replaces a stored value."""
    delay: ClassVar[float] = 0
    """Least seconds between requests, where the site needs more than the default."""
    copies: ClassVar[tuple[str, ...]] = ()
    """Text fields by which the engine fills `duplicate_of` with the key of a near duplicate."""
    follows_links: ClassVar[bool] = False
    """The pages are not one list: an error status is a row, and a link that may not be followed is passed over."""
    fills_every_field: ClassVar[bool] = False
    """A field that stays empty in a whole run is worth a warning even on the first run."""
    example: ClassVar[dict[str, object]] = {}
    """Arguments for one well-known page, where the scraper needs some: for practice and `shisui doctor --live`."""

    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True)(cls)

    def schema(self) -> Table:
        """The table that the rows go to."""
        return table_of(self.table, self.record, self.key, self.kept)

    def identity(self) -> str:
        """Equal for the same command, which may then continue an unfinished run."""
        return repr(self)

    def defaults(self) -> dict[str, object]:
        """The values of fields that a row leaves out."""
        fields = msgspec.structs.fields(self.record)
        return {field.name: field.default for field in fields if field.default is not msgspec.NODEFAULT}

    def start(self) -> Iterable[Request]:
        """The first requests. Not called for saved pages, so an option that only they need is checked here."""
        raise NotImplementedError

    def parse(self, page: Page) -> Iterable[Found]:
        """The page's rows, as dicts or records, and further requests.

        A page that gives no row, no request and no `End` counts as a changed layout, as does raising `LayoutError`.
        """
        raise NotImplementedError

    def refusal(self, page: Page) -> str | None:
        """What the site put in place of the page ("a login wall"), if this is a block.

        It sees every document before its scripts run, every kept reply, robots.txt, and the address of every
        redirect as a page with no text.
        """
        return None

    def reads_only_items(self) -> bool:
        """Whether a list's rows come from its `Render.items` alone, so that the site's menus need no parsing."""
        return False

    def is_in_scope(self, url: str) -> bool:
        """Whether a redirect may be followed."""
        return True

    def guide(self, run: "Run") -> Guide:
        """What steers the run, where that needs the store."""
        return Guide()

    def advice(self, url: str) -> str | None:
        """What the user can do when the site refuses `url`, where the general advice does not fit."""
        return None

    def recognises(self, page: Page) -> bool:
        """Whether a saved file is this scraper's kind of page, even if its layout has changed."""
        return True


def each(items: Iterable[T], read: Callable[[T], Found | None]) -> Iterator[Found]:
    """Read items one by one, so that an odd one is set aside and does not cost the rest. None skips an item."""
    for item in items:
        try:
            found = read(item)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            reason = f"{error} is missing" if isinstance(error, KeyError) else str(error)
            found = SetAside(reason, (item.raw.html or "") if isinstance(item, Node) else str(item))
        if found is not None:
            yield found
