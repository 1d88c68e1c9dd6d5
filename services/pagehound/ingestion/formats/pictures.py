"""Pictures as a viewer shows them: upright, in RGB or grey, and on white."""

import io
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps, ImageSequence

from pagehound.ingestion.formats.limits import Limits

_PAGE_PIXELS = 25_000_000
_EMBEDDED_PIXELS = 4_000_000
_LONGEST_JPEG_SIDE = 65_000
_SUBFILE_TYPE, _THUMBNAIL = 254, 1
# Pillow's own limit would come before the operator's.
Image.MAX_IMAGE_PIXELS = None


class Bitmap(NamedTuple):
    jpeg: bytes
    width: float
    height: float


def frames(file: Path, limits: Limits) -> Iterator[Bitmap]:
    with Image.open(file, formats=["PNG", "JPEG", "TIFF"]) as image:
        if image.format != "TIFF":
            yield _bitmap(image, limits, _PAGE_PIXELS)
            return
        for count, frame in enumerate(ImageSequence.Iterator(image), 1):
            limits.check_pages(count)
            limits.check_pixels(*frame.size)
        for index, frame in enumerate(ImageSequence.Iterator(image)):
            if not (index and frame.getexif().get(_SUBFILE_TYPE, 0) & _THUMBNAIL):
                yield _bitmap(frame, limits, _PAGE_PIXELS)


def embedded(data: bytes, limits: Limits) -> Bitmap | None:
    """None for a vector drawing or a broken picture, which is no reason to refuse its document."""
    try:
        with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "TIFF", "GIF", "BMP", "WEBP"]) as image:
            return _bitmap(image, limits, _EMBEDDED_PIXELS)
    except OSError:
        return None


def _bitmap(image: Image.Image, limits: Limits, most_pixels: int) -> Bitmap:
    limits.check_pixels(*image.size)
    across, down = map(float, image.info.get("dpi", (1, 1)))
    # A fax has half as many lines to the inch as dots.
    stretch = across / down if down > 0 and 0.3 < across / down < 3 else 1
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        image = image.convert("F")
        brightest = max(float(image.getextrema()[1]), 1)  # type: ignore[arg-type]
        image = image.point(lambda value: value * (255 / brightest))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("L" if image.mode in ("1", "L", "F") else "RGB")
    width, height = image.size
    shrink = min(math.sqrt(most_pixels / (width * height)), _LONGEST_JPEG_SIDE / max(width, height))
    image.thumbnail((math.ceil(width * shrink), math.ceil(height * shrink)))
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=92, subsampling=0)
    return Bitmap(jpeg.getvalue(), width, height * stretch)
