"""The paging parameter, wherever it is: in the query, a form body, or a JSON body (`a.b` for a nested one)."""

import copy
from typing import Any
from urllib.parse import quote, unquote, urlsplit

Body = dict[str, Any] | str | None


def parameter_value(url: str, body: Body, name: str) -> Any:
    """The parameter's value, or None if it is absent."""
    if holder := _holder(body, name):
        return holder[0][holder[1]]
    return _in_query(body if isinstance(body, str) else "", name) or _in_query(urlsplit(url).query, name)


def with_parameter(url: str, body: Body, name: str, value: object) -> tuple[str, Body]:
    """The same request with another value. The rest stays as it was written, because servers can be fussy."""
    body = copy.deepcopy(body)
    if holder := _holder(body, name):
        table, key = holder
        table[key] = str(value) if isinstance(table[key], str) else value
    elif isinstance(body, str) and _in_query(body, name) is not None:
        body = _replaced(body, name, value)
    elif isinstance(body, dict) and _in_query(urlsplit(url).query, name) is None:
        body[name] = value
    else:
        parts = urlsplit(url)
        url = parts._replace(query=_replaced(parts.query, name, value)).geturl()
    return url, body


def _holder(body: Body, name: str) -> tuple[dict[str, Any], str] | None:
    if not isinstance(body, dict):
        return None
    if name in body:
        return body, name
    outer, _, inner = name.partition(".")
    return _holder(body.get(outer), inner)


def _in_query(query: str, name: str) -> str | None:
    pairs = (pair.partition("=") for pair in query.split("&"))
    return next((unquote(value) for key, _, value in pairs if unquote(key) == name), None)


def _replaced(query: str, name: str, value: object) -> str:
    pairs, text = [pair for pair in query.split("&") if pair], quote(str(value), safe="")
    for at, key in enumerate(pair.partition("=")[0] for pair in pairs):
        if unquote(key) == name:
            return "&".join([*pairs[:at], f"{key}={text}", *pairs[at + 1 :]])
    return "&".join([*pairs, f"{quote(name)}={text}"])
