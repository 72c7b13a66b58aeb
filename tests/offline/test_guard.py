"""Audit events are raised by hand and only loopback is contacted, so even a broken guard sends nothing."""

import http.client
import http.server
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from browser.find import find_browser
from tests.offline.startup.loopback_only import is_loopback

ROOT = Path(__file__).parents[2]
LOOK_UP = "import sys; sys.audit('socket.gethostbyname', 'site.invalid')"


@pytest.mark.parametrize(
    "host", [None, "", "localhost", b"localhost", "127.0.0.1", "127.8.9.1", "::1", "::ffff:7f00:1"]
)
def test_loopback_is_recognised(host):
    assert is_loopback(host)


@pytest.mark.parametrize("host", ["192.0.2.1", "2001:db8::1", "localhost.invalid", "127.0.0.1.invalid", b"a.invalid"])
def test_everything_else_is_outside(host):
    assert not is_loopback(host)


@pytest.mark.parametrize(
    ("event", "arguments"),
    [
        ("socket.connect", (None, ("site.invalid", 80))),
        ("socket.sendto", (None, ("site.invalid", 53))),
        ("socket.sendmsg", (None, ("site.invalid", 53))),
        ("socket.getaddrinfo", ("site.invalid", 80, 0, 0, 0)),
        ("socket.gethostbyname", ("site.invalid",)),
        ("socket.gethostbyaddr", ("site.invalid",)),
        ("socket.getnameinfo", (("site.invalid", 80),)),
    ],
)
def test_python_is_stopped_and_logged(guard, event, arguments):
    with pytest.raises(PermissionError, match="only loopback"):
        sys.audit(event, *arguments)
    assert guard.take_attempts() == [f"{event} site.invalid"]


def test_connect_is_stopped_before_it_resolves_a_name(guard):
    with pytest.raises(PermissionError):
        socket.socket.connect(None, ("site.invalid", 80))  # With no socket, nothing could be sent.
    assert guard.take_attempts() == ["socket.connect site.invalid"]


def test_a_subprocess_is_stopped_and_logged(guard, tmp_path):
    child = subprocess.run([sys.executable, "-c", LOOK_UP], cwd=tmp_path, capture_output=True, text=True)
    assert "only loopback" in child.stderr
    assert guard.take_attempts() == ["socket.gethostbyname site.invalid"]


@pytest.mark.parametrize(("method", "target"), [("GET", "http://site.invalid/a"), ("CONNECT", "site.invalid:443")])
def test_the_proxy_refuses_and_logs(guard, method, target):
    connection = http.client.HTTPConnection(*guard.proxy.server_address)
    connection.request(method, target)
    assert connection.getresponse().status == 403
    connection.close()
    assert guard.take_attempts() == [f"browser {method} {target}"]


def test_a_swallowed_attempt_still_fails_the_run(tmp_path):
    test = f"def test_quiet():\n    try:\n        {LOOK_UP}\n    except OSError:\n        pass\n"
    (tmp_path / "test_quiet.py").write_text(test, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-p", "tests.offline.guard"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 1
    assert "not loopback:\nsocket.gethostbyname site.invalid" in run.stdout


def test_the_browser_reaches_loopback_directly_and_the_rest_through_the_proxy(guard, tmp_path):
    class Page(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<p>served</p>")

    def load(address, *flags):
        command = [find_browser(), "--headless", f"--user-data-dir={tmp_path}", *guard.proxy.browser_flags(), *flags]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")
        return subprocess.run([*command, "--dump-dom", address], capture_output=True, timeout=60).stdout

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        assert b"served" in load(address)
        assert guard.take_attempts() == []
        # Without its exception, the same server stands in for an outside one.
        assert b"served" not in load(address, "--proxy-bypass-list=<-loopback>")
        assert f"browser GET {address}" in guard.take_attempts()
        server.shutdown()
