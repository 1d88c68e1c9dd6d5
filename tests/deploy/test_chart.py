"""The chart as far as it can be checked without a cluster. See docs/kubernetes.md for what that leaves out."""

import os
from unittest import mock
from urllib.parse import urlsplit

import kubernetes_validate
import loky
import pytest
import yaml
from fastapi.routing import iter_route_contexts

from pagehound.api.app import create_app
from pagehound.api.changes import Changes
from pagehound.worker import runner
from pagehound_core.roles import ROLES, WORKER_ROLES
from pagehound_core.servers.settings import AdminSettings, ServerSettings
from tests.deploy.chart import CHART, EVERYTHING, OLDEST_KUBERNETES, container, helm, of_kind, pods, render, selects

MODELS = {"agents", "captions", "embedding", "visual", "mineru"}
WITHOUT_SCHEMA = {"ScaledObject", "ServiceMonitor", "PrometheusRule"}
OWNER_URL = "postgresql://owner:secret@postgres.invalid/pagehound"
SECRETS = {
    "pagehound": {
        "PAGEHOUND_DATABASE_URL": "postgresql://app:secret@postgres.invalid/pagehound",
        "PAGEHOUND_BROKER_URL": "amqp://app:secret@rabbitmq.invalid/pagehound",
        "PAGEHOUND_S3_URL": "https://s3.invalid",
        "PAGEHOUND_S3_ACCESS_KEY": "access",
        "PAGEHOUND_S3_SECRET_KEY": "secret",
        # An operator's mistake, which must not reach a role.
        "PAGEHOUND_DATABASE_ADMIN_URL": OWNER_URL,
    },
    "pagehound-owner": {"PAGEHOUND_DATABASE_ADMIN_URL": OWNER_URL},
}
both_set_ups = pytest.mark.parametrize("options", [(), (EVERYTHING,)], ids=["defaults", "everything"])


def environment(pod):
    """As the kubelet makes it."""
    variables = {}
    for source in container(pod).get("envFrom", []):
        variables |= SECRETS[source["secretRef"]["name"]]
    for entry in container(pod)["env"]:
        if "value" in entry:
            variables[entry["name"]] = entry["value"]
        elif not (secret := entry["valueFrom"]["secretKeyRef"]).get("optional"):
            variables[entry["name"]] = SECRETS[secret["name"]][secret["key"]]
    return variables


def loaded(pod, kind=ServerSettings):
    with mock.patch.dict(os.environ, environment(pod), clear=True):
        return kind.load()


@both_set_ups
def test_it_lints_and_fits_the_schemas_of_kubernetes(options):
    linted = helm("lint", "--strict", *options)
    assert linted.returncode == 0, linted.stdout
    for manifest in render(*options):
        if manifest["kind"] not in WITHOUT_SCHEMA:
            kubernetes_validate.validate(manifest, OLDEST_KUBERNETES, strict=True)
    assert len({(item["kind"], item["metadata"]["name"]) for item in render(*options)}) == len(render(*options))
    assert set(pods(*options)) == {*ROLES, "migrate", *(MODELS if options else ())}


@pytest.mark.parametrize(
    ("value", "complaint"),
    [
        ("roles.explorer.replicas=0", "replicas"),
        ("roles.explorer.replicas=5", "above maxReplicas"),
        ("roles.explorer.slot=4", "slot"),
        ("roles.explorers.slots=4", "explorers"),
        ("settings.PAGEHOUND_DATABASE_ADMIN_URL=x", "PAGEHOUND_DATABASE_ADMIN_URL"),
        ("settings.PAGEHOUND_WEBHOOK_NETWORKS=10.1.2.3", "PAGEHOUND_WEBHOOK_NETWORKS"),
        ("ingress.enabled=true,ingress.host=qa.example.com", "ingress.controllerNamespace"),
        ("ingress.enabled=true,ingress.controllerNamespace=traefik", "ingress.host"),
    ],
)
def test_a_wrong_value_is_refused_by_name(value, complaint):
    done = helm("template", "qa", f"--set={value}")
    assert done.returncode == 1
    assert complaint in done.stderr


