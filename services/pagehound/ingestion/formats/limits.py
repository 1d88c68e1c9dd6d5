"""Refusals of files that hold too much."""

from dataclasses import dataclass

from pagehound_core.errors import InputError

_CELLS_PER_PAGE = 200
_CHARACTERS_PER_PAGE = 6000


@dataclass(frozen=True)
class Limits:
    pages: int
    megapixels: int
    unpacked_megabytes: int

    def check_pages(self, count: int) -> None:
        if count > self.pages:
            raise InputError("too_many_pages", f"it fills more than {self.pages:,} pages (PAGEHOUND_MAX_PAGES)")

    def check_text(self, characters: int) -> None:
        self.check_pages(characters // _CHARACTERS_PER_PAGE)

    def check_cells(self, count: int) -> None:
        if count > (most := self.pages * _CELLS_PER_PAGE):
            message = f"it has over {most:,} cells ({_CELLS_PER_PAGE} for each of PAGEHOUND_MAX_PAGES)"
            raise InputError("too_many_cells", message)

    def check_pixels(self, width: int, height: int) -> None:
        if width * height > self.megapixels * 1_000_000:
            raise InputError(
                "too_many_pixels",
                f"it has a picture of {width:,} by {height:,} pixels, over the limit of "
                f"{self.megapixels} megapixels (PAGEHOUND_MAX_MEGAPIXELS)",
            )

    def check_unpacked(self, size: int) -> None:
        if size > self.unpacked_megabytes << 20:
            raise InputError(
                "unpacks_too_large",
                f"it unpacks to {size >> 20:,} MB, over the limit of "
                f"{self.unpacked_megabytes:,} MB (PAGEHOUND_MAX_UNPACKED_MEGABYTES)",
            )
