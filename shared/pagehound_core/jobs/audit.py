"""Who did what to which documents and questions. It holds ids, and never their content."""

from datetime import datetime
from uuid import UUID

from pydantic import BaseModel, Field

from pagehound_core.servers.database import Transaction

ROWS = "SELECT * FROM audit_log"


class Entry(BaseModel):
    id: UUID
    created_at: datetime
    actor: str = Field(description="`key:ID`, `oidc:SUBJECT` or `retention`.")
    action: str = Field(description="The operation's id in this description, such as `upload_document`.")
    resources: list[UUID]


async def record(transaction: Transaction, actor: str, action: str, resources: list[UUID]) -> None:
    await transaction.run(
        "INSERT INTO audit_log (actor, action, resources) VALUES (%(actor)s, %(action)s, %(resources)s)",
        actor=actor,
        action=action,
        resources=resources,
    )
