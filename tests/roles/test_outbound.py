"""Every connection here goes to a loopback port that the test holds."""

import socket
import ssl
import time
from datetime import UTC, datetime, timedelta
from ipaddress import ip_network

import httpx2
import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from pagehound.dispatcher import outbound
from tests.support.receiver import Receiver

LOOPBACK = [ip_network("127.0.0.1/32")]


@pytest.fixture
def receiver():
    with Receiver() as endpoint:
        yield endpoint


@pytest.fixture
def lookups(monkeypatch):
    """Every name is loopback, and no name server is asked."""
    asked, real = [], socket.getaddrinfo

    def getaddrinfo(host, *arguments, **options):
        asked.append(host)
        return real("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return asked


async def outcome(url, allowed=LOOPBACK, seconds=10):
    try:
        return await outbound.post(url, {}, b"{}", allowed, seconds)
    except outbound.NoReplyError as error:
        return f"{error.code}: {error.message}"


@pytest.mark.parametrize("host", ["127.0.0.1", "2130706433", "hooks.test"])
async def test_loopback_is_not_even_connected_to_unless_it_is_allowed(receiver, lookups, host):
    url = f"http://{host}:{receiver.port}/"
    assert (await outcome(url, [])).startswith("address_not_allowed")
    assert await outcome(url) == 204
    assert receiver.connections == 1


async def test_a_name_is_resolved_once_and_stays_in_the_request(receiver, lookups):
    assert await outcome(f"http://hooks.test:{receiver.port}/in?a=b") == 204
    assert lookups == ["hooks.test"]
    [request] = receiver.requests
    assert (request.path, request.headers["host"], request.body) == ("/in?a=b", f"hooks.test:{receiver.port}", b"{}")


async def test_redirects_and_proxy_variables_lead_nowhere(receiver, monkeypatch):
    with Receiver() as other:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        receiver.replies["/"] = sends(f"HTTP/1.1 307 Elsewhere\r\nLocation: {other.url}\r\n\r\n".encode())
        assert await outcome(receiver.url) == 307
        assert other.connections == 0


def sends(first, endlessly=b"", pause=0):
    def reply(handler):
        handler.wfile.write(first)
        while endlessly:
            handler.wfile.write(endlessly)
            time.sleep(pause)

    return reply


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (sends(b"HTTP/1.1 200 OK\r\n\r\n", b"x" * 4096), 200),
        (sends(b"HTTP/1.1 200 OK\r\nX: ", b"x", 0.05), "timeout: There was no reply within 2 seconds."),
        (sends(b"HTTP/1.1 200 OK\r\nX: ", b"x" * 4096), "bad_reply: The reply's headers are longer than 64 KB."),
        (sends(b"", b"HTTP/1.1 102 Wait\r\n\r\n" * 99), "bad_reply: The reply's headers are longer than 64 KB."),
        (sends(b"a secret\r\n\r\n"), "bad_reply: The endpoint closed the connection, or its reply was not HTTP."),
        (sends(b""), "bad_reply: The endpoint closed the connection, or its reply was not HTTP."),
    ],
    ids=["endless body", "dripping", "endless header", "endless 1xx", "not HTTP", "nothing"],
)
async def test_a_reply_is_capped_in_time_and_size_and_never_quoted(receiver, reply, expected):
    receiver.replies["/"] = reply
    assert await outcome(receiver.url, seconds=2) == expected


async def test_a_closed_port_and_an_unknown_name_are_told_apart(monkeypatch):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        assert (await outcome(f"http://127.0.0.1:{held.getsockname()[1]}")).startswith("connection_failed")

    def unknown(*arguments, **options):
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert (await outcome("http://hooks.test")).startswith("unknown_host")


async def test_a_certificate_must_be_trusted_and_name_the_urls_host(tmp_path, monkeypatch, lookups):
    key, now = Ed25519PrivateKey.generate(), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=hooks.test")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("hooks.test")]), critical=False)
        .sign(key, None)
    )
    pem = tmp_path / "hooks.pem"
    pem.write_bytes(
        certificate.public_bytes(Encoding.PEM) + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    monkeypatch.setattr(outbound, "_tls", httpx2.create_ssl_context)
    with Receiver(tls) as receiver:
        url = f"https://hooks.test:{receiver.port}"
        assert await outcome(url) == "tls_failed: TLS failed: self-signed certificate."
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert await outcome(url) == 204
        assert "Hostname mismatch" in await outcome(url.replace("hooks", "other"))
        assert len(receiver.requests) == 1
