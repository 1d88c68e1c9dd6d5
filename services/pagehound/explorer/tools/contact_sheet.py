import asyncio
import io

from PIL import Image, ImageDraw, ImageFont
from pydantic_ai import BinaryContent, RunContext, ToolReturn

from pagehound.explorer.desk import Desk
from pagehound_core.documents.page_refs import PageRef

_COLUMNS, _PER_SHEET, _MOST_SHEETS = 4, 16, 4
_CELL, _LABEL = 320, 26


async def contact_sheet(context: RunContext[Desk], first_page: int, last_page: int, document: int = 1) -> ToolReturn:
    """See up to 64 pages as numbered thumbnails, to find pages by their look. Small text cannot be read."""
    desk = context.deps
    refs = [PageRef(document, page) for page in desk.page_range(document, first_page, last_page)]
    desk.check_room_for_a_picture()
    room = min(_MOST_SHEETS, desk.allowance.images - desk.pictures_sent)
    refs, left_out = refs[: room * _PER_SHEET], refs[room * _PER_SHEET :]
    refs = [ref for ref in refs if desk.corpus.page(ref).source != "unreadable"]
    sheets = []
    for start in range(0, len(refs), _PER_SHEET):
        shown = refs[start : start + _PER_SHEET]
        pictures = await asyncio.gather(*map(desk.corpus.image, shown))
        sheets.append(BinaryContent(await asyncio.to_thread(_sheet, shown, pictures), media_type="image/jpeg"))
        desk.contact_sheets.append(shown)
    await desk.note(f"Viewed thumbnails of {desk.corpus.describe(refs)}")
    more = f" Pages from {left_out[0].page} on did not fit." if left_out else ""
    return ToolReturn(f"The sheets follow, labelled with file pages.{more}", content=sheets)


def _sheet(refs: list[PageRef], pictures: list[bytes]) -> bytes:
    thumbnails = [Image.open(io.BytesIO(picture)) for picture in pictures]
    for thumbnail in thumbnails:
        thumbnail.thumbnail((_CELL - 8, _CELL + 80))
    row_height = max(thumbnail.height for thumbnail in thumbnails) + _LABEL + 8
    rows = -(-len(refs) // _COLUMNS)
    sheet = Image.new("RGB", (_CELL * min(len(refs), _COLUMNS), row_height * rows), "dimgray")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(_LABEL - 6)
    for index, (ref, thumbnail) in enumerate(zip(refs, thumbnails, strict=True)):
        x, y = index % _COLUMNS * _CELL + 4, index // _COLUMNS * row_height
        pen.text((x, y + 2), f"page {ref.page}", "white", font)
        sheet.paste(thumbnail, (x, y + _LABEL))
    jpeg = io.BytesIO()
    sheet.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()
