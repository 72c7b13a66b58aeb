import asyncio
import base64
import gzip
import json
import random
import ssl
from pathlib import Path

import pytest
import trustme
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.engine.fence import Fence, PrivateAddressError
from scrapers.engine.robots import Rules
from scrapers.storage.copies import MOST_DIFFERENT_BITS
from scrapers.values.simhash import simhash
from tests.support import DRIVERS, serving

NAMES = {
    "start.test": ["93.184.215.14"],
    "public.test": ["93.184.215.15"],
    "inside.test": ["93.184.215.16", "10.0.0.5"],
}


def is_allowed(start, hostname, addresses=None):
    """Asks the fence alone, with a fake resolver. Nothing is sent."""

    async def lookup(name):
        return NAMES[name]

    try:
        asyncio.run(Fence(lambda: [start], lookup).check(hostname, addresses))
    except PrivateAddressError:
        return False
    return True


@pytest.mark.parametrize("hostname", ["inside.test", "localhost", "127.0.0.1", "169.254.1.1", "::1", "::ffff:10.0.0.1"])
def test_a_public_start_shuts_out_private_addresses(hostname):
    assert not is_allowed("start.test", hostname)
    assert is_allowed("127.0.0.1", hostname)


def test_a_name_is_judged_again_by_what_is_connected_to():
    assert is_allowed("start.test", "public.test")
    assert not is_allowed("start.test", "public.test", ["192.168.0.1"])


def test_googles_robots_cases(conformance):
    cases = [
        case for case in json.loads((conformance / "robots-cases.json").read_bytes()) if case["type"] == "STANDARD"
    ]
    rules = (Rules(base64.b64decode(case["robotstxt_base64"]), case["user_agent"]) for case in cases)
    passed = sum(rule.allows(case["url"]) == case["allowed"] for rule, case in zip(rules, cases, strict=True))
    assert len(cases) == 124 and passed >= 119


def bomb(**headers):
    return lambda _: web.Response(body=gzip.compress(bytes(200 << 20), 1), headers=headers)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (bomb(**{"Content-Encoding": "gzip"}), "larger than 64 MB"),
        (bomb(), "larger than 64 MB"),
        ("<div>" * 200_000, "nests elements"),
        (lambda _: web.Response(status=302, headers={"Location": "/hostile"}), "more than 20 redirects"),
        (lambda _: web.Response(status=302, headers={"Location": "/" + "x" * 20_000}), "longer than 16,000"),
    ],
    ids=["encoded bomb", "gzip file bomb", "nesting", "redirect loop", "long address"],
)
def test_past_a_limit_only_that_page_is_refused(shisui, site, reply, words):
    site["/"], site["/hostile"], site["/fine"] = "<a href=/hostile>a</a><a href=/fine>b</a>", reply, "fine"
    result = shisui("crawl", site.url())
    assert (result.code, len(result.rows)) == (3, 2) and words in result.message, result.message


@settings(derandomize=True, max_examples=30)
@given(st.integers(), st.integers(0, 1500))
def test_simhash_is_near_for_a_small_edit_and_far_for_another_text(seed, place):
    rng = random.Random(seed)
    text, other = ("".join(chr(0x4E00 + rng.randrange(2000)) for _ in range(1500)) for _ in range(2))
    assert (simhash(text) ^ simhash(f"{text[:place]}改{text[place:]}")).bit_count() <= MOST_DIFFERENT_BITS
    assert (simhash(text) ^ simhash(other)).bit_count() > 2 * MOST_DIFFERENT_BITS


@pytest.mark.parametrize("way", [("--mode", "http"), *(("--mode", "browser", "--driver", name) for name in DRIVERS)])
def test_a_certificate_that_nobody_vouches_for_is_refused(shisui, way, monkeypatch):
    monkeypatch.setattr("scrapers.engine.retries.FIRST_WAIT", 0.01)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    with serving(tls) as site:
        site["/"] = "<li id=a>a"
        Path("r.toml").write_text(f'name="t"\nstart="{site.url()}"\nitem="li"\n[fields]\nid="::text"', encoding="utf-8")
        result = shisui("scrape", "r.toml", "--ignore-robots", *way)
    assert (result.code, result.rows, site.log) == (3, [], []), result.message
