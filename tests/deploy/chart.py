"""The Helm chart, rendered by the real Helm with no cluster."""

import subprocess
from functools import cache
from pathlib import Path

import yaml

from pagehound import Settings
from pagehound.stack import conda

CHART = Path(__file__).parents[2] / "deploy" / "helm" / "pagehound"
EVERYTHING = f"--values={Path(__file__).with_name('everything.yaml')}"
OLDEST_KUBERNETES = "1.30.0"


def helm(*arguments):
    prefix = Settings().downloads / "conda" / "helm"
    program = conda.install(["kubernetes-helm"], prefix) / "helm"
    command = [program, *arguments, CHART, "--namespace=books", f"--kube-version={OLDEST_KUBERNETES}"]
    # So that a developer's own cluster and plug-ins play no part.
    return subprocess.run(command, env={"HOME": prefix}, capture_output=True, text=True)


@cache
def render(*options):
    done = helm("template", "qa", *options)
    assert done.returncode == 0, done.stderr
    return [manifest for manifest in yaml.safe_load_all(done.stdout) if manifest]


def of_kind(kind, *options):
    """By name, without the release's."""
    return {item["metadata"]["name"].removeprefix("qa-"): item for item in render(*options) if item["kind"] == kind}


def pods(*options):
    workloads = of_kind("Deployment", *options) | of_kind("StatefulSet", *options) | of_kind("Job", *options)
    return {name: workload["spec"]["template"] for name, workload in workloads.items()}


def container(pod):
    [only] = pod["spec"]["containers"]
    return only


def selects(selector, labels):
    return selector["matchLabels"].items() <= labels.items() and all(
        term["operator"] == "In" and labels.get(term["key"]) in term["values"]
        for term in selector.get("matchExpressions", [])
    )
