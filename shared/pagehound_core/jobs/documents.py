"""Documents. Those with the same bytes share one content, which is read once."""

from uuid import UUID

from psycopg.types.json import Json, Jsonb

from pagehound_core.documents.types import Document, DocumentRef
from pagehound_core.errors import ConflictError, NotFoundError
from pagehound_core.jobs import access, metrics, questions, steps, sweeps, webhooks
from pagehound_core.jobs.listing import Filters, page_of
from pagehound_core.jobs.records import DocumentRecord, DocumentState, Failure, Listing, Metadata
from pagehound_core.retrieval.cards import name_codes
from pagehound_core.servers.database import Transaction
from pagehound_core.servers.telemetry import current_traceparent

_RECORDS = """
    SELECT documents.*, size, state, progress, error, warnings, traceparent, started_at, finished_at,
           contents.revision, page_count, passes, unreadable_pages,
           ARRAY(SELECT revision FROM revisions WHERE content_id = contents.id ORDER BY revision) AS revisions
    FROM documents JOIN contents ON contents.id = documents.content_id
    LEFT JOIN revisions ON (revisions.content_id, revisions.revision) = (contents.id, contents.revision)"""


async def get_many(transaction: Transaction, ids: list[UUID], *, hold_readings: bool = False) -> list[DocumentRecord]:
    if hold_readings:
        await transaction.run(
            """SELECT FROM contents WHERE id IN (SELECT content_id FROM documents WHERE id = ANY (%(ids)s))
               ORDER BY id FOR SHARE""",
            ids=ids,
        )
    rows = await transaction.all(f"{_RECORDS} WHERE documents.id = ANY (%(ids)s)", ids=ids)
    found = {row["id"]: DocumentRecord.model_validate(row) for row in rows}
    if missing := [identifier for identifier in ids if identifier not in found]:
        raise NotFoundError("document", missing[0])
    transaction.subjects += ids
    return [found[identifier] for identifier in ids]


async def get(transaction: Transaction, document: UUID) -> DocumentRecord:
    return (await get_many(transaction, [document]))[0]


async def page(transaction: Transaction, filters: Filters) -> Listing[DocumentRecord]:
    return await page_of(transaction, _RECORDS, DocumentRecord, filters)


def pin(tenant: UUID, record: DocumentRecord, revision: int | None = None) -> DocumentRef:
    if record.revision is None:
        why = f"could not be read: {record.error.message}" if record.error else "is still being read."
        raise ConflictError("document_not_ready", f"{record.name} {why}")
    if revision and revision not in record.revisions:
        raise NotFoundError("revision", revision)
    prefix = sweeps.content_prefix(tenant, record.content_id)
    return DocumentRef(id=str(record.id), name=record.name, revision=revision or record.revision, prefix=prefix)


async def state_of(transaction: Transaction, fingerprint: str) -> DocumentState | None:
    """None if the tenant does not have these bytes."""
    state: DocumentState | None = await transaction.value(
        "SELECT state FROM contents WHERE fingerprint = %(fingerprint)s", fingerprint=fingerprint
    )
    return state


async def find_content(transaction: Transaction, fingerprint: str) -> UUID | None:
    """Locked, so that it cannot be deleted before a new document refers to it."""
    content: UUID | None = await transaction.value(
        "SELECT id FROM contents WHERE fingerprint = %(fingerprint)s FOR NO KEY UPDATE", fingerprint=fingerprint
    )
    return content


async def add_content(transaction: Transaction, content: UUID, fingerprint: str, size: int) -> UUID:
    """Its file must be in the store. Gives another content's id if an upload of the same bytes got there first."""
    kept: UUID = await transaction.value(
        """INSERT INTO contents (id, fingerprint, size, traceparent)
           VALUES (%(id)s, %(fingerprint)s, %(size)s, %(traceparent)s)
           ON CONFLICT (tenant_id, fingerprint) DO UPDATE SET size = excluded.size RETURNING id""",
        id=content,
        fingerprint=fingerprint,
        size=size,
        traceparent=current_traceparent(),
    )
    prefix = sweeps.content_prefix(transaction.tenant, content)
    if kept == content:
        await sweeps.call_off(transaction, prefix)
        await _begin_reading(transaction, content)
    else:
        await sweeps.schedule(transaction, [prefix])
    return kept


async def reading_of(transaction: Transaction, content: UUID) -> tuple[int, int]:
    """The number of the current reading, and of the latest revision."""
    row = await transaction.one("SELECT reading, revision FROM contents WHERE id = %(id)s", id=content)
    if row is None:
        raise steps.LeaseLostError
    return row["reading"], row["revision"] or 0


async def add(
    transaction: Transaction,
    document: UUID,
    content: UUID,
    name: str,
    external_id: str | None,
    metadata: Metadata,
    groups: list[str],
) -> None:
    await transaction.run(
        """INSERT INTO documents (id, content_id, name, name_codes, external_id, metadata, groups)
           VALUES (%(id)s, %(content)s, %(name)s, %(codes)s, %(external_id)s, %(metadata)s, %(groups)s)""",
        id=document,
        content=content,
        name=name,
        codes=name_codes(name),
        external_id=external_id,
        metadata=Jsonb(metadata),
        groups=groups,
    )
    await webhooks.notify_if_read(transaction, document)


