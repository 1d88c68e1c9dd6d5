"""Reading a document as durable steps: a pass is split into children, and a continuation joins them."""

import asyncio

from pydantic import TypeAdapter

from pagehound.ingestion import pdf_file, text_pass
from pagehound.worker.handlers import Commit, Handler, Work
from pagehound_core.documents.types import DocumentRef, Page
from pagehound_core.jobs import documents, steps, sweeps
from pagehound_core.jobs.metrics import Sample
from pagehound_core.servers.database import Transaction

_PAGES = TypeAdapter(list[Page])


class _Reading:
    """One attempt at a content. Its drafts are kept apart, since a retry may read the pages differently."""

    def __init__(self, work: Work, number: int, next_revision: int) -> None:
        prefix = sweeps.content_prefix(work.step.tenant_id, work.step.job_id)
        self.ref = DocumentRef(id=str(work.step.job_id), name="", revision=next_revision, prefix=prefix)
        self.drafts = f"{prefix}/drafts/{number}"
        self._objects = work.backend.objects

    @classmethod
    async def of(cls, work: Work) -> "_Reading":
        async with work.backend.database.of(work.step.tenant_id) as transaction:
            number, revision = await documents.reading_of(transaction, work.step.job_id)
        return cls(work, number, revision + 1)

    async def draft(self, name: str) -> bytes:
        return await self._objects.get(f"{self.drafts}/{name}.json") or b""

    async def keep_draft(self, name: str, data: bytes) -> None:
        await self._objects.put(f"{self.drafts}/{name}.json", data)

    async def survey(self) -> pdf_file.Survey:
        return pdf_file.Survey.model_validate_json(await self.draft("survey"))


async def open_document(work: Work) -> Commit:
    backend, content = work.backend, work.step.job_id
    reading = await _Reading.of(work)
    source = await backend.objects.local_file(reading.ref.source_key)
    survey = await backend.library.parsers.run(pdf_file.survey, source, backend.settings.max_pages)
    await reading.keep_draft("survey", survey.model_dump_json().encode())
    firsts = [numbers.start for numbers in text_pass.page_ranges(survey.page_count)]

    async def commit(transaction: Transaction) -> list[Sample]:
        await documents.begin_pass(transaction, content, "text", survey.page_count)
        trace = work.step.traceparent
        await steps.add(transaction, "content", content, "read", "ingestion", firsts, traceparent=trace)
        # Ahead of other documents' ranges, so that a long upload does not hold up a short one at its last step.
        await steps.add(
            transaction, "content", content, "assemble", "ingestion", [0], traceparent=trace, priority=1, waiting=True
        )
        return []

    return commit


async def read_pages(work: Work) -> Commit:
    backend, reading = work.backend, await _Reading.of(work)
    ranges = text_pass.page_ranges((await reading.survey()).page_count)
    [numbers] = [numbers for numbers in ranges if numbers.start == work.step.position]
    source = await backend.objects.local_file(reading.ref.source_key)
    pages = await text_pass.read_range(backend.library.parsers, source, numbers)
    await reading.keep_draft(f"pages-{numbers.start}", _PAGES.dump_json(pages))

    async def commit(transaction: Transaction) -> list[Sample]:
        await documents.advance_pass(transaction, work.step.job_id, len(pages))
        return []

    return commit


async def assemble(work: Work) -> Commit:
    reading = await _Reading.of(work)
    survey = await reading.survey()
    parts = [await reading.draft(f"pages-{numbers.start}") for numbers in text_pass.page_ranges(survey.page_count)]
    pages = await asyncio.to_thread(lambda: [page for part in parts for page in _PAGES.validate_json(part)])
    document = await asyncio.to_thread(text_pass.assemble, survey, pages)
    await work.backend.library.add(reading.ref, document)

    async def commit(transaction: Transaction) -> list[Sample]:
        await documents.add_revision(transaction, work.step.job_id, reading.ref.revision, document)
        await sweeps.schedule(transaction, [reading.drafts])
        return [await documents.end_reading(transaction, work.step.job_id)]

    return commit


HANDLERS: dict[str, Handler] = {"open": open_document, "read": read_pages, "assemble": assemble}
