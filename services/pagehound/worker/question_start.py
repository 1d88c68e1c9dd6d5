"""A question's first version, once its documents have been read."""

from datetime import timedelta

from pagehound_core.errors import InputError
from pagehound_core.follow_ups import following
from pagehound_core.jobs import collections, documents, events, questions, steps, versions
from pagehound_core.jobs.records import QuestionProgress, QuestionRecord
from pagehound_core.jobs.steps import Step
from pagehound_core.servers.database import Transaction, bind
from pagehound_core.state import QuestionState

# Nothing wakes a question to a collection, whose documents may also be removed while it waits.
_LOOK_AGAIN = timedelta(seconds=1)


async def first_state(transaction: Transaction, step: Step) -> QuestionState | None:
    """None if it must wait, in which case the step has been added again."""
    record = await questions.get(transaction, step.job_id)
    asked = record.model_dump(include={"question", "answer_type", "earlier", "seed", "budget"})
    state = QuestionState(documents=[], compared=[] if record.collection_id else None, **asked)
    if record.follows:
        last = await versions.latest(transaction, record.follows)
        first = await versions.first(transaction, record.follows)
        if last is None or first is None:
            raise InputError("not_found", "The question that this one follows has been deleted.")
        # The first version's warnings are about the documents. Later ones are about that question alone.
        return following(last.state, state).but(warnings=first.state.warnings)
    return await (_of_collection if record.collection_id else _of_documents)(transaction, step, record, state)


async def _of_documents(
    transaction: Transaction, step: Step, record: QuestionRecord, state: QuestionState
) -> QuestionState | None:
    # The lock makes a reading that ends meanwhile wait, and then see that this step is asleep.
    sources = await documents.get_many(transaction, record.document_ids, hold_readings=True)
    for source in sources:
        if source.error and not (record.early and source.revision):
            raise InputError("document_failed", f"{source.name} ({source.id}): {source.error.message}")
    if unread := [each for each in sources if not (each.revision if record.early else each.state == "ready")]:
        await _wait(transaction, step, record, unread[0].name, None)
        return None
    by_content = {source.content_id: source for source in reversed(sources)}
    refs = [documents.pin(transaction.tenant, source) for source in sources if by_content[source.content_id] is source]
    warnings = [f"{source.name}: {warning}" for source in sources for warning in source.warnings]
    return state.but(documents=refs, warnings=warnings)


async def _of_collection(
    transaction: Transaction, step: Step, record: QuestionRecord, state: QuestionState
) -> QuestionState | None:
    """It names no document, since whoever sees the question may not be allowed to see them all."""
    assert record.collection_id
    await bind(transaction.connection, transaction.tenant, record.asker_groups)
    # Later uploads are not waited for, or a busy collection would never be ready.
    unready = await collections.not_ready(transaction, record.collection_id, record.filter, record.created_at)
    await transaction.see_all_groups()
    if any(not row["failed"] and not (record.early and row["readable"]) for row in unready):
        await _wait(transaction, step, record, "the collection", _LOOK_AGAIN)
        return None
    failed = sum(row["count"] for row in unready if not row["readable"])
    return state.but(warnings=[f"{failed} of the collection's documents could not be read."] if failed else [])


async def _wait(
    transaction: Transaction, step: Step, record: QuestionRecord, name: str, delay: timedelta | None
) -> None:
    waiting = QuestionProgress(round=0, step=step.name, message=f"Waiting for {name} to be read.")
    if waiting != record.progress:
        await events.report_progress(transaction, step.job_id, waiting)
    await steps.add(
        transaction,
        "question",
        step.job_id,
        step.name,
        step.role,
        [0],
        traceparent=step.traceparent,
        priority=step.priority,
        turn=step.turn,
        waiting=not delay,
        delay=delay,
    )
