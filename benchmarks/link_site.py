"""A loopback site of linked pages, each made from its number when it is asked for.

A page is on one of ten subjects. Six of its eight random links stay on that subject, and half of all anchors name
their target's subject. Two more links form a tree, so that every page can be reached.
"""

import argparse
import random

from aiohttp import web

SUBJECTS = ["新能源", "足球", "烹饪", "旅游", "电影", "园艺", "历史", "音乐", "医学", "天文"]
GLYPHS = [chr(code) for code in range(0x6C00, 0x7000) if chr(code) not in "".join(SUBJECTS)]


def subject_of(number: int) -> str:
    return SUBJECTS[number % len(SUBJECTS)]


def page(number: int, pages: int) -> str:
    rng, kinds = random.Random(number), len(SUBJECTS)
    targets = [rng.randrange(pages // kinds) * kinds + number % kinds for _ in range(6)]
    targets += [rng.randrange(pages), rng.randrange(pages), *range(2 * number + 1, min(pages, 2 * number + 3))]
    links = "".join(f'<li><a href="/p/{to}">{rng.choice([subject_of(to), "详情"])}</a>' for to in targets)
    text = "".join(f"<p>{subject_of(number)}{''.join(rng.choices(GLYPHS, k=150))}。" for _ in range(3))
    return f"<!doctype html><title>{subject_of(number)} {number}</title><main>{text}</main><ul>{links}</ul>"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--pages", type=int, required=True)
    options = parser.parse_args()

    async def serve(request: web.Request) -> web.Response:
        return web.Response(text=page(int(request.match_info["number"]), options.pages), content_type="text/html")

    async def truth(_: web.Request) -> web.Response:
        return web.json_response([{"title": f"{subject_of(number)} {number}"} for number in range(options.pages)])

    app = web.Application()
    app.add_routes([web.get("/p/{number}", serve), web.get("/truth", truth)])
    web.run_app(app, host="127.0.0.1", port=options.port, print=None, access_log=None)


if __name__ == "__main__":
    main()
