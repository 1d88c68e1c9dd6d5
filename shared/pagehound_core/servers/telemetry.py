"""Sets up a service's traces and logs. Nothing is exported unless an OTLP endpoint is configured."""

import hashlib
import json
import logging
import os
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from importlib.metadata import version

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from pagehound_core.tracing import tracer

_next_span_id: ContextVar[int | None] = ContextVar("next_span_id", default=None)
_propagator = TraceContextTextMapPropagator()


def exports(signal: str) -> bool:
    return bool(
        os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT") or os.environ.get(f"OTEL_EXPORTER_OTLP_{signal}_ENDPOINT")
    )


def resource(role: str) -> Resource:
    return Resource.create({"service.name": f"pagehound-{role}", "service.version": version("pagehound")})


def start_telemetry(role: str) -> TracerProvider:
    provider = TracerProvider(resource=resource(role), id_generator=_Ids())
    if exports("TRACES"):
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter

        provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines(role))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for ours in ("pagehound", "pagehound_core"):
        logging.getLogger(ours).setLevel(logging.INFO)
    # It logs a dozen lines for each failed connection, which the callers report in one.
    logging.getLogger("pika").setLevel(logging.CRITICAL)
    return provider


def current_traceparent() -> str | None:
    carrier: dict[str, str] = {}
    _propagator.inject(carrier)
    return carrier.get("traceparent")


def context_of(traceparent: str | None) -> Context:
    return _propagator.extract({"traceparent": traceparent or ""}, Context())


def round_traceparent(question_traceparent: str | None, round_number: int) -> str | None:
    """A round spans several processes, so each derives its span's id, and the last one emits the span."""
    if not question_traceparent:
        return None
    format_version, trace_id, span_id, flags = question_traceparent.split("-")
    round_id = hashlib.sha256(f"{span_id} {round_number}".encode()).hexdigest()[:16]
    return "-".join([format_version, trace_id, round_id, flags])


def emit_round_span(question_traceparent: str | None, round_number: int, started: datetime) -> None:
    if not (own := round_traceparent(question_traceparent, round_number)):
        return
    token = _next_span_id.set(int(own.split("-")[2], 16))
    try:
        tracer.start_span(
            f"round {round_number}",
            context_of(question_traceparent),
            attributes={"pagehound.round": round_number},
            start_time=int(started.timestamp() * 1e9),
        ).end()
    finally:
        _next_span_id.reset(token)


class _Ids(RandomIdGenerator):
    def generate_span_id(self) -> int:
        return _next_span_id.get() or super().generate_span_id()


class _JsonLines(logging.Formatter):
    def __init__(self, role: str) -> None:
        super().__init__()
        self._role = role

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "role": self._role,
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if (current := trace.get_current_span().get_span_context()).is_valid:
            line |= {"trace_id": f"{current.trace_id:032x}", "span_id": f"{current.span_id:016x}"}
        if record.exc_info and (error := record.exc_info[1]):
            # Without the exception's message, which may quote a document.
            line |= {"error": type(error).__name__, "stack": "".join(traceback.format_tb(error.__traceback__))}
        return json.dumps(line, default=str)
