"""Ties jobs to the documents that they use, so that erasure and groups reach them."""

from uuid import UUID

from pagehound_core.errors import NotFoundError
from pagehound_core.servers.database import Transaction


async def lock_documents(transaction: Transaction, ids: list[UUID]) -> set[UUID]:
    """Those that may be seen. They cannot be deleted or restricted until the transaction ends."""
    rows = await transaction.all("SELECT id FROM documents WHERE id = ANY (%(ids)s) ORDER BY id FOR SHARE", ids=ids)
    return {row["id"] for row in rows}


async def hold_documents(transaction: Transaction, ids: list[UUID]) -> None:
    if missing := set(ids) - await lock_documents(transaction, ids):
        raise NotFoundError("document", min(missing))
    transaction.subjects += ids


async def lock_questions_about(transaction: Transaction, document: UUID) -> list[UUID]:
    """After the document's own lock, which keeps new ones out."""
    rows = await transaction.all(
        """SELECT id FROM questions WHERE id IN (SELECT question_id FROM question_documents WHERE document_id = %(id)s)
           ORDER BY id FOR UPDATE""",
        id=document,
    )
    return [row["id"] for row in rows]


async def tie(transaction: Transaction, pairs: list[tuple[UUID, UUID]]) -> None:
    """Each pair is a question and a locked document."""
    await transaction.run(
        """INSERT INTO question_documents (question_id, document_id, groups)
           SELECT question, document, (SELECT groups FROM documents WHERE id = document)
           FROM unnest(%(questions)s::uuid[], %(documents)s::uuid[]) pair (question, document)
           ON CONFLICT DO NOTHING""",
        questions=[question for question, _ in pairs],
        documents=[document for _, document in pairs],
    )
