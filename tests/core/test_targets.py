"""Pure functions only: no address here is looked up or connected to."""

from ipaddress import ip_address, ip_network

import pytest

from pagehound_core.errors import InputError
from pagehound_core.servers.settings import ServerSettings
from pagehound_core.servers.targets import check_url, may_connect

INTERNAL = {
    "private": "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 fc00::1 fd12::1 fec0::1",
    "loopback": "127.0.0.1 127.255.255.254 ::1",
    "link-local": "169.254.0.1 fe80::1 fe80::1%eth0",
    "metadata": "169.254.169.254 fd00:ec2::254 100.100.100.200 168.63.129.16 192.0.0.192",
    "carrier-grade NAT": "100.64.0.0 100.127.255.255",
    "unspecified": "0.0.0.0 0.1.2.3 ::",
    "multicast and reserved": "224.0.0.1 239.1.1.1 240.0.0.1 255.255.255.255 198.18.0.1 ff02::1 ff0e::1 2001:db8::1",
    "IPv4 inside IPv6": "::ffff:127.0.0.1 ::ffff:169.254.169.254 ::ffff:100.64.0.1 ::10.0.0.1 ::ffff:0:10.0.0.1",
    "NAT64": "64:ff9b::10.0.0.1 64:ff9b::169.254.169.254 64:ff9b:1::8.8.8.8",
    "6to4 and Teredo": "2002:7f00:1:: 2002:a9fe:a9fe::1 2001:0:808:808::f5ff:fffe 192.88.99.1",
}
PUBLIC = "8.8.8.8 172.32.0.0 100.128.0.0 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::8.8.8.8 2002:808:808::1"
SPELLINGS = """127.0.0.1 127.0.0.1. 2130706433 017700000001 0x7f000001 0x7f.1 0177.1 127.1 0 2852039166 [::1]
[::ffff:7f00:1] [fe80::1%25eth0] localhost LOCALHOST. app.localhost"""


def passing(addresses, *allowed):
    networks = [ip_network(network) for network in allowed]
    return [address for address in addresses.split() if may_connect(ip_address(address), networks)]


def refusal(url, *allowed):
    try:
        check_url(url, [ip_network(network) for network in allowed])
    except InputError as error:
        return error.code
    return None


@pytest.mark.parametrize("kind", INTERNAL)
def test_internal_addresses_are_refused(kind):
    assert passing(INTERNAL[kind]) == []


def test_public_addresses_pass():
    assert passing(PUBLIC) == PUBLIC.split()


def test_the_operator_opens_only_the_networks_that_are_listed():
    addresses = "10.1.2.3 ::ffff:10.1.2.3 fd12::1 10.2.0.1 64:ff9b::10.1.2.3 fd13::1 127.0.0.1"
    assert passing(addresses, "10.1.0.0/16", "fd12::/16") == ["10.1.2.3", "::ffff:10.1.2.3", "fd12::1"]


@pytest.mark.parametrize("host", SPELLINGS.split())
def test_an_internal_address_is_recognised_however_a_url_spells_it(host):
    assert refusal(f"http://{host}:8080/hook") == "address_not_allowed"


@pytest.mark.parametrize(
    "url",
    [
        *[
            "example.com/hook",
            "ftp://example.com",
            "file:///hook",
            "https://",
            "https://me:secret@example.com",
            "http://[::1",
        ],
        *[
            "http://example.com:0",
            "http://example.com:65536",
            "http://example.com:x",
            "http://a..b",
            "http://0177.0.0.1",
        ],
        *["", "http://a b/", "http://example.com/\r\nx: y", "http://example.com/\x00", "http://example.com/\ud800"],
        f"http://{'a' * 64}.com",
    ],
)
def test_a_url_that_cannot_work_is_refused(url):
    assert refusal(url) == "invalid_url"


def test_ordinary_urls_pass():
    urls = "https://example.com/a?b=c HTTP://Example.com.:8080 https://bücher.example http://my_app http://8.8.8.8"
    assert [refusal(url) for url in urls.split()] == [None] * 5
    assert refusal("http://localhost:9000", "127.0.0.0/8") is None


def test_the_setting_is_a_list_of_networks_and_empty_by_default(monkeypatch):
    for name in ("DATABASE_URL", "BROKER_URL", "S3_URL", "S3_ACCESS_KEY", "S3_SECRET_KEY"):
        monkeypatch.setenv(f"PAGEHOUND_{name}", "http://unused.invalid")
    assert ServerSettings.load().webhook_networks == ()
    monkeypatch.setenv("PAGEHOUND_WEBHOOK_NETWORKS", "10.1.0.0/16, fd12::/16,10.9.9.9")
    assert list(map(str, ServerSettings.load().webhook_networks)) == ["10.1.0.0/16", "fd12::/16", "10.9.9.9/32"]
    monkeypatch.setenv("PAGEHOUND_WEBHOOK_NETWORKS", "intranet")
    with pytest.raises(InputError, match=r"PAGEHOUND_WEBHOOK_NETWORKS: .*'intranet' does not appear to be"):
        ServerSettings.load()
