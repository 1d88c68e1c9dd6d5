"""Pictures of pages with known words, and PDFs that hold nothing but such pictures."""

import io
import itertools
from importlib.resources import files

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

PIXELS_PER_POINT = 200 / 72
FONTS = files("reportlab") / "fonts"


def picture_of(texts, size=(400, 300), points=11, font=FONTS / "Vera.ttf"):
    """Each text is `(x, y, words)`, in points from the top left."""
    image = Image.new("L", [round(side * PIXELS_PER_POINT) for side in size], 255)
    face = ImageFont.truetype(str(font), points * PIXELS_PER_POINT)
    for x, y, words in texts:
        ImageDraw.Draw(image).text((x * PIXELS_PER_POINT, y * PIXELS_PER_POINT), words, font=face, fill=20)
    return image


def worn(image, seed=0):
    """With a scanner's blur, grain and compression."""
    grain = np.random.default_rng(seed).normal(0, 8, (image.height, image.width))
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(0.6))) * 0.95 + grain
    jpeg = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype("uint8")).save(jpeg, "JPEG", quality=60)
    return Image.open(jpeg)


def write_scan(path, image, *, strips=1, overprint=(), invisible=False):
    """`overprint` is real text, placed like the texts of `picture_of`."""
    width, height = (side / PIXELS_PER_POINT for side in image.size)
    canvas = Canvas(str(path), (width, height), invariant=True)
    cuts = np.linspace(0, image.height, strips + 1).round().astype(int).tolist()
    for top, bottom in itertools.pairwise(cuts):
        strip = ImageReader(image.crop((0, top, image.width, bottom)))
        canvas.drawImage(strip, 0, height - bottom / PIXELS_PER_POINT, width, (bottom - top) / PIXELS_PER_POINT)
    for x, y, words in overprint:
        canvas.setFontSize(12 if invisible else 6)
        canvas.drawString(x, height - y - 10, words, mode=3 if invisible else 0)
    canvas.save()
    return path
