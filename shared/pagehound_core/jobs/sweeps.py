"""Where a tenant's objects live, and the promises to delete them."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from pagehound_core.servers.database import Transaction

# A worker that was still running at the deletion may write once more, but no step lasts this long.
_AGAIN_AFTER = [timedelta(0), timedelta(seconds=5), timedelta(minutes=10)]


def content_prefix(tenant: UUID, content: UUID) -> str:
    return f"{tenant}/contents/{content}"


def question_prefix(tenant: UUID, question: UUID) -> str:
    return f"{tenant}/questions/{question}"


async def schedule(transaction: Transaction, prefixes: Iterable[str], delays: list[timedelta] = _AGAIN_AFTER) -> None:
    await transaction.run(
        """INSERT INTO sweeps (prefix, due_at)
           SELECT prefix, now() + delay
           FROM unnest(%(prefixes)s::text[]) prefix, unnest(%(delays)s::interval[]) delay""",
        prefixes=list(prefixes),
        delays=delays,
    )


async def call_off(transaction: Transaction, prefix: str) -> None:
    await transaction.run("DELETE FROM sweeps WHERE prefix = %(prefix)s", prefix=prefix)
