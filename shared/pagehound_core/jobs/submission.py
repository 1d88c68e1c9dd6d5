"""How a question begins."""

from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from psycopg.types.json import Json, Jsonb
from pydantic import AwareDatetime, Field

from pagehound_core.answers.types import AnswerType
from pagehound_core.errors import ConflictError, InputError
from pagehound_core.jobs import access, collections, limits, questions
from pagehound_core.jobs.collections import Scope
from pagehound_core.jobs.records import Label, Metadata, QuestionRecord
from pagehound_core.servers.database import Transaction
from pagehound_core.servers.telemetry import current_traceparent
from pagehound_core.state import MOST_TURNS, Budget, QuestionText, Seed, Turn


class JobOptions(Scope):
    early: bool = Field(False, description="Begin after the text pass, without waiting for the later passes.")
    budget: Budget = Budget()
    seed: Seed = 0
    priority: int = Field(0, ge=-10, le=10, description="Higher goes first.")
    deadline: AwareDatetime | None = Field(
        None, description="It fails if it has not ended by then. Default: in 24 hours, or 7 days for a batch's cells."
    )
    external_id: Label | None = None
    metadata: Metadata = {}

    def columns(self, patience: timedelta) -> dict[str, Any]:
        now = datetime.now(UTC)
        if self.deadline and self.deadline < now:
            raise InputError("invalid_request", "The deadline has passed already.")
        return dict(self) | {
            "budget": Jsonb(self.budget.model_dump()),
            "metadata": Jsonb(self.metadata),
            "deadline": min(self.deadline or now + patience, now + timedelta(days=3650)),
            "traceparent": current_traceparent(),
        }


class NewQuestion(JobOptions):
    question: QuestionText
    answer_type: AnswerType | None = Field(None, description="Default: text.")
    document_ids: list[UUID] = Field([], max_length=100, description="They may still be being read.")
    follows: UUID | None = Field(None, description="A question that is done. This one has its documents and memory.")
    earlier: list[Turn] = Field([], max_length=MOST_TURNS, description="Without `follows`: the conversation so far.")


async def add_question(transaction: Transaction, question: UUID, new: NewQuestion) -> QuestionRecord:
    new.check(document_ids=new.document_ids, follows=new.follows)
    await limits.admit_job(transaction, spends_tokens=True)
    transaction.subjects.append(question)
    scope: NewQuestion | QuestionRecord = await _followed(transaction, new.follows) if new.follows else new
    if new.collection_id:
        await collections.documents_in(transaction, new.collection_id, new.filter, 1)
    documents = list(dict.fromkeys(scope.document_ids))
    await access.hold_documents(transaction, documents)
    [row] = await transaction.all(
        """INSERT INTO questions (id, question, answer_type, document_ids, collection_id, filter, asker_groups, follows,
                                  earlier, early, budget, seed, priority, deadline, external_id, metadata, traceparent)
           VALUES (%(id)s, %(question)s, %(answer_type)s, %(document_ids)s, %(collection_id)s, %(filter)s,
                   nullif(current_setting('pagehound.groups'), '')::text[], %(follows)s, %(earlier)s, %(early)s,
                   %(budget)s, %(seed)s, %(priority)s, %(deadline)s, %(external_id)s, %(metadata)s, %(traceparent)s)
           RETURNING *""",
        **new.columns(questions.PATIENCE)
        | {
            "id": question,
            "answer_type": new.answer_type and Json(new.answer_type.model_dump()),
            "earlier": Json([dict(turn) for turn in new.earlier]),
            "document_ids": documents,
            "collection_id": scope.collection_id,
            "filter": Jsonb(scope.filter),
        },
    )
    await access.tie(transaction, [(question, document) for document in documents])
    await questions.queue(transaction, [question])
    return QuestionRecord.model_validate(row)


async def _followed(transaction: Transaction, question: UUID) -> QuestionRecord:
    record = await questions.get(transaction, question)
    if record.state != "done":
        raise ConflictError("not_done", f"Only a question that is done can be followed; it is {record.state}.")
    transaction.subjects.append(question)
    return record