async def restrict(transaction: Transaction, document: UUID, groups: list[str]) -> None:
    """The document first: its lock holds back a new question, which the later statements would miss."""
    if await transaction.run("UPDATE documents SET groups = %(groups)s WHERE id = %(id)s", id=document, groups=groups):
        # Deleting a batch takes the same rows in another order.
        await access.lock_questions_about(transaction, document)
        for table in ("question_documents", "batch_documents"):
            copies = f"UPDATE {table} SET groups = %(groups)s WHERE document_id = %(id)s"
            await transaction.run(copies, id=document, groups=groups)


async def read_again(transaction: Transaction, content: UUID, when: list[str]) -> bool:
    """False unless the content is in one of the states `when`."""
    restarted = await transaction.run(
        """UPDATE contents SET state = 'queued', reading = reading + 1, error = NULL, finished_at = NULL,
                               warnings = '{}',
                               traceparent = %(traceparent)s
           WHERE id = %(id)s AND state = ANY (%(states)s)""",
        id=content,
        states=when,
        traceparent=current_traceparent(),
    )
    if restarted:
        await _begin_reading(transaction, content)
    return bool(restarted)


async def _begin_reading(transaction: Transaction, content: UUID) -> None:
    await steps.add(transaction, "content", content, "text:plan", "ingestion", [0], traceparent=current_traceparent())


async def begin_pass(transaction: Transaction, content: UUID, name: str, total: int) -> int:
    """Gives the number of the revision that it will make."""
    revision: int = await transaction.value(
        """UPDATE contents SET state = 'processing', started_at = coalesce(started_at, now()), progress = %(progress)s,
                               revisions_begun = revisions_begun + 1
           WHERE id = %(id)s RETURNING revisions_begun""",
        id=content,
        progress=Json({"pass": name, "done": 0, "total": total}),
    )
    return revision


async def advance_pass(transaction: Transaction, content: UUID) -> None:
    await transaction.run(
        """UPDATE contents SET progress =
               (progress::jsonb || jsonb_build_object('done', (progress->>'done')::int + 1))
           WHERE id = %(id)s""",
        id=content,
    )


async def add_warning(transaction: Transaction, content: UUID, warning: str) -> None:
    await transaction.run(
        "UPDATE contents SET warnings = warnings || %(warning)s::text WHERE id = %(id)s",
        id=content,
        warning=warning.replace("\x00", ""),
    )


async def add_revision(transaction: Transaction, content: UUID, revision: int, document: Document) -> None:
    """Its objects must be in the store."""
    await transaction.run(
        """WITH latest AS (UPDATE contents SET revision = %(revision)s WHERE id = %(id)s)
           INSERT INTO revisions (content_id, revision, page_count, passes, unreadable_pages)
           VALUES (%(id)s, %(revision)s, %(pages)s, %(passes)s, %(unreadable)s)""",
        id=content,
        revision=revision,
        pages=len(document.pages),
        passes=Json(document.passes),
        unreadable=document.unreadable_pages,
    )
    await steps.wake_questions(transaction, content)


async def end_reading(transaction: Transaction, content: UUID, failure: Failure | None = None) -> metrics.Sample:
    state = "failed" if failure else "ready"
    await transaction.run(
        """UPDATE contents SET state = %(state)s, error = %(error)s, progress = NULL, finished_at = now()
           WHERE id = %(id)s""",
        id=content,
        state=state,
        error=failure and Json(failure.model_dump()),
    )
    await steps.drop_all(transaction, [content])
    await steps.wake_questions(transaction, content)
    await webhooks.notify(transaction, "content", content, state)
    transaction.changed_jobs.add(content)
    return metrics.count("pagehound_documents", outcome=state)


async def delete(transaction: Transaction, document: UUID) -> None:
    """With everything that quotes it. Its content goes too, unless another document shares it."""
    record = await get(transaction, document)
    # What quotes it, or shares its content, may be hidden from whoever deletes it.
    await transaction.see_all_groups()
    # This lock keeps new questions about it out. Questions are locked before contents, as their steps do it.
    if not await transaction.run("SELECT FROM documents WHERE id = %(id)s FOR UPDATE", id=document):
        raise NotFoundError("document", document)
    asked = await access.lock_questions_about(transaction, document)
    # Before the questions' steps, which a reading that ends locks while it holds its content.
    await transaction.run("SELECT FROM contents WHERE id = %(id)s FOR UPDATE", id=record.content_id)
    failure = Failure(code=questions.ERASED, message=f"The document {document} was deleted, and its answers with it.")
    ended = await questions.erase(transaction, asked, failure)
    await transaction.run("DELETE FROM documents WHERE id = %(id)s", id=document)
    unshared = "DELETE FROM contents WHERE id = %(id)s AND NOT EXISTS (SELECT FROM documents WHERE content_id = %(id)s)"
    if await transaction.run(unshared, id=record.content_id):
        await sweeps.schedule(transaction, [sweeps.content_prefix(transaction.tenant, record.content_id)])
    transaction.changed_jobs.add(record.content_id)
    await metrics.record(transaction, ended)
