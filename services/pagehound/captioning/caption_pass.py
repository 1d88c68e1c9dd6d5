"""The captions pass: a part describes a run of pages, and the join labels the outline from their lines."""

import math

from pagehound.captioning.captioner import Captioner, together
from pagehound.captioning.pages import PageCaptions, caption_page
from pagehound.captioning.topics import with_topics
from pagehound_core.documents.types import Document
from pagehound_core.errors import InputError
from pagehound_core.reading import Reading
from pagehound_core.settings import Settings

# Raise it whenever a prompt, or what is sent with it, changes.
_VERSION = 1
_PAGES_IN_A_PART = 8


def recipe(settings: Settings) -> str | None:
    if endpoint := settings.endpoint("captioning"):
        return f"captions {_VERSION}, {endpoint.model or endpoint.url}, pictures {settings.model_max_images > 0}"
    if settings.captions == "on":
        raise InputError(
            "bad_setting",
            "PAGEHOUND_CAPTIONS is on, but there is no model to write them: "
            "set PAGEHOUND_CAPTIONING_MODEL_URL or PAGEHOUND_MODEL_URL.",
        )
    return None


async def plan(reading: Reading) -> int:
    return math.ceil(len((await reading.document()).pages) / _PAGES_IN_A_PART)


async def do_part(reading: Reading, index: int) -> None:
    if await reading.find(f"part-{index}", list[PageCaptions]) is not None:
        return
    pages = (await reading.document()).pages[index * _PAGES_IN_A_PART : (index + 1) * _PAGES_IN_A_PART]
    captioner = await Captioner.of(reading)
    captions = await together(caption_page(captioner, page) for page in pages)
    await reading.keep(f"part-{index}", list[PageCaptions], captions)


async def join(reading: Reading) -> Document:
    document, captioner = await reading.document(), await Captioner.of(reading)
    parts = [await reading.draft(f"part-{index}", list[PageCaptions]) for index in range(await plan(reading))]
    captions = [own for part in parts for own in part]
    pages = [own.written_on(page) for own, page in zip(captions, document.pages, strict=True)]
    return document.model_copy(
        update={
            "pages": pages,
            "outline": await with_topics(captioner, document.outline, pages),
            "passes": document.passes | {"captions": captioner.model.model_name},
        }
    )
