import os
import time

import pytest
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.douban.top250 import Top250
from scrapers.engine import Record, Render, Request, Scraper, logins
from scrapers.engine.logins import Login, site_of
from scrapers.errors import InputError
from shisui.api import scrape
from shisui.cli import main
from shisui.practice.troubles import LOGIN_COOKIE
from tests.support import serving

WAYS = [{"mode": "http"}, {"mode": "browser"}, {"mode": "browser", "driver": "selenium"}]
every_way = pytest.mark.parametrize("way", WAYS, ids=["http", "playwright", "selenium"])


class Line(Record):
    text: str


class Lines(Scraper):
    table, record, key = "lines", Line, ("text",)
    url: str

    def start(self):
        yield Request(self.url, Render("p"))

    def parse(self, page):
        yield from ({"text": text} for text in page.html.texts("p"))


def cookie(name, domain="127.0.0.1", **more):
    return {"name": name, "value": "s3cret", "domain": domain, "path": "/"} | more


def sent(hit):
    return {pair.partition("=")[0] for pair in hit.headers.get("Cookie", "").split("; ") if pair}


@pytest.mark.parametrize(
    ("host", "site"),
    [
        ("movie.douban.com", "douban.com"),
        (".Douban.com", "douban.com"),
        ("finance.sina.com.cn", "sina.com.cn"),
        ("www.stats.gov.cn", "stats.gov.cn"),
        ("a.github.io", "a.github.io"),
        ("localhost", "localhost"),
        ("127.0.0.1", "127.0.0.1"),
        ("[::1]", "::1"),
    ],
)
def test_a_site_is_a_registrable_domain(host, site):
    assert site_of(host) == site


@settings(derandomize=True, deadline=None)
@given(st.lists(st.from_regex(r"[a-z]{1,8}", fullmatch=True), max_size=3), st.sampled_from(["a.com", "b.com.cn"]))
def test_subdomains_belong_to_their_site(labels, site):
    assert site_of(".".join([*labels, site])) == site


def test_other_sites_are_left_out():
    cookies = [cookie("own", ".sina.com.cn"), cookie("neighbour", "other.com.cn"), cookie("alike", "notsina.com.cn")]
    storage = {"https://a.sina.com.cn": {"a": "1"}, "https://other.com.cn": {"b": "2"}, "null": {"c": "3"}}
    kept = Login(cookies, storage).within("sina.com.cn")
    assert (kept.cookies, list(kept.local_storage)) == (cookies[:1], ["https://a.sina.com.cn"])
    assert "s3cret" not in repr(kept)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no file modes")
def test_the_file_is_private(home):
    (home / "logins").mkdir(mode=0o755)
    path = logins.save("douban.com", Login([cookie("a")]))
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert list(path.parent.iterdir()) == [path]


@every_way
def test_path_and_expiry_are_honoured_and_nothing_is_logged(site, tmp_path, capsys, way):
    site["/in/page"] = "<p>hello</p>"
    cookies = [
        cookie("session", httpOnly=True),
        cookie("lasting", expires=time.time() + 600),
        cookie("expired", expires=time.time() - 1),
        cookie("here", path="/in"),
        cookie("elsewhere", path="/out"),
    ]
    logins.save("127.0.0.1", Login(cookies))
    scrape(Lines(url=site.url("/in/page")), db=tmp_path / "a.db", **way)
    assert sent(site.hits("/in/page")[0]) == {"session", "lasting", "here"}
    assert "s3cret" not in str(capsys.readouterr())
    assert not any(b"s3cret" in path.read_bytes() for path in tmp_path.glob("a.db*"))


@every_way
def test_domain_and_secure_flag_are_honoured(site, tmp_path, way):
    # The test's server is the proxy, so that hosts can have real domains. Browsers count loopback itself as secure.
    site["/page"] = "<p>hello</p>"
    cookies = [
        cookie("whole", ".shop.test"),
        cookie("own", "www.shop.test"),
        cookie("parent", "shop.test"),
        cookie("sibling", "my.shop.test"),
        cookie("secure", ".shop.test", secure=True),
    ]
    logins.save("shop.test", Login(cookies))
    scrape(Lines(url="http://www.shop.test/page"), db=tmp_path / "a.db", proxy=site.origin, delay=0, **way)
    assert sent(site.hits("/page")[0]) == {"whole", "own"}


@every_way
def test_a_redirect_unlocks_no_other_site(site, tmp_path, way):
    with serving() as other:
        other["/"] = "<p>hello</p>"
        site["/"] = lambda _: web.Response(
            status=302, headers={"Location": other.url().replace("127.0.0.1", "localhost")}
        )
        logins.save("127.0.0.1", Login([cookie("first")]))
        logins.save("localhost", Login([cookie("second", "localhost")]))
        scrape(Lines(url=site.url()), db=tmp_path / "a.db", **way)
    assert sent(site.log[0]) == {"first"}
    assert {frozenset(sent(hit)) for hit in other.log} == {frozenset()}


def test_real_and_practice_logins_never_meet(shisui, monkeypatch):
    monkeypatch.setenv("SHISUI_PRACTICE_TROUBLE", "login")
    logins.save("douban.com", Login([cookie(LOGIN_COOKIE, ".douban.com")]))
    logins.save("127.0.0.1", Login([cookie(LOGIN_COOKIE)]))
    assert not logins.login_for(Top250(), practice=True).cookies
    assert shisui("douban", "top250", "--practice").code == 4
    logins.save(logins.PRACTICE, Login([cookie(LOGIN_COOKIE)]))
    assert shisui("douban", "top250", "--practice").code == 0
    assert [one["domain"] for one in logins.login_for(Top250(), practice=False).cookies] == [".douban.com"]


def test_forget_removes_one_site(home, capsys):
    for site in ("douban.com", "ke.com"):
        logins.save(site, Login([cookie("a", site)]))
    assert [main(["login", "--forget", "https://movie.douban.com/top250"]) for _ in range(2)] == [0, 0]
    assert capsys.readouterr().err == "Forgot the login for douban.com.\nNo login is saved for douban.com.\n"
    assert [path.name for path in (home / "logins").iterdir()] == ["ke.com.json"]


@pytest.mark.parametrize("content", ['{"cookies": [{"value": "s3cret"', '{"cookies": [{"value": "s3cret"}]}', "[]"])
def test_a_damaged_file_is_named_but_not_shown(content):
    logins.save("douban.com", Login()).write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=r"douban\.com\.json cannot be read") as caught:
        logins.login_for(Top250(), practice=False)
    assert "s3cret" not in str(caught.value)


@pytest.mark.parametrize("address", ["douban.com", "ftp://127.0.0.1/", ""])
def test_a_bad_address_is_exit_2(address, capsys):
    assert main(["login", address]) == 2
    assert "Give a whole address" in capsys.readouterr().err
