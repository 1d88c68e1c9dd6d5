"""Postgres, with passwords only and no Unix socket (whose path has a short limit)."""

import os
import shutil
import signal
from pathlib import Path

import psycopg

from pagehound.stack.child import Child
from pagehound.stack.folder import StackFolder, write_private
from pagehound.stack.ports import LOOPBACK, free_port
from pagehound.stack.unprivileged import launcher

_OWNER = "pagehound_owner"
_DATABASE = "pagehound"
_SETTINGS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",
    "max_connections": 200,
    "shared_buffers": "128MB",
    "timezone": "UTC",
    "log_timezone": "UTC",
    # Parameters and failing rows can hold a document's text.
    "log_error_verbosity": "terse",
    "log_min_error_statement": "panic",
}


class Postgres:
    def __init__(self, programs: Path, folder: StackFolder) -> None:
        self._programs = programs
        self._folder = folder
        self._directory = folder.subfolder("postgres")
        self._launcher = launcher(programs / "postgres", self._directory)
        self._variables = {"PATH": os.defpath, "LC_ALL": "C"}
        port = free_port()
        self._admin_url = f"postgresql://{_OWNER}:{folder.secret('postgres_owner')}@{LOOPBACK}:{port}/{_DATABASE}"
        app_url = f"postgresql://pagehound_app:{folder.secret('postgres_app')}@{LOOPBACK}:{port}/{_DATABASE}"
        self.environment = {"PAGEHOUND_DATABASE_ADMIN_URL": self._admin_url, "PAGEHOUND_DATABASE_URL": app_url}
        options = [f"--{name}={value}" for name, value in (_SETTINGS | {"port": port}).items()]
        self.helpers: list[Child] = []
        self.child = Child(
            "postgres",
            [*self._launcher, programs / "postgres", "-D", "data", *options],
            self._variables,
            folder,
            is_ready=self._has_database,
            directory=self._directory,
            # On SIGTERM it would wait for every client to leave.
            stop_signal=signal.SIGINT,
        )

    def launch(self) -> None:
        data = self._directory / "data"
        if not data.exists():
            self._initialise(data)
        # The last server is known to be gone, but a zombie or a reused pid would make this one refuse.
        (data / "postmaster.pid").unlink(missing_ok=True)
        self.child.launch()

    def _initialise(self, data: Path) -> None:
        """In a draft folder, so that an interrupted first start leaves no half-made cluster."""
        draft, password = self._directory / "draft", self._directory / "password"
        shutil.rmtree(draft, ignore_errors=True)
        write_private(password, self._folder.secret("postgres_owner"))
        command: list[str | Path] = [
            *self._launcher,
            self._programs / "initdb",
            *(f"--pgdata={draft.name}", f"--username={_OWNER}", f"--pwfile={password.name}", "--auth=scram-sha-256"),
            *("--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"),
        ]
        try:
            Child("initdb", command, self._variables, self._folder, role="postgres", directory=self._directory).run()
        finally:
            password.unlink()
        draft.rename(data)

    def _has_database(self) -> bool:
        try:
            with psycopg.connect(self._admin_url, dbname="postgres", autocommit=True, connect_timeout=5) as connection:
                if not connection.execute("SELECT FROM pg_database WHERE datname = %s", [_DATABASE]).rowcount:
                    connection.execute(f"CREATE DATABASE {_DATABASE}")
        except psycopg.OperationalError:
            return False
        return True
