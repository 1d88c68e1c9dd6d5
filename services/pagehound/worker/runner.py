"""Claims a step, keeps its lease alive while it runs, and commits it exactly once."""

import asyncio
import logging
import random
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING

from opentelemetry.trace import SpanKind

from pagehound.worker import document_steps
from pagehound.worker.handlers import Handler, Work
from pagehound_core.errors import LimitError, ModelUnavailableError, PagehoundError
from pagehound_core.jobs import metrics, questions, steps
from pagehound_core.jobs.records import Failure
from pagehound_core.jobs.steps import LeaseLostError, Step
from pagehound_core.journal import cache_salt
from pagehound_core.servers.backend import OUTAGES, Backend, repeat
from pagehound_core.servers.broker import queue_name
from pagehound_core.servers.database import Transaction
from pagehound_core.servers.telemetry import context_of
from pagehound_core.tracing import mark_failed, span

if TYPE_CHECKING:
    from pagehound_core.llm.models import Endpoints

# Far below the broker's consumer time-out. A step that is stopped keeps its journalled replies.
_STEP_SECONDS = 300
_RENEW_SECONDS = 1
_MOST_FAILURES = 3
_MOST_LOST_LEASES = 6
_LONGEST_WAIT = 20
_LONGEST_WAIT_FOR_TOKENS = 600
# About five minutes in all.
_DOCUMENT_WAITS = 24

log = logging.getLogger(__name__)


