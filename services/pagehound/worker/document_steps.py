"""A document's passes as durable steps: a plan, its parts as children, and a continuation that joins them."""

import asyncio

from pagehound import passes
from pagehound.worker.handlers import Commit, Handler, Work
from pagehound_core.documents.types import DocumentRef
from pagehound_core.jobs import catalogue, documents, steps, sweeps
from pagehound_core.jobs.metrics import Sample
from pagehound_core.jobs.records import Failure
from pagehound_core.jobs.steps import Step
from pagehound_core.reading import Reading
from pagehound_core.servers.database import Transaction


async def plan(work: Work) -> Commit:
    step, name = work.step, _pass_of(work.step)
    if passes.recipe(name, work.backend.settings, in_process=False) is None:
        return lambda transaction: _begin_next_pass(transaction, step)
    parts = await passes.PASSES[name].work.plan(await _reading(work))

    async def commit(transaction: Transaction) -> list[Sample]:
        revision = await documents.begin_pass(transaction, step.job_id, name, parts)
        await _add(transaction, step, name, "part", list(range(parts)))
        await _add(transaction, step, name, "join", [revision], waiting=True)
        return []

    return commit


async def do_part(work: Work) -> Commit:
    await passes.PASSES[_pass_of(work.step)].work.do_part(await _reading(work), work.step.position)

    async def commit(transaction: Transaction) -> list[Sample]:
        await documents.advance_pass(transaction, work.step.job_id)
        return []

    return commit


async def join(work: Work) -> Commit:
    reading = await _reading(work)
    document = await passes.PASSES[_pass_of(work.step)].work.join(reading)
    ref = reading.last.model_copy(update={"revision": work.step.position})
    await reading.library.add(ref, document)
    index = await reading.library.index(ref)
    entries = await asyncio.to_thread(lambda: catalogue.entries(work.step.tenant_id, index.card, index.embedder))

    async def commit(transaction: Transaction) -> list[Sample]:
        await catalogue.replace(transaction, work.step.job_id, entries)
        await documents.add_revision(transaction, work.step.job_id, ref.revision, document)
        await sweeps.schedule(transaction, [reading.drafts])
        return await _begin_next_pass(transaction, work.step)

    return commit


async def give_up(transaction: Transaction, step: Step, failure: Failure) -> list[Sample]:
    """Only the text pass fails the document, since questions can be asked of its text alone."""
    number, _ = await documents.reading_of(transaction, step.job_id)
    await sweeps.schedule(transaction, [_drafts(step, number)])
    if _pass_of(step) == passes.TEXT:
        return [await documents.end_reading(transaction, step.job_id, failure)]
    await steps.drop_all(transaction, [step.job_id])
    await documents.add_warning(transaction, step.job_id, passes.skipped(_pass_of(step), failure.message))
    return await _begin_next_pass(transaction, step)


async def _begin_next_pass(transaction: Transaction, step: Step) -> list[Sample]:
    if (following := passes.pass_after(_pass_of(step))) is None:
        return [await documents.end_reading(transaction, step.job_id)]
    await _add(transaction, step, following, "plan", [0])
    return []


async def _add(
    transaction: Transaction, parent: Step, name: str, phase: str, positions: list[int], *, waiting: bool = False
) -> None:
    # A short document must not wait behind all the parts of a long one, nor any text behind a slower pass.
    priority = -(phase == "part") * min(len(positions), 100) - 200 * (name != passes.TEXT)
    role, trace = passes.PASSES[name].role, parent.traceparent
    await steps.add(
        transaction,
        "content",
        parent.job_id,
        f"{name}:{phase}",
        role,
        positions,
        traceparent=trace,
        priority=priority,
        waiting=waiting,
    )


async def _reading(work: Work) -> Reading:
    step = work.step
    async with work.backend.database.of(step.tenant_id) as transaction:
        number, revision = await documents.reading_of(transaction, step.job_id)
    prefix = sweeps.content_prefix(step.tenant_id, step.job_id)
    last = DocumentRef(id=str(step.job_id), name="The document", revision=revision, prefix=prefix)
    return Reading(work.backend.library, work.endpoints, last, _drafts(step, number))


def _drafts(step: Step, reading: int) -> str:
    """Each reading has drafts of its own, since a retry may read the pages differently."""
    return f"{sweeps.content_prefix(step.tenant_id, step.job_id)}/drafts/{reading}-{_pass_of(step)}"


def _pass_of(step: Step) -> str:
    return step.name.partition(":")[0]


HANDLERS: dict[str, Handler] = {
    f"{name}:{phase}": handler
    for name in passes.PASSES
    for phase, handler in [("plan", plan), ("part", do_part), ("join", join)]
}
