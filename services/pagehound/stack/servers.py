"""Real Postgres, RabbitMQ and MinIO, on loopback, for as long as a `with` block lasts."""

from collections.abc import Callable, Collection
from contextlib import ExitStack
from pathlib import Path
from typing import Protocol, Self

from pagehound.stack import conda
from pagehound.stack.child import Child, stop, wait_until_ready
from pagehound.stack.folder import StackFolder
from pagehound.stack.minio import MinIO
from pagehound.stack.postgres import Postgres
from pagehound.stack.rabbitmq import RabbitMQ
from pagehound.stack.records import end, read_records

# Major versions are fixed, because they decide the format of the data on disk.
PACKAGES = ["postgresql 18.*", "pgvector", "rabbitmq-server 4.2.*", "minio-server"]


class Server(Protocol):
    environment: dict[str, str]
    child: Child
    helpers: list[Child]

    def launch(self) -> None: ...


# The slowest to start comes first.
_KINDS: dict[str, Callable[[Path, StackFolder], Server]] = {"rabbitmq": RabbitMQ, "minio": MinIO, "postgres": Postgres}
SERVER_NAMES = tuple(_KINDS)
SERVER_ROLES = (*SERVER_NAMES, "epmd")


class Servers:
    """Data and secrets last from one use of `home` to the next. Ports are chosen anew for each use."""

    def __init__(self, home: Path, downloads: Path, names: Collection[str] = SERVER_NAMES) -> None:
        self.environment: dict[str, str] = {}
        self.running: dict[str, Server] = {}
        self._folder = StackFolder(home)
        self._prefix = downloads / "conda" / "servers"
        self._names = [name for name in SERVER_NAMES if name in names]
        self._exit = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(self._folder.claim("servers"))
            end_servers(self._folder)
            stack.callback(self._stop_all)
            if self._names:
                self._launch(conda.install(PACKAGES, self._prefix))
            wait_until_ready(server.child for server in self.running.values())
            self._exit = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exit.close()

    def kill(self, name: str) -> None:
        """A crash: SIGKILL for the server and all its processes."""
        stop([self.running[name].child], gently=False)

    def stop(self, name: str) -> None:
        stop([self.running[name].child])

    def start(self, name: str) -> None:
        """Brings a server back on its old port, and returns once it is ready."""
        server = self.running[name]
        if not server.child.alive:
            server.launch()
        wait_until_ready([server.child])

    def _launch(self, programs: Path) -> None:
        for name in self._names:
            server = self.running[name] = _KINDS[name](programs, self._folder)
            self.environment |= server.environment
            server.launch()

    def _stop_all(self) -> None:
        stop([server.child for server in self.running.values()])
        stop([helper for server in self.running.values() for helper in server.helpers])
        end_servers(self._folder)


def end_servers(folder: StackFolder) -> None:
    """Ends the servers on record, whoever started them."""
    end([record for record in read_records(folder) if record.role in SERVER_NAMES], folder)
    end([record for record in read_records(folder) if record.role == "epmd"], folder)
