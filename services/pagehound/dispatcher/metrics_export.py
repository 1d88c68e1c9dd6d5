"""Sends the totals that Postgres keeps to an OTLP endpoint."""

from collections.abc import Iterator
from functools import partial

from opentelemetry.exporter.otlp.proto.http.metric_exporter import OTLPMetricExporter
from opentelemetry.metrics import CallbackOptions, Observation
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import PeriodicExportingMetricReader

from pagehound_core.jobs import metrics
from pagehound_core.servers.backend import Backend
from pagehound_core.servers.telemetry import resource

_SUFFIXES = {"gauge": [""], "counter": ["_total"], "histogram": ["_bucket", "_count", "_sum"]}


class MetricsExport:
    def __init__(self) -> None:
        self._samples: list[metrics.Sample] = []
        provider = MeterProvider([PeriodicExportingMetricReader(OTLPMetricExporter())], resource("dispatcher"))
        meter = provider.get_meter("pagehound")
        for name, (kind, description) in metrics.METRICS.items():
            # OpenTelemetry cannot observe a histogram, so its series go as gauges under Prometheus's names.
            for suffix in _SUFFIXES[kind]:
                observe = [partial(self._observe, name, suffix)]
                if kind == "counter":
                    meter.create_observable_counter(name + suffix, observe, description=description)
                else:
                    meter.create_observable_gauge(name + suffix, observe, description=description)

    async def refresh(self, backend: Backend) -> None:
        async with backend.database.system() as queries:
            self._samples = await metrics.read(queries)

    def _observe(self, name: str, suffix: str, _options: CallbackOptions) -> Iterator[Observation]:
        for sample in self._samples:
            if (sample.metric, sample.suffix) == (name, suffix):
                yield Observation(sample.value, sample.labels)
