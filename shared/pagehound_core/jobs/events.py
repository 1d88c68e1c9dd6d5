"""What a question reports as it goes."""

from uuid import UUID

from psycopg.types.json import Json

from pagehound_core.jobs.records import QuestionProgress
from pagehound_core.servers.database import Row, Transaction

# Whoever waits for one of the rest finds out by polling.
_MOST_ANNOUNCED = 100


async def add(transaction: Transaction, questions: list[UUID], kind: str, data: object) -> None:
    """The counter's row lock makes events commit in the order of their ids, so a resumed stream misses none."""
    await transaction.run(
        """WITH counted AS (
               UPDATE questions SET last_event = last_event + 1 WHERE id = ANY (%(ids)s) RETURNING id, last_event)
           INSERT INTO events (question_id, id, type, data) SELECT id, last_event, %(type)s, %(data)s FROM counted""",
        ids=questions,
        type=kind,
        data=Json(data),
    )
    transaction.changed_jobs.update(questions[:_MOST_ANNOUNCED])


async def after(transaction: Transaction, question: UUID, last_seen: int) -> list[Row]:
    return await transaction.all(
        "SELECT id, type, data FROM events WHERE question_id = %(id)s AND id > %(last)s::bigint ORDER BY id",
        id=question,
        last=last_seen,
    )


async def report_progress(transaction: Transaction, question: UUID, progress: QuestionProgress) -> None:
    await transaction.run(
        "UPDATE questions SET progress = %(progress)s WHERE id = %(id)s",
        id=question,
        progress=Json(progress.model_dump()),
    )
    await add(transaction, [question], "progress", progress.model_dump())
