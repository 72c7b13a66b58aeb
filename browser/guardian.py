"""No browser process outlives the command, even after `kill -9`.

Each browser has a temporary folder that its processes name on their command line. This file also runs as a small
process of its own, which waits for its parent's end of a pipe to close and then ends whatever names the folder.
"""

import os
import sys


def end_processes(folder: str) -> None:
    """End the processes that name a browser's folder, with their descendants, and remove the folder."""
    import shutil
    from contextlib import suppress

    import psutil

    def ours() -> list[psutil.Process]:
        found: list[psutil.Process] = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if (
                    process.pid != os.getpid()
                    and process not in found
                    and any(folder in word for word in process.cmdline())
                ):
                    found += [process, *process.children(recursive=True)]
        return found

    while processes := ours():  # again, because one may have been starting another
        for process in processes:
            with suppress(psutil.Error):
                process.kill()
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    watched = sys.stdin.buffer.read()
    end_processes(os.fsdecode(watched))
