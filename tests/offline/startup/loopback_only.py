"""Stop this Python process before it contacts or looks up anything but loopback, and log the attempt."""

import functools
import ipaddress
import os
import socket
import sys
from pathlib import Path

LOG_VARIABLE = "SHISUI_GUARD_LOG"
SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}


class OutsideAddressError(PermissionError):
    """An OSError, so that libraries clean up as they would after any refused connection."""


def is_loopback(host):
    name = os.fsdecode(host or "localhost").lower()
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def record(attempt):
    # A file, because the code under test may swallow the error or run in another process.
    with Path(os.environ[LOG_VARIABLE]).open("a", encoding="utf-8") as log:
        log.write(f"{attempt}\n")


def install():
    if getattr(socket, "loopback_only", False):
        return
    socket.loopback_only = True
    sys.addaudithook(_audit)
    for name in ("connect", "connect_ex", "sendto"):
        setattr(socket.socket, name, _checked_first(getattr(socket.socket, name)))


def _audit(event, arguments):
    if event in SENDS:
        _check_address(event, arguments[1])
    elif event in LOOKUPS:
        _check_host(event, arguments[0])
    elif event == "socket.getnameinfo":
        _check_address(event, arguments[0])


def _checked_first(method):
    """These methods resolve a host name before they raise their audit event, which is too late."""

    @functools.wraps(method)
    def checked(self, *arguments):
        _check_address(f"socket.{method.__name__}", arguments[-1])
        return method(self, *arguments)

    return checked


def _check_address(event, address):
    if isinstance(address, tuple) and isinstance(address[0], (str, bytes)):  # Other shapes are local sockets.
        _check_host(event, address[0])


def _check_host(event, host):
    if not is_loopback(host):
        record(f"{event} {os.fsdecode(host)}")
        raise OutsideAddressError(f"Tests may reach only loopback, not {host!r}")
