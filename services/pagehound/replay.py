"""Runs a stored question's steps again in this process: from its journal to check them, or with a live model."""

from dataclasses import dataclass
from typing import Any, cast
from uuid import UUID

from pydantic import AnyHttpUrl

from pagehound import loop
from pagehound_core.conclusion import BUILT_IN_READER
from pagehound_core.context import Announce
from pagehound_core.corpus import Library
from pagehound_core.errors import InputError, ModelError, NotFoundError
from pagehound_core.jobs import audit, versions
from pagehound_core.jobs.schema import as_owner
from pagehound_core.jobs.versions import Version
from pagehound_core.journal import Reply, current_journal
from pagehound_core.llm import open_endpoints
from pagehound_core.result import Result
from pagehound_core.servers.database import bind
from pagehound_core.servers.s3 import S3Store
from pagehound_core.servers.settings import AdminSettings
from pagehound_core.settings import Settings
from pagehound_core.state import QuestionState

# Never contacted: every request is answered from the journal, or fails before it is sent.
_NO_MODEL = {"model_url": AnyHttpUrl("http://replay.invalid/v1"), "model": "replay", "model_retries": 0}


@dataclass(frozen=True)
class Comparison:
    version: int
    step: str
    differences: list[str]
    """The fields of the state that differ."""


@dataclass(frozen=True)
class _History:
    versions: list[Version]
    replies: dict[tuple[int, bytes], Reply]


@dataclass(frozen=True)
class _Recording:
    history: _History
    version: int

    async def find(self, request_digest: bytes) -> Reply:
        return self.history.replies[self.version, request_digest]

    async def keep(self, request_digest: bytes, reply: Reply) -> None:
        raise AssertionError("A replay makes no call.")


async def check(settings: AdminSettings, question: UUID, announce: Announce) -> list[Comparison]:
    """Compares each version with the one that the steps make now, up to the first that differs."""
    history = await _history(settings, question)
    state, comparisons = history.versions[0].state, []
    library = Library(S3Store(settings), settings)
    own_urls = dict.fromkeys(name for name in Settings.model_fields if name.endswith("_model_url"))
    had_model = history.versions[-1].state.models != [BUILT_IN_READER]
    async with open_endpoints(settings.model_copy(update=own_urls | _NO_MODEL), needed=had_model) as endpoints:
        for last, stored in zip(history.versions, history.versions[1:], strict=False):
            step = cast(loop.StepName, last.next_step)
            current_journal.set(_Recording(history, stored.number))
            if stored.state.compared is not None and step == loop.FIRST_STEP:
                # The collection has changed since, so what was found in it is taken as given.
                found = stored.state
                state = state.but(documents=found.documents, compared=found.compared, warnings=found.warnings)
            corpus = await library.corpus(state.documents)
            try:
                state, _ = await loop.advance(step, state, corpus, endpoints, announce)
                made, kept = _comparable(state), _comparable(stored.state)
                differences = [name for name in kept if made[name] != kept[name]]
            except (ModelError, KeyError):
                differences = ["the request to the model"]
            comparisons.append(Comparison(stored.number, step, differences))
            if differences:
                break
    return comparisons


async def branch(settings: AdminSettings, question: UUID, round_number: int, announce: Announce) -> Result:
    """Carries on from the start of a round with the configured model. Nothing is stored."""
    history = await _history(settings, question)
    starts = [version.state for version in history.versions if version.next_step == loop.FIRST_STEP]
    if round_number > len(starts):
        raise InputError("invalid_request", f"The question began {len(starts)} rounds.")
    last = history.versions[-1].state
    state = starts[round_number - 1].but(documents=last.documents, compared=last.compared)
    async with open_endpoints(settings, needed=settings.uses_model()) as endpoints:
        return (await loop.run(state, Library(S3Store(settings), settings), endpoints, announce)).outcome


async def _history(settings: AdminSettings, question: UUID) -> _History:
    async with as_owner(settings) as owner:
        row = await owner.one("SELECT tenant_id, finished_at FROM questions WHERE id = %(id)s", id=question)
        if row is None:
            raise NotFoundError("question", question)
        transaction = await bind(owner.connection, row["tenant_id"], None)
        history = _History(await versions.every(transaction, question), await versions.replies(transaction, question))
        if not row["finished_at"] or len(history.versions) < 2:
            raise InputError("invalid_request", "The question is still running, never began or has been erased.")
        await audit.record(transaction, "operator", "replay_question", [question])
    return history


def _comparable(state: QuestionState) -> dict[str, Any]:
    """Without what a version does not hold, or a replay cannot know."""
    return state.model_dump(exclude={"exploration": True, "seconds_spent": True, "models": True, "result": {"model"}})
