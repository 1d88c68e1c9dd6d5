"""PP-OCR's two models: one finds the lines of text in a picture, the other reads a line."""

import functools
import re
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Quad = NDArray[np.float64]
"""Four corners in pixels, clockwise from the top left of the text as it is read."""

# Finding a line takes far fewer pixels than reading it.
_DETECTOR_PIXELS = 1280
_LINE_PIXELS = 48
# The recogniser's cost is proportional to a line's width, and it reads narrowed letters as well.
_NARROWING = 0.8
_SURE = 0.9
# In characters for each line height. The recogniser passes over letters that it does not know.
_SPARSEST = 0.55


@dataclass(frozen=True)
class ReadLine:
    quad: Quad
    words: list[tuple[str, Quad]]
    confidence: float

    @property
    def is_sure(self) -> bool:
        characters = sum(len(word) + 1 for word, _ in self.words)
        return self.confidence >= _SURE and characters >= _SPARSEST * elongation(self.quad)


def elongation(quad: Quad) -> float:
    """A line's length over its height."""
    return float(np.linalg.norm(quad[1] - quad[0]) / np.linalg.norm(quad[3] - quad[0]).clip(1))


def find_lines(image: Image.Image) -> list[Quad]:
    """Each starts at the corner that is top left in the picture."""
    scale = min(_DETECTOR_PIXELS / max(image.size), 1)
    width, height = (max(round(side * scale / 32), 1) * 32 for side in image.size)
    found = _detector()(image.resize((width, height), Image.Resampling.BILINEAR)).boxes
    return [] if found is None else list(np.asarray(found, dtype=float) / (width, height) * image.size)


def read_line(image: Image.Image, quad: Quad) -> ReadLine:
    session, alphabet = _recogniser()
    likelihoods = session.run(None, {session.get_inputs()[0].name: _strip(image, quad)})[0][0]
    best = likelihoods.argmax(axis=1)
    # Each step along the line names a character or a blank, and a character may last several steps.
    steps = np.flatnonzero((best != 0) & (best != np.append(0, best[:-1])))
    text = "".join(alphabet[index] for index in best[steps])
    if not text.strip():
        return ReadLine(quad, [], 0)
    centres = (steps + 0.5) / len(best)
    reach = 0.6 * float(np.median(np.diff(centres))) if len(steps) > 1 else 0.5
    words = [
        (word.group(), _stretch(quad, centres[word.start()] - reach, centres[word.end() - 1] + reach))
        for word in re.finditer(r"\S+", text)
    ]
    printed = steps[[not character.isspace() for character in text]]
    return ReadLine(quad, words, float(likelihoods[printed, best[printed]].mean()))


def _strip(image: Image.Image, quad: Quad) -> NDArray[np.float32]:
    """The line, straightened, as the recogniser's input."""
    height = max(round(float(np.linalg.norm(quad[3] - quad[0]))), 1)
    corners = quad[[0, 3, 2, 1]].ravel().tolist()
    size = (max(round(height * elongation(quad)), 1), height)
    line = image.transform(size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC, fillcolor="white")
    narrowing = _NARROWING if elongation(quad) > 4 else 1
    width = max(round(_LINE_PIXELS * elongation(quad) * narrowing / 8), 2) * 8
    pixels = np.asarray(line.resize((width, _LINE_PIXELS), Image.Resampling.BICUBIC), dtype=np.float32)
    blue_first: NDArray[np.float32] = pixels[None, :, :, ::-1].transpose(0, 3, 1, 2) / np.float32(127.5) - 1
    return blue_first


def _stretch(quad: Quad, start: float, end: float) -> Quad:
    """The part of a line between two shares of its length."""
    shares = np.clip([start, end, end, start], 0, 1)[:, None]
    part: Quad = quad[[0, 0, 3, 3]] * (1 - shares) + quad[[1, 1, 2, 2]] * shares
    return part


@functools.cache
def _detector() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "Global.use_rec": False,
            "Det.limit_side_len": 32,
            "Det.max_candidates": 3000,
            # A wider margin takes in the edge of a bar or a cell, which is then read as a 1.
            "Det.unclip_ratio": 1.4,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
            "EngineConfig.onnxruntime.enable_cpu_mem_arena": False,
        }
    )


@functools.cache
def _recogniser() -> tuple[Any, list[str]]:
    """Run directly, since RapidOCR pads short lines and hides the lines that it could not read."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    model = files("rapidocr") / "models" / "PP-OCRv6_rec_small.onnx"
    session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
    return session, ["", *session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