class Runner:
    def __init__(self, backend: Backend, handlers: Mapping[str, Handler], endpoints: "Endpoints | None") -> None:
        self._backend = backend
        self._handlers = handlers
        self._endpoints = endpoints
        self._running: dict[Step, asyncio.Task[None]] = {}
        self._step_times: list[metrics.Sample] = []

    async def take(self, step_id: int) -> None:
        """Never raises: whatever it leaves undone, the dispatcher finds in the table."""
        try:
            async with self._backend.database.system() as queries:
                claim = await steps.claim(queries, step_id, self._backend.settings.lease_seconds)
        except OUTAGES as error:
            log.warning("Step %s could not be claimed (%s).", step_id, type(error).__name__)
            return
        if claim is None:
            return
        step = claim.step
        self._backend.publish(claim.released)
        work = Work(step, self._backend, self._endpoints, claim.last_version)
        self._running[step] = task = asyncio.create_task(self._run(work))
        await asyncio.wait([task])
        self._running.pop(step, None)

    async def renew_leases(self) -> None:
        """For ever. Stopping a step whose lease is gone is also how a cancellation reaches it."""
        await repeat("renew_leases", _RENEW_SECONDS, self._renew)

    async def record_step_times(self) -> None:
        """Apart from the steps' commits, which they would slow. A crash loses a second of them."""
        if samples := self._step_times:
            self._step_times = []
            async with self._backend.database.system() as queries:
                await metrics.record(queries, samples)

    async def _renew(self) -> None:
        if not (running := dict(self._running)):
            return
        async with self._backend.database.system() as queries:
            held = await steps.renew(queries, list(running), self._backend.settings.lease_seconds)
        for step, task in running.items():
            if step.lease not in held and step in self._running:
                task.cancel()

    async def _run(self, work: Work) -> None:
        step = work.step
        attributes = {
            "messaging.system": "rabbitmq",
            "messaging.destination.name": queue_name(step.role),
            "pagehound.role": step.role,
            "pagehound.job": str(step.job_id),
        }
        with span(
            f"{step.role} {step.name}", attributes, kind=SpanKind.CONSUMER, parent=context_of(step.traceparent)
        ) as own:
            try:
                await self._attempt(work)
            except LeaseLostError:
                log.info("The step was cancelled or handed on.", extra=_fields(step))
            except Exception as error:  # noqa: BLE001 - a job must end with its cause, whatever that is
                mark_failed(own, error)
                await self._recover(step, error)

    async def _attempt(self, work: Work) -> None:
        step = work.step
        if step.lost_leases >= _MOST_LOST_LEASES:
            raise PagehoundError(
                "worker_lost", f"The {step.role} died {step.lost_leases} times on this job. It may need more memory."
            )
        cache_salt.set(step.tenant_id.hex)
        started = time.monotonic()
        log.info("Step begun.", extra=_fields(step, waited=round(step.waited.total_seconds(), 3)))
        async with asyncio.timeout(_STEP_SECONDS):
            commit = await self._handlers[step.name](work)

        async def finish(transaction: Transaction) -> None:
            samples = await commit(transaction)
            await steps.wake_continuation(transaction, step)
            await metrics.record(transaction, samples)
            # From here a missing lease means success, and the successor must still be published.
            self._running.pop(step, None)

        await work.with_lease(finish, finish=True)
        seconds = time.monotonic() - started
        self._step_times += metrics.step_time(step.role, step.name, seconds)
        log.info("Step done.", extra=_fields(step, seconds=round(seconds, 3)))

    async def _recover(self, step: Step, error: Exception) -> None:
        waits, failure = _is_worth_waiting(step, error), _failure(step, error)
        unexpected = not waits and not isinstance(error, PagehoundError)
        level = logging.ERROR if unexpected else logging.WARNING
        log.log(level, "Step failed.", exc_info=unexpected and error, extra=_fields(step, code=failure.code))

        async def put_off_or_fail(transaction: Transaction) -> None:
            if waits or (unexpected and step.failures + 1 < _MOST_FAILURES):
                pause = min(2.0 ** min(step.waits + step.failures, 10), _LONGEST_WAIT) * random.uniform(0.5, 1)
                if isinstance(error, LimitError):
                    # Not until midnight, since the operator may raise the limit sooner.
                    pause = min(error.retry_after, pause * (1 + step.waits), _LONGEST_WAIT_FOR_TOKENS)
                await steps.delay(transaction, step, pause, failed=not waits)
                if waits and step.question_id:
                    await questions.report_wait(transaction, step.question_id, step.name, failure.message)
                samples = [metrics.count("pagehound_step_retries", role=step.role, cause=failure.code)]
            elif step.question_id:
                samples = await questions.end(transaction, [step.question_id], "failed", failure=failure)
            else:
                samples = await document_steps.give_up(transaction, step, failure)
            await metrics.record(transaction, samples)
            self._running.pop(step, None)

        try:
            await Work(step, self._backend, self._endpoints).with_lease(put_off_or_fail)
        except (LeaseLostError, *OUTAGES):
            log.info("The step is left to the dispatcher.", extra=_fields(step))


def _is_worth_waiting(step: Step, error: Exception) -> bool:
    """A question's deadline ends its waiting. A document has none, so it waits only so long for a model."""
    if isinstance(error, (*OUTAGES, LimitError)):
        return True
    return isinstance(error, ModelUnavailableError | TimeoutError) and bool(
        step.question_id or step.waits < (_DOCUMENT_WAITS if isinstance(error, ModelUnavailableError) else 2)
    )


def _failure(step: Step, error: Exception) -> Failure:
    if isinstance(error, PagehoundError):
        return Failure(code=error.code, message=error.sentence)
    if isinstance(error, TimeoutError):
        return Failure(code="step_timeout", message=f"The {step.role} needed over {_STEP_SECONDS} s for one step.")
    if isinstance(error, OUTAGES):
        return Failure(code="store_unavailable", message="Postgres is failing.")
    advice = "Retry it; if it fails again, give your operator its trace_id."
    return Failure(code="internal_error", message=f"The {step.role} failed with {type(error).__name__}. {advice}")


def _fields(step: Step, **more: object) -> dict[str, object]:
    return {"fields": {"job": step.job_id, "step": step.name, "position": step.position, **more}}
