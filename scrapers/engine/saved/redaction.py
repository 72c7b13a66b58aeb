"""Keeps logins out of saved requests, since people share their saved pages."""

import re
from typing import Any

import msgspec

from scrapers.engine.addresses import shown
from scrapers.engine.request import Request

_SECRET = re.compile(r"passw|\bpass\b|pwd|secret|token|cookie|authoriz|api_?key|密码|口令", re.I)
_FORM_FIELD = re.compile(r"(?<![^&])([^&=]*)=[^&]*")


def redacted(request: Request) -> Request:
    """A request without its headers, and without the values that are named like secrets."""
    render = request.render and msgspec.structs.replace(request.render, form=without_secrets(request.render.form))
    return msgspec.structs.replace(
        request,
        url=shown(request.url),
        render=render,
        headers={},
        body=request.body and _redacted_body(request.body),
        context=request.context if request.detail else without_secrets(request.context),  # a detail's is its row
    )


def without_secrets(value: Any) -> Any:
    """A JSON value in which each secret is blank, and no address has a password."""
    if isinstance(value, dict):
        return {name: "" if _SECRET.search(str(name)) else without_secrets(one) for name, one in value.items()}
    if isinstance(value, list | tuple):
        return list(map(without_secrets, value))
    return shown(value) if isinstance(value, str) else value


def _redacted_body(body: str) -> str:
    try:
        return msgspec.json.encode(without_secrets(msgspec.json.decode(body))).decode()
    except msgspec.DecodeError:
        return _FORM_FIELD.sub(lambda field: f"{field[1]}=" if _SECRET.search(field[1]) else field[0], body)
