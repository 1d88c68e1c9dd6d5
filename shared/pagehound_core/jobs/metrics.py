"""Metrics are kept in Postgres, so they cover every replica and outlast restarts."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from psycopg.types.json import Jsonb

from pagehound_core.roles import WORKER_ROLES
from pagehound_core.servers.database import Queries


class Metric(NamedTuple):
    kind: Literal["gauge", "counter", "histogram"]
    description: str


METRICS = {
    "pagehound_queue_depth": Metric("gauge", "Steps that could run but have no worker yet."),
    "pagehound_queue_age_seconds": Metric("gauge", "How long the oldest such step has waited."),
    "pagehound_steps_running": Metric("gauge", "Steps that a worker holds."),
    "pagehound_step_seconds": Metric("histogram", "Time from claiming a step to committing it."),
    "pagehound_step_retries": Metric("counter", "Steps put off after a failure or an outage."),
    "pagehound_model_calls": Metric("counter", "Model calls in committed steps."),
    "pagehound_model_tokens": Metric("counter", "Their input and output tokens."),
    "pagehound_questions": Metric("counter", "Questions that ended, by outcome."),
    "pagehound_documents": Metric("counter", "Readings of a document that ended, by outcome."),
    "pagehound_webhook_attempts": Metric("counter", "Attempts to deliver an event to a webhook, by outcome."),
}
_BUCKETS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, float("inf"))


@dataclass(frozen=True)
class Sample:
    metric: str
    suffix: str
    labels: dict[str, str]
    value: float


async def record(queries: Queries, samples: list[Sample]) -> None:
    """Call it once in a transaction, and last, since it locks rows that other jobs need."""
    additions = [{"name": sample.metric, "labels": sample.labels, "value": sample.value} for sample in samples]
    if additions:
        await queries.run("SELECT add_to_totals(%(additions)s)", additions=Jsonb(additions))


def count(metric: str, value: float = 1, **labels: str) -> Sample:
    return Sample(metric, "_total", labels, value)


def step_time(role: str, step: str, seconds: float) -> list[Sample]:
    bucket = next(bound for bound in _BUCKETS if seconds <= bound)
    labels = {"role": role, "step": step}
    return [
        Sample("pagehound_step_seconds", "_bucket", labels | {"le": str(bucket)}, 1),
        Sample("pagehound_step_seconds", "_sum", labels, seconds),
    ]


async def read(queries: Queries) -> list[Sample]:
    backlog = {row["role"]: row for row in await queries.all("SELECT * FROM read_backlog()")}
    columns = {
        "pagehound_queue_depth": "depth",
        "pagehound_queue_age_seconds": "age",
        "pagehound_steps_running": "running",
    }
    samples = [
        Sample(metric, "", {"role": role}, backlog.get(role, {}).get(column, 0))
        for metric, column in columns.items()
        for role in WORKER_ROLES
    ]
    totals = await queries.all("SELECT * FROM read_totals() ORDER BY name, labels")
    for row in totals:
        name, labels = row["name"], row["labels"]
        if METRICS[name].kind == "counter":
            samples.append(Sample(name, "_total", labels, row["value"]))
        elif "le" not in labels:
            hits = {
                float(other["labels"]["le"]): other["value"]
                for other in totals
                if other["name"] == name and other["labels"] == labels | {"le": other["labels"].get("le")}
            }
            for bound in _BUCKETS:
                within = sum(value for upper, value in hits.items() if upper <= bound)
                samples.append(Sample(name, "_bucket", labels | {"le": str(bound).replace("inf", "+Inf")}, within))
            samples += [Sample(name, "_count", labels, sum(hits.values())), Sample(name, "_sum", labels, row["value"])]
    return samples
