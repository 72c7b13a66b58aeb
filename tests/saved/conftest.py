import json

import pytest

RECIPE = 'name = "films"\nstart = ["{}"]\nitem = "div.film"\nkey = ["id", "day"]\n{}\n'
FIELDS = '[fields]\nid = "::attr(data-id)"\ntitle = "b"\n'


@pytest.fixture
def recipe(tmp_path):
    def write(start="https://example.org/", more=""):
        (tmp_path / "films.toml").write_text(RECIPE.format(start, FIELDS + more), encoding="utf-8")
        return "scrape", "films.toml"

    return write


@pytest.fixture
def listing():
    def page(*ids, title="霸王别姬", head="", tail=""):
        films = "".join(f'<div class="film" data-id="{one}"><b>{title}</b></div>\n' for one in ids)
        return f"<html><head>{head}</head><body><div>{films}</div>{tail}</body></html>"

    return page


@pytest.fixture
def ranking():
    def reply(*ranks):
        film = {"title": "活着", "score": "9.3", "vote_count": 5, "regions": ["中国大陆"]}
        return json.dumps([film | {"rank": rank, "id": str(rank)} for rank in ranks], ensure_ascii=False)

    return reply


@pytest.fixture
def save(tmp_path):
    def write(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return name

    return write
