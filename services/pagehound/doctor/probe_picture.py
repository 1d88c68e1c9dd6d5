"""A picture of a number that cannot be guessed, for whatever claims to read pictures."""

import secrets

from PIL import Image, ImageDraw


def picture_of_a_number() -> tuple[Image.Image, str]:
    number = str(10_000 + secrets.randbelow(90_000))
    picture = Image.new("RGB", (448, 224), "white")
    ImageDraw.Draw(picture).text((224, 112), number, "black", font_size=72, anchor="mm")
    return picture, number
