"""The browser's only way out: a loopback proxy that refuses every request and logs it."""

import socketserver
import threading
from urllib.parse import urlsplit

from tests.offline.startup.loopback_only import record

# A full Chrome or Edge calls its maker whatever the page does. That is refused too, but is no fault of a test.
BROWSER_MAKERS = (".google.com", ".googleapis.com", ".gstatic.com", ".gvt1.com", ".microsoft.com", ".bing.com")


class Refusal(socketserver.StreamRequestHandler):
    def handle(self):
        request = self.rfile.readline().decode("latin-1").split()
        while self.rfile.readline().strip():
            pass
        if len(request) != 3:  # Browsers open spare connections and close them unused.
            return
        method, target, _ = request
        host = urlsplit(f"//{target}" if method == "CONNECT" else target).hostname
        if not f".{host}".endswith(BROWSER_MAKERS):
            record(f"browser {method} {target}")
        self.wfile.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")


class RefusingProxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Refusal)
        threading.Thread(target=self.serve_forever, name="refusing-proxy", daemon=True).start()

    def browser_flags(self):
        return [
            f"--proxy-server=http://127.0.0.1:{self.server_address[1]}",
            # Chromium's own exceptions include link-local addresses; <-loopback> drops them all.
            "--proxy-bypass-list=<-loopback>;localhost;*.localhost;127.0.0.0/8;[::1]",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.*, EXCLUDE ::1",
            "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
        ]
