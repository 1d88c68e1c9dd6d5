"""Which pages have no text layer worth having."""

import numpy as np

from pagehound.ingestion.garbled import is_garbled
from pagehound_core.documents.types import Page

_FEW_WORDS = 5
# A stamp or a footer over a scan: a page-sized picture, little of which real words cover.
_SCAN_SHARE, _STAMP_WORDS, _STAMP_SHARE = 0.5, 40, 0.08


def needs_ocr(page: Page) -> bool:
    if page.source == "unreadable":
        return False
    if len(page.boxes) < _FEW_WORDS and (page.picture_share > 0 or page.drawings > 0):
        return True
    return (page.picture_share > _SCAN_SHARE and _is_only_a_stamp(page)) or is_garbled(page.text)


def _is_only_a_stamp(page: Page) -> bool:
    covered = np.prod(np.unique(page.boxes, axis=0) @ [[-1, 0], [0, -1], [1, 0], [0, 1]], axis=1).sum()
    return bool(len(page.boxes) < _STAMP_WORDS or covered < _STAMP_SHARE)
