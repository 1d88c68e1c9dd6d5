import pytest

from pagehound.local_model.gguf_files import choose_files
from pagehound_core.errors import InputError

QWEN = [
    "README.md",
    *(f"Qwen3VL-4B-Instruct-{kind}.gguf" for kind in ("F16", "Q4_K_M", "Q8_0")),
    *(f"mmproj-Qwen3VL-4B-Instruct-{kind}.gguf" for kind in ("F16", "Q8_0")),
]
SPLIT = ["Q8_0/big-00001-of-00002.gguf", "Q8_0/big-00002-of-00002.gguf"]


@pytest.mark.parametrize(
    ("names", "quantisation", "parts", "projector"),
    [
        (QWEN, "Q4_K_M", ["Qwen3VL-4B-Instruct-Q4_K_M.gguf"], "mmproj-Qwen3VL-4B-Instruct-Q8_0.gguf"),
        (QWEN, "q8_0", ["Qwen3VL-4B-Instruct-Q8_0.gguf"], "mmproj-Qwen3VL-4B-Instruct-Q8_0.gguf"),
        (
            ["m-BF16.gguf", "m.f16.gguf", "mmproj-BF16.gguf", "mmproj-F16.gguf"],
            "F16",
            ["m.f16.gguf"],
            "mmproj-F16.gguf",
        ),
        (["m-Q2_K.gguf", "m-Q2_K_L.gguf", "m.mmproj.gguf"], "Q2_K", ["m-Q2_K.gguf"], "m.mmproj.gguf"),
        (["mine.gguf", "mmproj.gguf"], "Q4_K_M", ["mine.gguf"], "mmproj.gguf"),
        ([*SPLIT, "mmproj.gguf"], "Q8_0", SPLIT, "mmproj.gguf"),
    ],
)
def test_the_files_are_chosen_by_name(names, quantisation, parts, projector):
    assert choose_files(names, quantisation, "a/b") == (parts, projector)


@pytest.mark.parametrize(
    ("names", "fault"),
    [
        (["model.safetensors"], "has no GGUF weights"),
        (["m-Q8_0.gguf"], "has no mmproj file"),
        (["m-F16.gguf", "m-IQ4_XS.gguf", "mmproj.gguf"], "has no Q8_0 weights: .* one of F16, IQ4_XS"),
        (["one-Q8_0.gguf", "two-Q8_0.gguf", "mmproj.gguf"], "holds several models"),
        ([SPLIT[0], "mmproj.gguf"], "lacks some parts"),
    ],
)
def test_a_repository_that_makes_no_vision_model_is_refused(names, fault):
    with pytest.raises(InputError, match=f"^a/b {fault}"):
        choose_files(names, "Q8_0", "a/b")
