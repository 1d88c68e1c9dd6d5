"""Answers and their cited pages, as one HTML file that needs no network."""

import base64
import hashlib
import io
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from string import Template
from typing import Any

from PIL import Image

from pagehound.web import assets
from pagehound.web.policy import policy
from pagehound_core.result import Citation, Result, Round

_PAGE_PIXELS = 2048

PageImage = Callable[[Citation, int], bytes]
"""A JPEG of the cited page, with that many pixels on its long side."""


class Report:
    def __init__(self, page_image: PageImage) -> None:
        self._page_image = page_image
        self._answers: list[dict[str, Any]] = []
        self._pages: dict[str, dict[int, dict[str, Any]]] = {}

    def add(self, question: str, result: Result, rounds: Sequence[Round], seconds: float) -> None:
        for citation in result.citations:
            pages = self._pages.setdefault(citation.document_id, {})
            if citation.page not in pages:
                pages[citation.page] = self._page(citation)
        self._answers.append(
            {
                "question": question,
                "result": result.model_dump(mode="json"),
                "rounds": [round.model_dump(mode="json") for round in rounds],
                "seconds": seconds,
            }
        )

    def html(self) -> str:
        pages = {document: [held[number] for number in sorted(held)] for document, held in self._pages.items()}
        # Without a `<`, no document's words can end the element that holds them.
        data = json.dumps({"answers": self._answers, "pages": pages}, separators=(",", ":")).replace("<", "\\u003c")
        script, style = assets.joined_script("js/report.js"), assets.joined_style("css/report.css")
        return Template(Path(__file__).with_name("report.html").read_text(encoding="utf-8")).substitute(
            policy=policy(script_src=_hash_source(script), style_src=_hash_source(style), img_src="data:"),
            icon=_data_url("image/svg+xml", assets.text_of("icon.svg").encode()),
            style=style,
            data=data,
            script=script,
        )

    def _page(self, citation: Citation) -> dict[str, Any]:
        jpeg = self._page_image(citation, _PAGE_PIXELS)
        width, height = Image.open(io.BytesIO(jpeg)).size
        picture = {"width": width, "height": height, "image": _data_url("image/jpeg", jpeg)}
        return citation.model_dump(include={"page", "page_label"}) | picture


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def _hash_source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
