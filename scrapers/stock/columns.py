"""Eastmoney's commentary columns and their addresses."""

from dataclasses import dataclass

from scrapers.errors import InputError


@dataclass(frozen=True)
class Column:
    """A list of articles, newest first."""

    name: str
    id: int
    host: str
    slug: str

    @property
    def path(self) -> str:
        """The first page's address on its host."""
        return f"/a/{self.slug}.html"


COLUMNS = (
    Column("股市评论", 374, "finance.eastmoney.com", "cgspl"),
    Column("大盘分析", 407, "stock.eastmoney.com", "cdpfx"),
    Column("经济时评", 371, "finance.eastmoney.com", "cjjsp"),
)
CHOICES = ", ".join(f"{column.name} ({column.id})" for column in COLUMNS)


def find_column(name_or_id: str | int) -> Column:
    """The column that the user means."""
    for column in COLUMNS:
        if str(name_or_id).strip() in (column.name, str(column.id)):
            return column
    raise InputError(f"There is no column {name_or_id!r}. Give the name or id of one of these: {CHOICES}.")
