"""Runs a program that cannot outlive this process."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

# The shell becomes the program, and leaves behind a watcher that reads a pipe from this process. However this
# process ends, the system closes the pipe, and the watcher ends its own group: itself and the program.
_WATCHED = 'exec 3<&0 </dev/null; (read _ <&3; kill -s KILL -- -$$) & exec "$@" 3<&-'


@contextmanager
def tethered(
    command: Sequence[str | Path], environment: dict[str, str], output: IO[bytes]
) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen(
        ["/bin/sh", "-c", _WATCHED, "sh", *command],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            # A polite stop would wait for the request in progress.
            process.kill()
            process.wait()