@both_set_ups
def test_each_role_loads_its_settings_and_only_the_migration_is_the_owner(options):
    rendered = pods(*options)
    known = {f"PAGEHOUND_{name.upper()}" for name in AdminSettings.model_fields}
    for role in ROLES:
        settings, main = loaded(rendered[role]), container(rendered[role])
        assert {name for name in environment(rendered[role]) if name.startswith("PAGEHOUND_")} <= known
        assert main["args"] == ["serve", role]
        assert main["ports"][0]["containerPort"] == (settings.port if role == "api" else settings.health_port)
        assert (settings.host, settings.uses_model()) == ("0.0.0.0", bool(options))
        [writable] = main["volumeMounts"]
        assert str(settings.home.parent) == str(settings.downloads.parent) == writable["mountPath"]
    assert [name for name, pod in rendered.items() if OWNER_URL in environment(pod).values()] == ["migrate"]
    assert loaded(rendered["migrate"], AdminSettings).database_admin_url.get_secret_value() == OWNER_URL


def test_values_arrive_as_they_were_written():
    explorer, dispatcher = (loaded(pods(EVERYTHING)[role]) for role in ("explorer", "dispatcher"))
    assert (explorer.max_pages, explorer.model_extra_body) == (2_000_000, '{"temperature":0.7}')
    assert explorer.trace_url == "https://traces.example.com/trace/{trace_id}"
    assert (explorer.keep_audit_days, dispatcher.keep_audit_days) == (None, 90)
    assert pods(EVERYTHING)["explorer"]["spec"]["nodeSelector"] == {"pool": "workers"}


def test_every_pod_is_confined_probed_and_budgeted():
    budgets = [budget["spec"] for budget in of_kind("PodDisruptionBudget", EVERYTHING).values()]
    for name, pod in pods(EVERYTHING).items():
        spec, main = pod["spec"], container(pod)
        assert (spec["enableServiceLinks"], spec["automountServiceAccountToken"]) == (False, False), name
        assert spec["securityContext"]["runAsUser"] > 0, name
        assert main["securityContext"]["readOnlyRootFilesystem"], name
        assert environment(pod)["DO_NOT_TRACK"] == "1", name
        covering = [item["maxUnavailable"] for item in budgets if selects(item["selector"], pod["metadata"]["labels"])]
        assert covering == ([] if name == "migrate" else [1]), name
        assert name == "migrate" or {"startupProbe", "livenessProbe"} <= set(main), name


def test_the_migration_needs_nothing_that_is_installed_after_it():
    job, policy = of_kind("Job")["migrate"], of_kind("NetworkPolicy")["migrate"]
    for hook in (job, policy):
        assert hook["metadata"]["annotations"]["helm.sh/hook"] == "pre-install,pre-upgrade"
    assert int(policy["metadata"]["annotations"]["helm.sh/hook-weight"]) < 0
    assert "configMap" not in str(job)
    assert "serviceAccountName" not in str(job)


