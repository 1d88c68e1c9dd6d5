"""The loop's steps, each read from the last version and committed as the next."""

from dataclasses import dataclass
from functools import partial
from typing import cast
from uuid import UUID

from pagehound import loop
from pagehound.worker.handlers import Commit, Handler, Work
from pagehound.worker.question_start import first_state
from pagehound_core.jobs import events, limits, metrics, questions, steps, sweeps, versions
from pagehound_core.jobs.catalogue import StoredCatalogue
from pagehound_core.jobs.metrics import Sample
from pagehound_core.jobs.records import QuestionProgress
from pagehound_core.jobs.versions import Version
from pagehound_core.journal import Reply, current_journal
from pagehound_core.servers.database import Transaction
from pagehound_core.servers.telemetry import round_traceparent
from pagehound_core.state import Exploration, QuestionState


async def start(work: Work) -> Commit:
    question = work.step.job_id

    async def commit(transaction: Transaction) -> list[Sample]:
        if resumed := await versions.latest(transaction, question):
            await _hand_on(transaction, work, resumed, opens_round=True)
        elif state := await first_state(transaction, work.step):
            first = Version(0, state, loop.FIRST_STEP)
            await versions.append(transaction, question, questions.START, first, ends_round=False)
            await _hand_on(transaction, work, first, opens_round=True)
        return []

    return commit


async def take_step(work: Work) -> Commit:
    step, backend = work.step, work.backend
    name = cast(loop.StepName, step.name)
    if work.last_version is None:
        raise steps.LeaseLostError
    last, catalogue = versions.version_of(work.last_version), None
    if work.endpoints:
        async with backend.database.of(step.tenant_id) as transaction:
            await limits.check_tokens(transaction)
    if name == loop.FIRST_STEP and last.state.compared is not None:
        catalogue = await _catalogue(work)
    before = last.state
    if last.trace_key:
        trace = await backend.objects.get(last.trace_key)
        before = before.but(exploration=Exploration.model_validate_json(trace or b""))

    async def announce(message: str) -> None:
        progress = QuestionProgress(round=before.round + (name == loop.FIRST_STEP), step=name, message=message)
        await work.with_lease(lambda transaction: events.report_progress(transaction, step.job_id, progress))

    current_journal.set(_StoredReplies(work))
    state, corpus = await loop.prepare(name, before, backend.library, catalogue, announce)
    state, following = await loop.advance(name, state, corpus, work.endpoints, announce)
    trace_key = None
    if state.exploration:
        # Named by the lease, so that a worker that lost it cannot overwrite its successor's trace.
        trace_key = f"{sweeps.question_prefix(step.tenant_id, step.job_id)}/traces/{step.position}-{step.lease}.json"
        await backend.objects.put(trace_key, state.exploration.model_dump_json().encode())
    version = Version(step.position, state, following, trace_key)
    ends_round = loop.ends_round(name, following)

    async def commit(transaction: Transaction) -> list[Sample]:
        await versions.append(transaction, step.job_id, name, version, ends_round=ends_round)
        if len(before.beliefs.prior) < len(state.beliefs.prior):
            page_counts = [len(document.pages) for document in corpus.documents]
            await versions.add_priors(transaction, step.job_id, version, page_counts)
        if len(before.documents) < len(state.documents):
            await questions.note_documents(transaction, step.job_id, [UUID(ref.id) for ref in state.documents])
        if ends_round:
            summary = {"round": state.round, "memory": state.memory.model_dump(mode="json")}
            await events.add(transaction, [step.job_id], "round", summary)
        spent = _spent(step.role, before, state)
        if following is None:
            return spent + await questions.end(transaction, [step.job_id], "done", result=state.result)
        await _hand_on(transaction, work, version, opens_round=following == loop.FIRST_STEP)
        return spent

    return commit


async def _catalogue(work: Work) -> StoredCatalogue:
    async with work.backend.database.of(work.step.tenant_id) as transaction:
        record = await questions.get(transaction, work.step.job_id)
    assert record.collection_id
    as_asker = partial(work.backend.database.of, work.step.tenant_id, record.asker_groups)
    return StoredCatalogue(as_asker, work.backend.library.embedder, record.collection_id, record.filter, record.id)


async def _hand_on(transaction: Transaction, work: Work, version: Version, *, opens_round: bool) -> None:
    step, following = work.step, cast(loop.StepName, version.next_step)
    traceparent = step.traceparent
    if opens_round:
        number = version.state.round + (following == loop.FIRST_STEP)
        traceparent = round_traceparent(await questions.open_round(transaction, step.job_id, number), number)
    role, position = loop.STEPS[following].role, version.number + 1
    await steps.add(
        transaction,
        "question",
        step.job_id,
        following,
        role,
        [position],
        traceparent=traceparent,
        priority=step.priority,
        turn=step.turn,
    )


def _spent(role: str, before: QuestionState, after: QuestionState) -> list[Sample]:
    earlier, now = before.usage, after.usage
    if now == earlier:
        return []
    return [
        metrics.count("pagehound_model_calls", now.model_calls - earlier.model_calls, role=role),
        metrics.count("pagehound_model_tokens", now.input_tokens - earlier.input_tokens, role=role, type="input"),
        metrics.count("pagehound_model_tokens", now.output_tokens - earlier.output_tokens, role=role, type="output"),
    ]


@dataclass(frozen=True)
class _StoredReplies:
    work: Work

    async def find(self, request_digest: bytes) -> Reply | None:
        step = self.work.step
        # Also the last moment at which a cancelled question can be spared a call.
        return await self.work.with_lease(
            lambda transaction: versions.find_reply(transaction, step.job_id, step.position, request_digest)
        )

    async def keep(self, request_digest: bytes, reply: Reply) -> None:
        step = self.work.step

        async def write(transaction: Transaction) -> None:
            await versions.keep_reply(transaction, step.job_id, step.position, request_digest, reply)
            # Here and not at the commit, so that a step that fails or is cancelled is charged too.
            await limits.spend_tokens(transaction, reply.tokens("total"))

        await self.work.with_lease(write)


HANDLERS: dict[str, Handler] = {questions.START: start} | dict.fromkeys(loop.STEPS, take_step)
