from typing import Literal
from uuid import UUID

from pagehound_core.servers.database import Transaction


async def notify(
    transaction: Transaction, kind: Literal["content", "question", "batch"], job: UUID, state: str
) -> None:
    """In the transaction that ends the job."""
