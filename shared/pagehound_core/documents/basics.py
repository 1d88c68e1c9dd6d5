"""What all the document types are made of."""

from pydantic import BaseModel, ConfigDict

Box = tuple[float, float, float, float]
"""`x0, y0, x1, y1` from 0 to 1, from the top left of the page as displayed."""


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")


def storable(text: str) -> str:
    if "\x00" in text:
        raise ValueError("it holds a NUL character")
    return text
