"""Draws pages and regions of pages. Runs in a parser process."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from pagehound_core.documents.types import WHOLE_PAGE, Box

if TYPE_CHECKING:
    from PIL import Image

# Past this a crop of a few words would only be blown up into more image tokens.
_MAX_PIXELS_PER_POINT = 6


@contextmanager
def open_pdf(file: Path, password: str | None = None) -> Iterator[pdfium.PdfDocument]:
    pdf = pdfium.PdfDocument(file, password=password)
    try:
        pdf.init_forms()
        yield pdf
    finally:
        pdf.close()


def draw(page: pdfium.PdfPage, long_side: int, region: Box = WHOLE_PAGE) -> "Image.Image":
    width, height = page.get_size()
    x0, y0, x1, y1 = region
    scale = min(long_side / max((x1 - x0) * width, (y1 - y0) * height), _MAX_PIXELS_PER_POINT)
    margins = (x0 * width, (1 - y1) * height, (1 - x1) * width, y0 * height)
    image: Image.Image = page.render(scale=scale, crop=margins, rev_byteorder=True).to_pil().convert("RGB")
    return image


def render_jpeg(file: Path, number: int, long_side: int, region: Box) -> bytes:
    with open_pdf(file) as pdf:
        image = draw(pdf[number - 1], long_side, region)
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=88, subsampling=0)
    return jpeg.getvalue()
