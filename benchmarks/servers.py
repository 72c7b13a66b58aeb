"""Database servers and a Dask cluster on loopback, each in a folder of its own. The tests use them too."""

import getpass
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil


class Program:
    """A server that can be killed and started again."""

    def __init__(self, command: list[str], port: int | None, folder: Path) -> None:
        self._command, self.port, self._log = command, port, folder / "output.log"
        folder.mkdir(parents=True, exist_ok=True)

    def start(self) -> None:
        with self._log.open("ab") as log:
            self.process = psutil.Popen(self._command, cwd=self._log.parent, stdout=log, stderr=log)
        while self.port:
            if self.process.poll() is not None:
                raise RuntimeError(self._log.read_text(encoding="utf-8", errors="replace")[-2000:])
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return
            time.sleep(0.05)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> "Program":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            self.kill()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def find(name: str) -> str | None:
    """A server's program: where SHISUI_TEST_<NAME> says, or on the path."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    return os.environ.get(f"SHISUI_TEST_{name.upper()}") or shutil.which(name, path=path)


def mariadb(folder: Path) -> Program:
    """With the server's default settings. Its user root needs no password."""
    port, common = free_port(), ["--no-defaults", f"--datadir={folder / 'data'}", f"--user={getpass.getuser()}"]
    setup = ["mariadb-install-db", *common, "--auth-root-authentication-method=normal", "--skip-test-db"]
    subprocess.run(setup, check=True, capture_output=True)
    return Program(
        [find("mariadbd"), *common, f"--port={port}", "--bind-address=127.0.0.1", "--socket=s"], port, folder
    )


def mongodb(folder: Path) -> Program:
    port = free_port()
    options = ["--dbpath", str(folder), "--port", str(port), "--bind_ip", "127.0.0.1", "--nounixsocket"]
    return Program([find("mongod"), *options], port, folder)


@contextmanager
def dask_scheduler(folder: Path) -> Iterator[tuple[Program, str]]:
    port = free_port()
    options = ["--host", "127.0.0.1", "--port", str(port), "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with Program([sys.executable, "-P", "-m", "dask", "scheduler", *options], port, folder) as scheduler:
        yield scheduler, f"tcp://127.0.0.1:{port}"


def dask_worker(address: str, folder: Path) -> Program:
    options = [
        "--host",
        "127.0.0.1",
        "--nthreads",
        "1",
        "--no-nanny",
        "--no-dashboard",
        "--local-directory",
        str(folder),
    ]
    command = [sys.executable, "-P", "-m", "dask", "worker", address, *options, "--dashboard-address", "127.0.0.1:0"]
    return Program(command, None, folder)
