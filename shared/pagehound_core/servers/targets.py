"""Where a tenant may make the services send a request. Nothing here touches the network."""

import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

import httpx2

from pagehound_core.errors import InputError

Address = IPv4Address | IPv6Address
Networks = Sequence[IPv4Network | IPv6Network]

NOT_PUBLIC = "The host's address is not public, and the operator has not listed it in PAGEHOUND_WEBHOOK_NETWORKS."

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Some releases of Python call these global. The first two hold Azure's and Oracle's metadata services.
_ALSO_INTERNAL = [ip_network(text) for text in ("168.63.129.16/32", "192.0.0.0/24", "192.88.99.0/24", "3fff::/20")]
_LOCALHOST: list[Address] = [IPv4Address("127.0.0.1"), IPv6Address("::1")]
_HOST_NAME = re.compile(r"(?=.{1,254}$)([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?")


def may_connect(address: Address, allowed: Networks) -> bool:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return any(address in network for network in allowed) or _is_public(address)


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        # A gateway passes these on to the IPv4 address inside.
        if address in _NAT64:
            return _is_public(IPv4Address(address.packed[-4:]))
        if address.sixtofour:
            return _is_public(address.sixtofour)
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in inner for inner in _ALSO_INTERNAL)


def check_url(text: str, allowed: Networks) -> None:
    """Refuses what can never work. What a name resolves to can change, so that is checked at each connection."""
    try:
        url = httpx2.URL(text)
    except (httpx2.InvalidURL, UnicodeError):
        raise InputError("invalid_url", "The URL is not well formed.") from None
    host = url.raw_host.decode()
    if url.scheme not in ("http", "https"):
        raise InputError("invalid_url", "The URL must begin with https:// or http://.")
    if url.userinfo:
        raise InputError("invalid_url", "The URL may not hold a user name or a password: verify the signature instead.")
    if url.port is not None and not 0 < url.port < 65536:
        raise InputError("invalid_url", "The URL's port must be from 1 to 65535.")
    if addresses := _spelled_out(host):
        if not any(may_connect(address, allowed) for address in addresses):
            raise InputError("address_not_allowed", NOT_PUBLIC)
    elif not _HOST_NAME.fullmatch(host):
        raise InputError("invalid_url", "The URL must have a host name or an address.")


def _spelled_out(host: str) -> list[Address]:
    """The addresses that a host stands for without a look-up."""
    host = host.removesuffix(".")
    if host.rpartition(".")[2] == "localhost":
        return _LOCALHOST
    with suppress(ValueError):
        return [ip_address(host)]
    # Resolvers also take decimal, octal, hexadecimal and shortened forms.
    with suppress(OSError):
        return [IPv4Address(socket.inet_aton(host))]
    return []
