"""A proxy that is set for the internet must not be sent what is meant for this machine."""

NOT_FOR_LOOPBACK: dict[str, None] = {f"all://{host}": None for host in ("127.0.0.1", "localhost", "[::1]")}
"""For an HTTP client's `mounts`."""
