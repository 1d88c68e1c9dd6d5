"""Picks, by their names, the GGUF files that make one vision model."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from pagehound_core.errors import InputError

_PART = re.compile(r"-\d{5}-of-(\d{5})(?=\.gguf$)")
_QUANTISATION = re.compile(r"(?<![a-z0-9])(?:[it]?q\d(?:_[a-z0-9]+)*|b?f16|f32|mxfp4)(?![a-z0-9])", re.IGNORECASE)
# The smallest that keeps the picture's detail comes first.
_PROJECTORS = ("Q8_0", "F16", "BF16", "F32")


class ModelFiles(NamedTuple):
    parts: list[str]
    """The language model. llama.cpp is given the first part, and finds the others."""
    projector: str


def choose_files(names: Iterable[str], quantisation: str, repository: str) -> ModelFiles:
    files = sorted(name for name in names if name.endswith(".gguf"))
    projectors = [name for name in files if "mmproj" in PurePosixPath(name).name.lower()]
    models = [name for name in files if name not in projectors]
    if not models:
        raise _unsuitable(f"{repository} has no GGUF weights")
    if not projectors:
        raise _unsuitable(f"{repository} has no mmproj file, without which the model cannot see pages")
    # A name that states no quantisation is taken only where there is no other kind.
    offered = sorted({_quantisation_of(name) for name in models} - {""})
    wanted = quantisation.upper() if offered else ""
    matching = [name for name in models if _quantisation_of(name) == wanted]
    if not matching:
        raise InputError(
            "bad_setting",
            f"{repository} has no {quantisation} weights: "
            f"set PAGEHOUND_LOCAL_MODEL_QUANTISATION to one of {', '.join(offered)}.",
        )
    if len({_PART.sub("", name) for name in matching}) > 1:
        raise _unsuitable(f"{repository} holds several models ({', '.join(matching[:3])})")
    if (split := _PART.search(matching[0])) and int(split[1]) != len(matching):
        raise _unsuitable(f"{repository} lacks some parts of {matching[0]}")
    preferred = (name for kind in _PROJECTORS for name in projectors if _quantisation_of(name) == kind)
    return ModelFiles(matching, next(preferred, projectors[0]))


def _quantisation_of(name: str) -> str:
    stated: list[str] = _QUANTISATION.findall(name)
    return stated[-1].upper() if stated else ""


def _unsuitable(fault: str) -> InputError:
    return InputError(
        "bad_setting",
        f"{fault}: set PAGEHOUND_LOCAL_MODEL_REPOSITORY to a repository or folder with one vision model "
        "in GGUF and its mmproj file.",
    )
