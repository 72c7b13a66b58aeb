"""Captchas and login walls on any site. Healthy pages mention both, so only a page without items is judged."""

import re

from scrapers.engine.page import Page

_CHALLENGE_TITLE = re.compile(
    r"captcha|just a moment|attention required|are you (a )?(human|robot)|验证码|(人机|安全|访问|滑动)验证|身份核实",
    re.I,
)
_CHALLENGE_PARTS = (
    ".g-recaptcha, .h-captcha, .cf-turnstile, #challenge-form, .geetest_holder, [id*=captcha i], [name*=captcha i]"
)
_LOGIN = re.compile(r"log ?in|sign[ _-]?in|passport|登录|登入", re.I)
_CHALLENGE_WORDS = re.compile("aptcha|APTCHA|hallenge|geetest|turnstile|验证")  # a quick look before the page is parsed
_SHORT_PAGE = 300


def challenge(page: Page) -> str | None:
    """A challenge that no article about captchas could be taken for, on a site whose pages have no known items."""
    is_titled = _CHALLENGE_WORDS.search(page.text) and _CHALLENGE_TITLE.search(page.title or "")
    is_bare = is_titled and len(page.html.text("body") or "") < _SHORT_PAGE
    return "a captcha" if is_bare and ((page.status or 0) >= 400 or page.html.first(_CHALLENGE_PARTS)) else None


def wall(page: Page) -> str | None:
    """What stands in the place of a page's items, if it is a wall."""
    if _CHALLENGE_TITLE.search(page.title or ""):
        return "a captcha"
    is_short = len(page.html.text("body") or "") < _SHORT_PAGE
    if page.html.first("input[type=password]") and (is_short or _LOGIN.search(f"{page.title} {page.url}")):
        return "a login wall"
    return "a captcha" if is_short and page.html.first(_CHALLENGE_PARTS) else None