@pytest.mark.parametrize(
    ("options", "slots"), [((), [2, 4, 2, 4, 4, 4]), ((EVERYTHING,), [2, 4, 2, 48, 32, 32])], ids=["built-in", "model"]
)
def test_workers_scale_to_a_slot_for_each_step_and_have_time_to_drain(options, slots):
    scalers, deployments = of_kind("ScaledObject", *options), of_kind("Deployment", *options)
    assert set(scalers) == set(WORKER_ROLES)
    for role, expected in zip(WORKER_ROLES, slots, strict=True):
        scaler, pod = scalers[role]["spec"], pods(*options)[role]
        assert scaler["scaleTargetRef"]["name"] == deployments[role]["metadata"]["name"]
        assert "replicas" not in deployments[role]["spec"]
        assert scaler["minReplicaCount"] >= 1
        modifiers = scaler["advanced"]["scalingModifiers"]
        assert int(modifiers["target"]) == loaded(pod).concurrency == expected
        sources = {trigger["name"]: trigger["metadata"] for trigger in scaler["triggers"]}
        assert [
            (sources[name]["url"], sources[name]["valueLocation"]) for name in modifiers["formula"].split(" + ")
        ] == [
            ("http://qa-api.books.svc:8470/metrics", f'{metric}{{role="{role}"}}')
            for metric in ("pagehound_queue_depth", "pagehound_steps_running")
        ]
        assert pod["spec"]["terminationGracePeriodSeconds"] > runner._STEP_SECONDS


def test_without_keda_replicas_are_fixed():
    options = (EVERYTHING, "--set=autoscaling.enabled=false")
    assert of_kind("ScaledObject", *options) == {}
    assert of_kind("Deployment", *options)["explorer"]["spec"]["replicas"] == 2


def test_model_servers_take_gpus_and_the_roles_find_them():
    rendered, services = pods(EVERYTHING), of_kind("Service", EVERYTHING)
    settings = loaded(rendered["ingestion"])
    for name, url, model, gpus in [
        ("agents", settings.model_url, settings.model, 1),
        ("captions", settings.captioning_model_url, settings.captioning_model, 4),
        ("embedding", settings.embedding_url, settings.embedding_model, 1),
        ("visual", settings.visual_url, settings.visual_model, 1),
        ("mineru", settings.layout_url, "api-server", 1),
    ]:
        pod, service = rendered[name], services[name]
        assert urlsplit(str(url)).netloc == f"{service['metadata']['name']}:{service['spec']['ports'][0]['port']}"
        assert service["spec"]["selector"] == pod["metadata"]["labels"]
        assert container(pod)["args"][0] == model
        assert container(pod)["resources"]["limits"] == {"nvidia.com/gpu": gpus}
        assert pod["spec"]["tolerations"][0]["key"] == "nvidia.com/gpu"
        assert bool(pod["spec"]["nodeSelector"]) == (name == "captions")
        assert environment(pod)["VLLM_NO_USAGE_STATS"] == "1"
        assert not any(variable.startswith("PAGEHOUND_") for variable in environment(pod))


def test_model_servers_start_as_they_do_in_compose():
    def common(arguments):
        """Compose's servers share GPUs, and these do not."""
        return {item for item in arguments if "gpu-memory" not in item and item != "--tensor-parallel-size=1"}

    compose = yaml.safe_load((CHART.parents[1] / "compose.gpu.yml").read_text())["services"]
    for name in MODELS:
        theirs, ours = compose.get(name) or compose[f"vllm-{name}"], container(pods(EVERYTHING)[name])
        assert common(ours["args"]) == common(theirs["command"])
        assert name == "mineru" or ours["image"] == theirs["image"]


def test_the_ingress_has_every_route_but_the_metrics_and_probes():
    [rule] = of_kind("Ingress", EVERYTHING)["api"]["spec"]["rules"]

    def is_exposed(path):
        return any(
            f"{path}/".startswith(entry["path"].rstrip("/") + "/")
            if entry["pathType"] == "Prefix"
            else path == entry["path"]
            for entry in rule["http"]["paths"]
        )

    routes = iter_route_contexts(create_app(loaded(pods()["api"]), Changes()).routes)
    assert {route.path for route in routes if not is_exposed(route.path)} == {"/metrics", "/healthz", "/readyz"}
    assert of_kind("Ingress") == {}


def test_ingestion_has_a_parser_for_each_slot_and_not_for_each_core_of_its_node():
    with mock.patch.dict(os.environ, environment(pods("--set=roles.ingestion.slots=1")["ingestion"])):
        assert loky.cpu_count() == 1
