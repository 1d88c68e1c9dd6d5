"""Reading a set's questions, and converting the public benchmarks' formats."""

import json

import pytest

from pagehound.evaluation.converters import convert
from pagehound.evaluation.dataset import read_cases
from pagehound_core.errors import InputError

FIRST = '{"id": "a", "document": "a.pdf", "question": "Où\u2028est-il ?", "answer": 12, "evidence_pages": [2]}'
SECOND = '{"id": 7, "document": "b.pdf", "question": "Which?", "answer": ["x", "y"]}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("between", ["\n", "\r\n", "\r\n \r\n\r\n"])
def test_questions_read_the_same_however_they_were_saved(tmp_path, encoding, between):
    (tmp_path / "questions.jsonl").write_bytes((FIRST + between + SECOND).encode(encoding))
    assert [(q.id, q.question, labels.answer, labels.evidence_pages) for q, labels in read_cases(tmp_path)] == [
        ("a", "Où\u2028est-il ?", "12", [2]),
        (7, "Which?", "['x', 'y']", None),
    ]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (SECOND[:-1], "one JSON object"),
        ("[1]", "not a JSON object"),
        (FIRST, "already used on line 1"),
        (SECOND.replace('"question"', '"query"'), "question: Field required"),
        (SECOND.replace("b.pdf", "../b.pdf"), "inside documents/"),
        (SECOND.replace('"answer"', '"evidence_pages"'), "evidence_pages.0"),
        (SECOND.replace("Which", "\udce9"), "not UTF-8"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, fault):
    (tmp_path / "questions.jsonl").write_bytes(f"{FIRST}\n\n{line}\n".encode(errors="surrogateescape"))
    with pytest.raises(InputError, match=f"line 3: .*{fault}"):
        read_cases(tmp_path)


def test_mmlongbench_lists_are_taken_out_of_their_strings(tmp_path):
    sample = {"doc_type": "Guidebook", "question": "Which?", "answer": "['a', 'b']", "answer_format": "List"}
    sample |= {"doc_id": "guide.pdf", "evidence_pages": "[4, 9]", "evidence_sources": "['Chart']"}
    (tmp_path / "samples.json").write_text(json.dumps([sample, sample | {"doc_id": "lost.pdf"}], indent=4))
    (tmp_path / "documents").mkdir()
    (tmp_path / "documents" / "guide.pdf").write_bytes(b"guide")
    assert convert("mmlongbench", tmp_path / "samples.json", tmp_path / "set") == (2, ["lost.pdf"])
    (question, labels), _ = read_cases(tmp_path / "set")
    assert (tmp_path / "set" / "documents" / question.document).read_bytes() == b"guide"
    assert (labels.evidence_pages, labels.evidence_sources) == ([4, 9], ["Chart"])
    assert (labels.answer, labels.answer_format, labels.kind) == ("['a', 'b']", "List", "Guidebook")


def test_financebench_pages_come_to_count_from_one_and_no_other_set_is_overwritten(tmp_path, folder):
    evidence = [
        {"doc_name": name, "evidence_page_num": page} for name, page in [("A", 6), ("A", 0), ("B", 3), ("A", 6)]
    ]
    sample = {"financebench_id": "f1", "doc_name": "A", "question": "How much?", "answer": "$5", "evidence": evidence}
    source = tmp_path / "data" / "open.jsonl"
    for path, text in [(source, json.dumps(sample)), (tmp_path / "pdfs" / "A.pdf", "filing")]:
        path.parent.mkdir()
        path.write_text(text)
    assert convert("financebench", source, tmp_path / "new") == (1, [])
    [(question, labels)] = read_cases(tmp_path / "new")
    assert (question.id, question.document, labels.evidence_pages) == ("f1", "A.pdf", [1, 7])
    with pytest.raises(InputError, match="holds other questions"):
        convert("financebench", source, folder)
