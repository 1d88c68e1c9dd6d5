"""Failed jobs of every tenant, for the operator."""

from collections.abc import Iterable
from uuid import UUID

from pagehound_core.errors import NotFoundError
from pagehound_core.jobs import audit, documents, questions
from pagehound_core.servers.database import Queries, Row, bind

_FAILED = """
    SELECT id, 'question' AS kind, id AS job, tenant_id, finished_at, error FROM questions
    WHERE state = 'failed' AND NOT starts_with(error::text, '{"code": "document_deleted"')
    UNION ALL
    SELECT documents.id, 'document', contents.id, contents.tenant_id, finished_at, error
    FROM contents JOIN documents ON content_id = contents.id WHERE state = 'failed'"""


async def list_failed(owner: Queries, code: str | None) -> list[Row]:
    rows = await owner.all(
        f"""SELECT id, kind, name AS tenant, finished_at, error FROM ({_FAILED}) failed JOIN tenants USING (tenant_id)
            WHERE strpos(error::text, %(code)s) > 0 ORDER BY finished_at DESC LIMIT 1000""",
        # Postgres cannot take apart JSON that holds a NUL, so the code is matched as text.
        code=f'{{"code": "{code}"' if code else "code",
    )
    return [{name: value for name, value in row.items() if name != "error"} | row["error"] for row in rows]


async def retry_failed(owner: Queries, ids: Iterable[UUID]) -> None:
    """The dispatcher publishes their steps."""
    for identifier in ids:
        if (row := await owner.one(f"SELECT * FROM ({_FAILED}) failed WHERE id = %(id)s", id=identifier)) is None:
            raise NotFoundError("failed job", identifier)
        transaction = await bind(owner.connection, row["tenant_id"], None)
        if row["kind"] == "question":
            await questions.retry(transaction, row["job"])
        else:
            await documents.read_again(transaction, row["job"], when=["failed"])
        await audit.record(transaction, "operator", f"retry_{row['kind']}", [identifier])
