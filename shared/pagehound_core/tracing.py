"""Spans. They hold ids, counts and error codes, and never the text of a document, a question or a reply."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.util.types import AttributeValue

tracer = trace.get_tracer("pagehound")


@contextmanager
def span(
    name: str,
    attributes: Mapping[str, AttributeValue],
    *,
    kind: trace.SpanKind = trace.SpanKind.INTERNAL,
    parent: Context | None = None,
) -> Iterator[trace.Span]:
    with tracer.start_as_current_span(
        name, parent, kind, attributes, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield current
        except Exception as error:
            mark_failed(current, error)
            raise


def mark_failed(failed: trace.Span, error: Exception) -> None:
    """An exception's message may quote the document, so only its kind is recorded."""
    failed.set_status(trace.StatusCode.ERROR)
    failed.set_attribute("error.type", str(getattr(error, "code", None) or type(error).__name__))
