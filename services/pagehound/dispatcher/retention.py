"""Deletes what is older than the operator wants to keep."""

from contextlib import suppress

from pagehound_core.errors import NotFoundError
from pagehound_core.jobs import audit, batches, documents, questions
from pagehound_core.servers.backend import Backend

_DELETE = {"question": questions.delete, "batch": batches.delete, "document": documents.delete}


async def enforce_retention(backend: Backend) -> None:
    settings = backend.settings
    while True:
        async with backend.database.system() as queries:
            await queries.run("SELECT forget_old_rows(%(audit)s)", audit=settings.keep_audit_days)
            expired = await queries.all(
                "SELECT * FROM expired_jobs(%(questions)s, %(documents)s)",
                questions=settings.keep_questions_days,
                documents=settings.keep_documents_days,
            )
        if not expired:
            return
        for row in expired:
            # Its owner or another dispatcher may have been quicker.
            with suppress(NotFoundError):
                async with backend.transaction(row["tenant_id"]) as transaction:
                    await _DELETE[row["kind"]](transaction, row["id"])
                    await audit.record(transaction, "retention", f"delete_{row['kind']}", [row["id"]])
