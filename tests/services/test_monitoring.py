"""The dashboard, the alert rules and KEDA's triggers, against what the running services report."""

import itertools
import json
import re

import httpx2
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.deploy.chart import CHART, of_kind
from tests.deploy.prometheus import running_prometheus
from tests.services.conftest import NOTE
from tests.support.deployment import eventually
from tests.support.pdfs import write_pdf
from tests.support.receiver import Receiver
from tests.support.scripted_model import decides, fails, keeps, reports

ALERTS = CHART / "files" / "alerts.yaml"
RULES = yaml.safe_load(ALERTS.read_text())["groups"][0]["rules"]
DASHBOARD = json.loads((CHART / "files" / "dashboard.json").read_text())
TARGETS = [target for panel in DASHBOARD["panels"] for target in panel["targets"]]


@pytest.fixture(scope="module")
def samples(deployment, shared_model, tmp_path_factory):
    """A counter has no series before its first event, so this brings about each kind of event."""

    def scrape():
        families = text_string_to_metric_families(httpx2.get(f"{deployment.url}/metrics").text)
        return [sample for family in families for sample in family.samples]

    shared_model.script(
        explorer=[fails(503, "Busy."), reports((1, NOTE)), fails(400, "Refused.")],
        refiner=[keeps("e1")],
        reflector=[decides("answer", "84", "e1")],
    )
    with deployment.new_tenant() as api, Receiver() as receiver:
        receiver.replies["/down"] = 500
        # Not through the API, which would have to be restarted to allow it.
        deployment.sql(
            """INSERT INTO webhooks (tenant_id, url, events, secret)
               SELECT tenant_id, unnest(%s::text[]), '{document.ready}', 'whsec_c2VjcmV0'
               FROM tenants WHERE name = %s""",
            [f"{receiver.url}/up", f"{receiver.url}/down"],
            api.tenant,
        )
        try:
            note = api.add(write_pdf(tmp_path_factory.mktemp("monitoring") / "note.pdf", [NOTE]))
            assert api.add(b"%PDF-1.7 and no more")["state"] == "failed"
            assert [api.ask("How wide is it?", note)["state"] for _ in range(2)] == ["done", "failed"]
            eventually(lambda: {"delivered", "retried"} <= {sample.labels.get("outcome") for sample in scrape()})
        finally:
            deployment.sql("DELETE FROM webhooks")
    return scrape()


@pytest.fixture(scope="module")
def prometheus(request, tmp_path_factory):
    """Holds the real series for four deployments: of one replica and of two, and in trouble and well."""
    with running_prometheus(tmp_path_factory.mktemp("prometheus"), ALERTS) as server:
        # Only now, since Prometheus waits 5 s before its first scrape.
        samples, series = request.getfixturevalue("samples"), []
        for job, replica in [("one", "a"), ("two", "a"), ("two", "b")]:
            series += [(name, labels | {"job": job, "instance": replica}, value) for name, labels, value, *_ in samples]
        for job, replica in itertools.product(["pagehound-ill", "pagehound-well"], "ab"):
            target, in_trouble = {"job": job, "instance": replica}, job == "pagehound-ill"
            # One replica that is down is no trouble.
            series.append(("up", target, int(replica == "a" and not in_trouble)))
            for name, labels, *_ in samples:
                is_bad = labels.get("outcome") in ("failed", "retried") or "retries" in name or "_age_" in name
                series.append((name, labels | target, 60 * (is_bad == in_trouble)))
        server.feed(series)
        yield server


def test_each_panel_has_data_and_shows_the_same_for_one_replica_as_for_two(prometheus):
    for target in TARGETS:
        query = target["expr"].replace("$__rate_interval", "5m")
        one, two = (
            {str(labels): value for labels, value in prometheus.query(query.replace("$job", job))}
            for job in ("one", "two")
        )
        assert one, query
        assert one == pytest.approx(two), query


def test_each_alert_holds_once_for_a_deployment_in_trouble_and_not_for_a_healthy_one(prometheus):
    for rule in RULES:
        found = [labels for labels, _ in prometheus.query(rule["expr"]) if labels["job"].startswith("pagehound")]
        assert {labels["job"] for labels in found} == {"pagehound-ill"}, rule["alert"]
        assert not any("instance" in labels for labels in found), rule["alert"]


def test_every_metric_and_label_that_is_named_is_reported(samples):
    triggers = [trigger for scaler in of_kind("ScaledObject").values() for trigger in scaler["spec"]["triggers"]]
    uses = [
        *((rule["expr"], re.findall(r"\$labels\.(\w+)", str(rule["annotations"]))) for rule in RULES),
        *((target["expr"], re.findall(r"{{(\w+)}}", target["legendFormat"])) for target in TARGETS),
        *((trigger["metadata"]["valueLocation"], []) for trigger in triggers),
        (DASHBOARD["templating"]["list"][1]["query"], []),
    ]
    named = set()
    for query, shown in uses:
        groupings = [set(labels.split(", ")) for labels in re.findall(r"by \((.*?)\)", query)]
        assert all(set(shown) <= labels for labels in groupings), query
        for name, matchers in re.findall(r"(pagehound_\w+)(?:{(.*?)})?", query):
            # Prometheus adds `job` as it scrapes.
            wanted = dict(re.findall(r'(\w+)[!=~]+"(.*?)"', matchers)) | {"job": None}
            found = [sample.labels | {"job": None} for sample in samples if sample.name == name]
            assert any(wanted.items() <= labels.items() for labels in found), query
            assert set().union(*groupings) <= found[0].keys(), query
            named.add(name)
    assert named == {sample.name for sample in samples}
