"""Finds ports, and asks whether something answers on them."""

import http.client
import random
import socket

LOOPBACK = "127.0.0.1"
# Below the range for outgoing connections, one of which could take a server's port while it restarts.
_CANDIDATES = range(15_000, 32_000)
_handed_out: set[int] = set()


def free_port() -> int:
    for port in random.SystemRandom().sample(_CANDIDATES, 1000):
        if port not in _handed_out and bind_error(LOOPBACK, port) is None:
            _handed_out.add(port)
            return port
    raise OSError(f"No free port on {LOOPBACK} between {_CANDIDATES.start} and {_CANDIDATES.stop}.")


def bind_error(host: str, port: int) -> OSError | None:
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, port))
        except OSError as error:
            return error
    return None


def accepts(port: int) -> bool:
    try:
        socket.create_connection((LOOPBACK, port), timeout=2).close()
    except OSError:
        return False
    return True


def answers_ok(port: int, path: str, host: str = LOOPBACK) -> bool:
    # http.client, because it ignores proxy variables.
    connection = http.client.HTTPConnection(host, port, timeout=5)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
