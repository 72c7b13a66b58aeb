"""Mistakes in a recipe, each with the key at fault and a suggestion."""

import math
import re

from scrapers.engine.addresses import parse_url
from scrapers.engine.retries import PermanentError
from scrapers.recipe import ranges
from scrapers.recipe.format import Field, Paging, Recipe
from scrapers.recipe.parameters import parameter_value
from scrapers.recipe.selectors import check_jmespath, check_selector, split_selector
from scrapers.values.mistakes import MistakeError, suggestion

_PAGE_KEYS = ("frame", "empty", "form", "submit")
_JSON_KEYS = ("headers", "body")
_JSON_PAGING = ("parameter", "cursor", "total", "more")


def check(recipe: Recipe) -> None:
    """Raise `MistakeError` for the first thing that could not work."""
    if not re.fullmatch(r"(?!_|sqlite_)[^\x00-\x1f]{1,64}", recipe.name, re.I):
        raise MistakeError(
            "name", 'it names the table: use up to 64 characters and start with a letter, as in "films".'
        )
    _check_start(recipe)
    _check_format(recipe)
    _check_expression("item", recipe.item, recipe.format)
    for key in ("frame", "empty", "submit"):
        _check_expression(key, getattr(recipe, key), "html")
    _check_fields(recipe)
    for name in recipe.key:
        if name != "day" and name not in recipe.fields:
            raise MistakeError("key", f"{name} is not one of the list's fields. {suggestion(name, recipe.fields)}")
    for label, values in recipe.form.items():
        if not values:
            raise MistakeError(f"form.{label}", "give at least one value.")
    if recipe.paging:
        _check_paging(recipe, recipe.paging)


def _check_start(recipe: Recipe) -> None:
    if not recipe.start:
        raise MistakeError("start", 'give at least one address, as in start = ["https://example.org/list"].')
    try:
        pages = sum(map(ranges.count, recipe.start)) * math.prod(map(len, recipe.form.values()))
        if pages > ranges.MOST_PAGES:
            raise ValueError(f"it expands to {pages:,} pages, and the limit is {ranges.MOST_PAGES:,}")
        for address in recipe.start:
            parse_url(next(ranges.expand(address)))
    except ValueError as error:
        raise MistakeError("start", f"{error}. A range is written {{1..20}} or {{0..225..25}}.") from None
    except PermanentError as error:
        raise MistakeError("start", f"{error}. Write it in full, from https:// on.") from None


def _check_format(recipe: Recipe) -> None:
    paging = recipe.paging or Paging()
    if recipe.format == "json":
        misplaced = [key for key in _PAGE_KEYS if getattr(recipe, key)] + ["paging.scroll"] * bool(paging.scroll)
        advice = 'it is for pages. Remove it, or remove format = "json".'
    else:
        misplaced = [key for key in _JSON_KEYS if getattr(recipe, key)] + ["method"] * (recipe.method != "GET")
        misplaced += [f"paging.{key}" for key in _JSON_PAGING if getattr(paging, key)]
        advice = 'it needs format = "json". For pages, use a range in start, paging.next or a [form].'
    if misplaced:
        raise MistakeError(misplaced[0], advice)
    if recipe.body is not None and recipe.method != "POST":
        raise MistakeError("body", 'it needs method = "POST".')


def _check_fields(recipe: Recipe) -> None:
    if not recipe.fields:
        raise MistakeError("fields", 'give at least one, as in title = "h2 a".')
    fields = [(f"fields.{name}", name, field, recipe.format) for name, field in recipe.fields.items()]
    if detail := recipe.detail:
        fields += [(f"detail.fields.{name}", name, field, "html") for name, field in detail.fields.items()]
        if not detail.fields:
            raise MistakeError("detail.fields", 'give at least one, as in director = ".director".')
        if detail.url not in recipe.fields:
            raise MistakeError(
                "detail.url", f"it must name the field that holds the address. {suggestion(detail.url, recipe.fields)}"
            )
    taken = {"practice"}
    for key, name, field, format in fields:
        if not name or name[0] == "_" or name.lower() in taken:
            raise MistakeError(key, "that name is taken, or starts with an underscore. Choose another.")
        taken.add(name.lower())
        _check_field(key, field, format, recipe)


def _check_field(key: str, field: Field, format: str, recipe: Recipe) -> None:
    if field.form is not None:
        if field.form not in recipe.form:
            raise MistakeError(f"{key}.form", f"[form] has no {field.form}. {suggestion(field.form, recipe.form)}")
    elif format == "json":
        _check_expression(key, field.select, format)
    else:
        _check_expression(key, split_selector(field.select)[0] or None, format, finds_elements=False)
    try:
        re.compile(field.regex or "")
    except re.error as error:
        raise MistakeError(f"{key}.regex", f"{error}. Put it in single quotes, as in '(\\d+)年'.") from None


def _check_paging(recipe: Recipe, paging: Paging) -> None:
    if sum(map(bool, (paging.next, paging.scroll, paging.parameter))) != 1:
        raise MistakeError("paging", f"give one of next and {'parameter' if recipe.format == 'json' else 'scroll'}.")
    for key in ("next", "scroll", "cursor", "total", "more"):
        if isinstance(expression := getattr(paging, key), str):
            _check_expression(f"paging.{key}", expression, recipe.format)
    if paging.step < 1:
        raise MistakeError("paging.step", "it must be 1 or more: 1 for page numbers, the page size for offsets.")
    if paging.parameter and not paging.cursor:
        for address in recipe.start:
            if not str(parameter_value(next(ranges.expand(address)), recipe.body, paging.parameter)).isdecimal():
                problem = f"neither start nor body gives it a first number. Add one, as in ?{paging.parameter}=1."
                raise MistakeError("paging.parameter", problem)


def _check_expression(key: str, expression: str | None, format: str, *, finds_elements: bool = True) -> None:
    try:
        if expression is not None and format == "json":
            check_jmespath(expression)
        elif expression is not None:
            check_selector(expression, finds_elements=finds_elements)
    except ValueError as error:
        raise MistakeError(key, str(error)) from None
