"""A question's state after each step, appended and never changed, and the model replies that led to it."""

from dataclasses import dataclass
from uuid import UUID

from pagehound_core.journal import Reply
from pagehound_core.result import Round
from pagehound_core.servers.database import Row, Transaction
from pagehound_core.state import QuestionState

_WITH_PRIORS = "SELECT * FROM versions_of(%(id)s)"


@dataclass(frozen=True)
class Version:
    number: int
    state: QuestionState
    """Without the round's trace, which is in the object store under `trace_key`."""
    next_step: str | None
    trace_key: str | None = None


async def append(transaction: Transaction, question: UUID, step: str, version: Version, *, ends_round: bool) -> None:
    state = version.state.model_dump_json(exclude={"beliefs": {"prior"}, "exploration": True})
    await transaction.run(
        """INSERT INTO versions (question_id, version, step, next_step, ends_round, state, trace_key)
           VALUES (%(id)s, %(number)s, %(step)s, %(next)s, %(ends_round)s, %(state)s::json, %(trace_key)s)""",
        id=question,
        number=version.number,
        step=step,
        next=version.next_step,
        ends_round=ends_round,
        state=state,
        trace_key=version.trace_key,
    )


async def add_priors(transaction: Transaction, question: UUID, version: Version, page_counts: list[int]) -> None:
    await transaction.run(
        """INSERT INTO priors (question_id, since_version, similarity, page_counts)
           VALUES (%(id)s, %(version)s, %(similarity)b, %(counts)s)""",
        id=question,
        version=version.number,
        similarity=version.state.beliefs.prior,
        counts=page_counts,
    )


async def first(transaction: Transaction, question: UUID) -> Version | None:
    row = await transaction.one(f"{_WITH_PRIORS} WHERE version = 0", id=question)
    return version_of(row) if row else None


async def latest(transaction: Transaction, question: UUID) -> Version | None:
    row = await transaction.one(f"{_WITH_PRIORS} ORDER BY version DESC LIMIT 1", id=question)
    return version_of(row) if row else None


async def every(transaction: Transaction, question: UUID) -> list[Version]:
    return list(map(version_of, await transaction.all(f"{_WITH_PRIORS} ORDER BY version", id=question)))


async def rounds(transaction: Transaction, question: UUID) -> list[Round]:
    rows = await transaction.all(f"{_WITH_PRIORS} WHERE ends_round ORDER BY version", id=question)
    return [_state(row).as_round(row["page_counts"]) for row in rows]


async def find_reply(transaction: Transaction, question: UUID, version: int, request_digest: bytes) -> Reply | None:
    row = await transaction.one(
        """SELECT status, body FROM model_replies
           WHERE (question_id, version, request_digest) = (%(id)s, %(version)s, %(digest)s)""",
        id=question,
        version=version,
        digest=request_digest,
    )
    return Reply(**row) if row else None


async def keep_reply(
    transaction: Transaction, question: UUID, version: int, request_digest: bytes, reply: Reply
) -> None:
    await transaction.run(
        """WITH kept AS (
               INSERT INTO model_replies (question_id, version, request_digest, status, body)
               VALUES (%(id)s, %(version)s, %(digest)s, %(status)s, %(body)s) ON CONFLICT DO NOTHING RETURNING status)
           UPDATE questions SET model_calls = model_calls + 1, input_tokens = input_tokens + %(input)s,
                                output_tokens = output_tokens + %(output)s
           FROM kept WHERE id = %(id)s AND kept.status = 200""",
        input=reply.tokens("prompt"),
        output=reply.tokens("completion"),
        id=question,
        version=version,
        digest=request_digest,
        **reply._asdict(),
    )


async def replies(transaction: Transaction, question: UUID) -> dict[tuple[int, bytes], Reply]:
    rows = await transaction.all("SELECT * FROM model_replies WHERE question_id = %(id)s", id=question)
    return {(row["version"], row["request_digest"]): Reply(row["status"], row["body"]) for row in rows}


def version_of(row: Row) -> Version:
    return Version(row["version"], _state(row), row["next_step"], row["trace_key"])


def _state(row: Row) -> QuestionState:
    beliefs = row["state"]["beliefs"] | {"prior": row["similarity"] or []}
    return QuestionState.model_validate(row["state"] | {"beliefs": beliefs})
