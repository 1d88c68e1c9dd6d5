"""The visual pass: each page's picture as a set of vectors, for search by its look."""

import asyncio
import math

from pagehound_core.documents.types import Document
from pagehound_core.errors import InputError
from pagehound_core.reading import Reading
from pagehound_core.retrieval import visual
from pagehound_core.settings import Endpoint, Settings


def recipe(settings: Settings) -> str | None:
    endpoint = visual.endpoint_of(settings)
    return endpoint.model if endpoint else None


async def plan(reading: Reading) -> int:
    return math.ceil(len((await reading.document()).pages) / visual.PAGES_IN_A_FILE)


async def do_part(reading: Reading, index: int) -> None:
    document, endpoint, objects = await reading.document(), _endpoint(reading), reading.library.objects
    key = visual.vectors_key(reading.last, document, endpoint.model, index)
    if await objects.get(key) is None:
        pages = document.pages[index * visual.PAGES_IN_A_FILE :][: visual.PAGES_IN_A_FILE]
        pictures = await asyncio.gather(*(_picture(reading, page.number) for page in pages))
        await objects.put(key, await visual.embed_pages(endpoint, reading.settings, pictures))


async def join(reading: Reading) -> Document:
    document = await reading.document()
    return document.model_copy(update={"passes": document.passes | {visual.PASS: str(_endpoint(reading).model)}})


async def _picture(reading: Reading, number: int) -> bytes | None:
    try:
        return await reading.library.image(reading.last, number)
    except InputError:
        return None


def _endpoint(reading: Reading) -> Endpoint:
    if (endpoint := visual.endpoint_of(reading.settings)) is None:
        raise InputError("bad_setting", "PAGEHOUND_VISUAL_URL is not set on every captioning worker.")
    return endpoint
