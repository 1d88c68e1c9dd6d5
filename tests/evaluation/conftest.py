import json

import pytest

from tests.support.pdfs import write_pdf

CASES = [
    {"id": "quay", "document": "port.pdf", "question": "How long is the quay?", "answer": "410", "evidence_pages": [3]},
    {"id": "oven", "document": "bakery.pdf", "question": "Which fuel heats the oven?", "answer": "Beech wood"},
    {"id": "moon", "document": "port.pdf", "question": "Who walked on the moon?", "answer": "Not answerable"},
]


@pytest.fixture
def folder(tmp_path):
    documents = tmp_path / "set" / "documents"
    documents.mkdir(parents=True)
    port = [f"Gardening tip {n}: water tomatoes early." for n in range(24)]
    port[2] = "The quay is 410 metres long."
    write_pdf(documents / "port.pdf", port)
    write_pdf(documents / "bakery.pdf", ["Bread is sold from six.", "The oven is heated with beech wood."])
    (documents.parent / "questions.jsonl").write_text("".join(json.dumps(case) + "\n" for case in CASES))
    return documents.parent
