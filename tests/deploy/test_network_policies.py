"""Works out from the rendered policies who may reach what. No packet is sent."""

from ipaddress import ip_address, ip_network

import pytest

from pagehound_core.roles import ROLES
from tests.deploy.chart import EVERYTHING, of_kind, pods, selects

READERS = set(ROLES) - {"dispatcher"}
VLLM = {"agents", "captions", "embedding", "visual"}


def matches(peer, other, options):
    """`other` is an address, `namespace/NAME`, or one of the release's pods."""
    if block := peer.get("ipBlock"):
        networks = [block["cidr"], *block.get("except", [])]
        return other[0].isdigit() and [net for net in networks if ip_address(other) in ip_network(net)] == networks[:1]
    if "namespaceSelector" in peer:
        return selects(peer["namespaceSelector"], {"kubernetes.io/metadata.name": other.partition("namespace/")[2]})
    return other in pods(*options) and selects(peer["podSelector"], pods(*options)[other]["metadata"]["labels"])


def allowed(direction, other, port, *options):
    """The pods that may call `other` (egress), or be called by it (ingress)."""
    options, found = (EVERYTHING, *options), set()
    policies = [policy["spec"] for policy in of_kind("NetworkPolicy", *options).values()]
    for name, pod in pods(*options).items():
        own = [policy for policy in policies if selects(policy["podSelector"], pod["metadata"]["labels"])]
        assert any(direction.title() in policy["policyTypes"] for policy in own), f"nothing confines {name}"
        for rule in (rule for policy in own for rule in policy.get(direction, [])):
            peers = rule.get("to" if direction == "egress" else "from")
            on_port = not rule.get("ports") or any(entry.get("port", port) == port for entry in rule["ports"])
            if on_port and (not peers or any(matches(peer, other, options) for peer in peers)):
                found.add(name)
    return found


@pytest.mark.parametrize(
    ("target", "port", "callers"),
    [
        ("namespace/kube-system", 53, {*ROLES, *VLLM, "mineru", "migrate"}),
        ("10.9.0.5", 5432, {*ROLES, *VLLM, "migrate"}),
        ("10.9.0.5", 443, set()),
        ("169.254.1.1", 80, set()),
        ("203.0.113.7", 443, {*ROLES, *VLLM}),
        ("203.0.113.7", 8443, {"dispatcher"}),
        ("2001:db8::7", 8443, {"dispatcher"}),
        ("10.1.0.5", 8080, {"dispatcher"}),
        ("agents", 8000, READERS),
        ("mineru", 8000, READERS),
        ("api", 8470, set()),
    ],
)
def test_who_may_call_out(target, port, callers):
    assert allowed("egress", target, port) == callers


@pytest.mark.parametrize(
    ("caller", "port", "targets"),
    [
        ("namespace/keda", 8470, {"api"}),
        ("namespace/monitoring", 8470, {"api"}),
        ("namespace/traefik", 8470, {"api"}),
        ("namespace/default", 8470, set()),
        ("namespace/traefik", 8000, set()),
        ("explorer", 8000, {*VLLM, "mineru"}),
        ("dispatcher", 8000, set()),
        ("explorer", 8471, set()),
    ],
)
def test_who_may_be_called(caller, port, targets):
    assert allowed("ingress", caller, port) == targets


def test_without_downloads_and_webhooks_nothing_reaches_the_internet():
    closed = "--set=networkPolicy.downloads=false,settings.PAGEHOUND_WEBHOOKS_PER_TENANT=0"
    assert allowed("egress", "203.0.113.7", 443, closed) == set()


def test_having_no_clients_does_not_admit_everyone():
    none = ("--set=autoscaling.enabled=false,ingress.enabled=false", "--set-json=networkPolicy.clients=[]")
    assert allowed("ingress", "namespace/default", 8470, *none) == set()
