"""What cleaning knows about one kind of table, and about each of its columns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from analysis.cleaning import columns, times
from analysis.cleaning.columns import Reader

Rule = Callable[[pd.DataFrame], pd.Series]


@dataclass(frozen=True)
class Field:
    """One of the scrapers' columns, and how to know it in someone else's table."""

    read: Reader
    names: str = ""
    """Other people's names for it, the likeliest first."""
    never: str = ""
    """A pattern for the names of its look-alikes."""
    never_in: str = ""
    """A pattern for the units, as a header states them, that it cannot have."""
    form: str = ""
    """A pattern for whole values that gives the column away, whatever its name."""
    needs: str = ""
    """A pattern that its values must hold for a name to be believed."""
    usual: tuple[float, float] | None = None
    """Where its median lies. This decides between two meanings of one name."""
    part: str = ""
    """A pattern whose one named group finds it among other facts in a cell."""
    within: tuple[str, ...] = ()
    """Columns from which `part` may copy it when no other has it, as an id from an address."""


@dataclass(frozen=True, eq=False)
class Kind:
    """One kind of table, such as Douban's Top 250."""

    name: str
    case: str
    fields: Mapping[str, Field] = field(default_factory=dict, repr=False)
    signs: frozenset[str] = field(default=frozenset(), repr=False)
    """Columns that mark the kind. Any two of them do."""
    marks: str = field(default="", repr=False)
    """A pattern for words of the subject, in the header or in many values. It counts as one sign."""
    needs_marks: bool = field(default=False, repr=False)
    identity: str = field(default="", repr=False)
    """The column that names one film, article or listing."""
    history: tuple[str, ...] = field(default=(), repr=False)
    """Columns in which two rows about the same thing may differ without being duplicates."""
    spellings: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    """Replacements that bring a packed cell into the form that the `part` patterns know."""
    filler: str = field(default="", repr=False)
    """A pattern for the labels and units around facts, which say nothing themselves."""
    conversions: Mapping[str, Rule] = field(default_factory=dict, repr=False)
    """By column, the power of ten that brings each row into the column's unit, judged by the numbers."""
    flags: Mapping[str, Rule] = field(default_factory=dict, repr=False)
    """Tests by the column that they fill."""

    @cached_property
    def parts(self) -> dict[str, str]:
        """The patterns of the facts that a packed cell can hold."""
        return {name: one.part for name, one in self.fields.items() if one.part}

    def complete(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table with an empty, typed column in place of each that it lacks. Flags are given this."""
        nothing = pd.Series([], dtype="str")
        lacking = {name: one.read(nothing) for name, one in self.fields.items() if name not in table}
        return table.assign(**{name: empty.reindex(table.index) for name, empty in lacking.items()})


def url(form: str) -> Field:
    """The address of a thing's own page."""
    names = "link href 链接 网址 详情链接 详情页 detail_url lianjie"
    return Field(columns.text, names, never="图|img|image|pic|cover|poster|海报|start|小区", form=form, needs="/")


DAY = Field(
    times.day,
    "爬取时间 爬取日期 采集时间 采集日期 抓取时间 抓取日期 crawl_time crawl_date scraped_at scrape_date 日期 date",
    never="上映|挂牌|成交|交易|发布|建|release|build|sign|deal|pub",
)
PRACTICE = Field(columns.truth)
