"""Runs the supervisor in the background. Until it is ready it reports through a pipe, so the key is never on disk."""

import json
import os
import subprocess
import sys
from dataclasses import asdict
from datetime import UTC, datetime

from pagehound.stack.folder import StackFolder
from pagehound.stack.logs import last_words
from pagehound.stack.plan import Plan
from pagehound.stack.supervisor import Listener, supervise
from pagehound_core.errors import InputError, PagehoundError
from pagehound_core.settings import Settings


def start(settings: Settings, plan: Plan, listener: Listener) -> None:
    """Returns once the stack is ready. If it raises, the supervisor has cleared up and ended."""
    folder = StackFolder(settings.home)
    folder.create()
    log = folder.logs / "supervisor.log"
    with log.open("ab") as errors:
        supervisor = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, json.dumps(asdict(plan))],
            env=os.environ | {"PAGEHOUND_HOME": str(settings.home), "PAGEHOUND_DOWNLOADS": str(settings.downloads)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
        )
    assert supervisor.stdout is not None
    try:
        for line in supervisor.stdout:
            match json.loads(line):
                case ["say", text]:
                    listener.say(text)
                case ["ready", url, first_key]:
                    return listener.ready(url, first_key)
                case ["failed", is_input, code, message]:
                    supervisor.wait()
                    raise (InputError if is_input else PagehoundError)(code, message)
        raise PagehoundError("stack_failed", f"The stack stopped before it was ready: {last_words(log)} (see {log})")
    except BaseException:
        supervisor.terminate()
        supervisor.wait()
        raise


class _Pipe:
    def __init__(self) -> None:
        self._starter_listens = True

    def say(self, line: str) -> None:
        print(json.dumps({"time": datetime.now(UTC).isoformat(), "message": line}), file=sys.stderr, flush=True)
        self.send("say", line)

    def ready(self, url: str, first_key: str | None) -> None:
        self.send("ready", url, first_key)
        self._starter_listens = False

    def send(self, *message: object) -> None:
        if self._starter_listens:
            print(json.dumps(message), flush=True)


def _main(plan: Plan) -> None:
    pipe = _Pipe()
    try:
        supervise(Settings.load(), plan, pipe)
    except PagehoundError as error:
        pipe.send("failed", isinstance(error, InputError), error.code, error.message)
        sys.exit(error.message)
    except KeyboardInterrupt:
        sys.exit("it was told to stop")


if __name__ == "__main__":
    _main(Plan(**json.loads(sys.argv[1])))
