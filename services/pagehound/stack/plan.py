"""What `pagehound up` is asked to run."""

import errno
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass

from pagehound.stack.ports import LOOPBACK, bind_error
from pagehound_core.errors import InputError
from pagehound_core.roles import ROLES

MAX_COPIES = 32
ADMIN_URL = "PAGEHOUND_DATABASE_ADMIN_URL"
# The first of each is the URL, whose presence means that the server is the user's own.
SERVER_VARIABLES = {
    "postgres": ("PAGEHOUND_DATABASE_URL", ADMIN_URL),
    "rabbitmq": ("PAGEHOUND_BROKER_URL",),
    "minio": ("PAGEHOUND_S3_URL", "PAGEHOUND_S3_ACCESS_KEY", "PAGEHOUND_S3_SECRET_KEY"),
}


@dataclass(frozen=True)
class Plan:
    host: str
    port: int
    copies: dict[str, int]
    servers: list[str]

    @property
    def reachable_host(self) -> str:
        return {"0.0.0.0": LOOPBACK, "::": "::1"}.get(self.host, self.host)

    @property
    def url(self) -> str:
        host = self.reachable_host
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def check_port(self) -> None:
        if error := bind_error(self.host, self.port):
            if error.errno == errno.EADDRINUSE:
                raise InputError("port_in_use", f"Port {self.port} is in use: choose another with --port.")
            raise InputError("bad_address", f"Cannot listen on {self.host} port {self.port}: {error.strerror}.")


def make_plan(port: int, scales: Iterable[str]) -> Plan:
    if os.environ.get(ADMIN_URL) and not os.environ.get("PAGEHOUND_DATABASE_URL"):
        raise InputError("bad_setting", f"{ADMIN_URL} is set: set PAGEHOUND_DATABASE_URL too, or neither.")
    for url, *others in SERVER_VARIABLES.values():
        if os.environ.get(url) and (missing := [name for name in others if not os.environ.get(name)]):
            raise InputError("bad_setting", f"{url} is set: set {' and '.join(missing)} too.")
    return Plan(
        host=os.environ.get("PAGEHOUND_HOST") or LOOPBACK,
        port=port,
        copies=dict.fromkeys(ROLES, 1) | dict(map(_parse_scale, scales)),
        servers=[name for name, (url, *_) in SERVER_VARIABLES.items() if not os.environ.get(url)],
    )


def _parse_scale(text: str) -> tuple[str, int]:
    role, _, count = text.partition("=")
    if role not in ROLES:
        raise InputError("bad_scale", f"--scale {text}: write ROLE=N, where ROLE is one of {', '.join(ROLES)}.")
    if not re.fullmatch("[0-9]{1,2}", count) or int(count) > MAX_COPIES:
        raise InputError("bad_scale", f"--scale {text}: write {role}=N, where N is from 0 to {MAX_COPIES}.")
    if role == "api" and int(count) != 1:
        raise InputError("bad_scale", f"--scale {text}: the local stack runs exactly one api, as it has one port.")
    return role, int(count)
