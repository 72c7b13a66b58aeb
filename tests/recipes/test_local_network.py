import pytest

from tests.support import DRIVERS, serving

RECIPE = 'name = "films"\nstart = "SITE/"\nitem = "li"\n[fields]\ntitle = "::text"\n'


@pytest.mark.parametrize("driver", DRIVERS)
@pytest.mark.parametrize("is_public", [False, True])
def test_a_public_page_cannot_load_from_this_computer(cook, site, monkeypatch, driver, is_public):
    if is_public:  # Chromium is told to count this loopback server as a public one
        flag = f"--ip-address-space-overrides={site.origin.removeprefix('http://')}=public"
        monkeypatch.setenv("SHISUI_BROWSER_FLAGS", flag, prepend=" ")
    with serving() as local:
        site["/"] = f'<li>A</li><img src="{local.url("/image")}"><script>fetch("{local.url("/data")}")</script>'
        assert cook(RECIPE, "--driver", driver).rows == [{"title": "A"}]
        assert {hit.path for hit in local.log} == (set() if is_public else {"/image", "/data"})
