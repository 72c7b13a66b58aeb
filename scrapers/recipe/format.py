"""The keys of a recipe. docs/recipes.md explains them."""

from typing import Any, Literal

from msgspec import Struct

FieldType = Literal["text", "int", "float", "bool", "date", "datetime", "url"]


class Field(Struct):
    """One column. A bare string in the file stands for its `select`."""

    select: str = ""
    type: FieldType = "text"
    many: bool = False
    required: bool = False
    regex: str | None = None
    form: str | None = None


class Paging(Struct):
    """How the list goes on. `next` serves both formats, `scroll` pages, and the rest JSON."""

    next: str | None = None
    scroll: bool | str = False
    parameter: str | None = None
    step: int = 1
    cursor: str | None = None
    total: str | None = None
    more: str | None = None


class Detail(Struct):
    """A page for each row, whose fields join that row."""

    url: str
    fields: dict[str, Field]


class Recipe(Struct):
    """A whole file."""

    name: str
    start: list[str]
    item: str
    fields: dict[str, Field]
    key: list[str] = []
    format: Literal["html", "json"] = "html"
    frame: str | None = None
    empty: str | None = None
    form: dict[str, list[str]] = {}
    submit: str | None = None
    method: Literal["GET", "POST"] = "GET"
    headers: dict[str, str] = {}
    body: dict[str, Any] | str | None = None
    paging: Paging | None = None
    detail: Detail | None = None

    @property
    def all_fields(self) -> dict[str, Field]:
        """The list's fields, then the detail page's."""
        return self.fields | (self.detail.fields if self.detail else {})
