"""What has been read of a document."""

from functools import partial
from typing import Annotated
from urllib.parse import quote
from uuid import UUID

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from pagehound.api.caller import Caller
from pagehound.api.problems import documented
from pagehound_core import state
from pagehound_core.corpus import PAGE_PIXELS
from pagehound_core.documents.page_views import PageInfo, PageText, Word
from pagehound_core.documents.types import Document, DocumentRef, Outline, Page, source_key
from pagehound_core.errors import NotFoundError
from pagehound_core.jobs import collections, documents, sweeps
from pagehound_core.jobs.catalogue import StoredCatalogue
from pagehound_core.jobs.collections import Scope
from pagehound_core.result import SearchHit

router = APIRouter(tags=["Pages"], responses=documented(409))

_SIZE_STEP = 256


class Search(state.Query, Scope):
    document_ids: list[UUID] = Field([], max_length=100)


class Pages(BaseModel):
    items: list[PageInfo]


class Hits(BaseModel):
    items: list[SearchHit]


async def _revision(
    caller: Caller,
    document_id: UUID,
    revision: Annotated[int | None, Query(ge=1, description="As a citation gives it. Default: the latest.")] = None,
) -> tuple[DocumentRef, Document]:
    async with caller.transaction() as transaction:
        ref = documents.pin(caller.tenant, await documents.get(transaction, document_id), revision)
    return ref, await caller.backend.library.document(ref)


Revision = Annotated[tuple[DocumentRef, Document], Depends(_revision)]


def _page(document: Document, number: int) -> Page:
    if not 1 <= number <= len(document.pages):
        raise NotFoundError("page", number)
    return document.pages[number - 1]


@router.get(
    "/documents/{document_id}/file",
    response_class=StreamingResponse,
    responses={200: {"content": {"application/octet-stream": {}}}},
)
async def get_file(caller: Caller, document_id: UUID) -> StreamingResponse:
    """The file as it was uploaded, or unlocked if it came with a password."""
    async with caller.transaction() as transaction:
        record = await documents.get(transaction, document_id)
    chunks = await caller.backend.objects.stream(source_key(sweeps.content_prefix(caller.tenant, record.content_id)))
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(record.name, safe='')}"}
    return StreamingResponse(chunks, headers=headers, media_type="application/octet-stream")


@router.get("/documents/{document_id}/outline")
async def get_outline(revision: Revision) -> Outline:
    """Its sections, figures and tables."""
    return revision[1].outline


def _info(page: Page) -> PageInfo:
    fields = page.model_dump(include={"location", "width", "height", "source"})
    return PageInfo(page=page.number, page_label=page.label, **fields)


@router.get("/documents/{document_id}/pages")
async def list_pages(revision: Revision) -> Pages:
    """Every page's size and printed number."""
    return Pages(items=list(map(_info, revision[1].pages)))


@router.get("/documents/{document_id}/pages/{number}/text")
async def get_page_text(revision: Revision, number: int) -> PageText:
    """The page's words, with their boxes."""
    page = _page(revision[1], number)
    boxes = page.boxes.round(4).tolist()
    words = [Word(text=page.text[start:end], box=box) for (start, end), box in zip(page.word_spans, boxes, strict=True)]
    return PageText(text=page.text, words=words, **dict(_info(page)))


@router.get(
    "/documents/{document_id}/pages/{number}/image",
    response_class=Response,
    responses={200: {"content": {"image/jpeg": {}}}},
)
async def get_page_image(
    caller: Caller,
    revision: Revision,
    number: int,
    size: Annotated[int, Query(ge=1, le=4096, description="Pixels on the long side, rounded up to 256.")] = PAGE_PIXELS,
) -> Response:
    """The page as displayed. A citation's boxes are fractions of this picture."""
    ref, document = revision
    long_side = -(-size // _SIZE_STEP) * _SIZE_STEP
    jpeg = await caller.backend.library.image(ref, _page(document, number).number, long_side)
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=300"})


@router.post("/search")
async def search_pages(caller: Caller, search: Search) -> Hits:
    """The best pages for a query, at once."""
    search.check(document_ids=search.document_ids)
    if search.collection_id:
        return Hits(items=await _search_collection(caller, search.collection_id, search))
    async with caller.transaction() as transaction:
        records = await documents.get_many(transaction, list(dict.fromkeys(search.document_ids)))
    corpus = await caller.backend.library.corpus([documents.pin(caller.tenant, record) for record in records])
    return Hits(items=await corpus.search(search.query, search.top))


async def _search_collection(caller: Caller, collection: UUID, search: Search) -> list[SearchHit]:
    library = caller.backend.library
    as_caller = partial(caller.backend.database.of, caller.tenant, caller.groups)
    catalogue = StoredCatalogue(as_caller, library.embedder, collection, search.filter)
    hits = await library.search(catalogue, search.query, search.top)
    async with caller.transaction() as transaction:
        await collections.hold(transaction, collection)
        transaction.subjects += [UUID(hit.document_id) for hit in hits]
    return hits
