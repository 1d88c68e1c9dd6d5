"""Ten times the pages, and ten times the stored documents and questions."""

import statistics

from benchmarks import long_document
from benchmarks.speed.figures import Figure
from benchmarks.speed.in_process import timed

USUAL = 20_000
# Noise allowed in what should not change at all.
FLAT = 1 / 1.5
COPIES = """
    WITH original AS (SELECT * FROM questions WHERE id = %(question)s), numbers AS (
        SELECT gen_random_uuid() AS id, number FROM generate_series(1, %(count)s) number
    ), asked AS (
        INSERT INTO questions (id, tenant_id, question, document_ids, early, budget, seed, priority, deadline, metadata,
                               external_id, state, result, finished_at, created_at)
        SELECT numbers.id, tenant_id, question, ARRAY[numbers.id], early, budget, seed, priority, deadline, metadata,
               numbers.id::text, state, result, finished_at, created_at - number * interval '1 second'
        FROM original, numbers
    ), tied AS (
        INSERT INTO question_documents SELECT numbers.id, numbers.id, tenant_id, '{}' FROM original, numbers
    ), content AS (
        INSERT INTO contents (id, tenant_id, fingerprint, size, state)
        SELECT numbers.id, tenant_id, numbers.id::text, 1, 'ready' FROM original, numbers
    )
    INSERT INTO documents (id, tenant_id, content_id, name, name_codes, groups, metadata, created_at)
    SELECT numbers.id, tenant_id, numbers.id, name, name_codes, groups, metadata,
           created_at - number * interval '1 second'
    FROM documents, numbers WHERE documents.id = (SELECT document_ids[1] FROM original)"""


def of_pages(folder):
    measured = []
    for pages in (200, 2000):
        long_document.write_document(file := folder / f"{pages}.pdf", pages)
        own, parsers, megabytes = long_document.measure(file)
        measured.append((own + parsers, megabytes))
    for unit, usual, tenfold in zip(("CPU s", "MB"), *measured, strict=True):
        yield Figure("Reading and searching 2,000 pages, beside 200", tenfold, unit, usual, 1 / 10)


def of_rows(deployment, api, question):
    document = question["document_ids"][0]
    calls = {
        "list questions": "/v1/questions",
        "list questions by state": "/v1/questions?state=done",
        "list a document's questions": f"/v1/questions?document_id={document}",
        "find a question by external id": "/v1/questions?external_id=none",
        "list questions by metadata": "/v1/questions?metadata=case:none",
        "get a question": f"/v1/questions/{question['id']}",
        "list documents": "/v1/documents",
        "list failed documents": "/v1/documents?state=failed",
        "list documents by metadata": "/v1/documents?metadata=case:none",
        "get a document": f"/v1/documents/{document}",
    }
    measured = []
    for count in (USUAL, 9 * USUAL):
        with deployment.as_owner() as owner:
            owner.execute(COPIES, {"question": question["id"], "count": count})
            owner.execute("VACUUM ANALYZE")
        measured.append([_milliseconds(api, path) for path in calls.values()])
    for name, usual, tenfold in zip(calls, *measured, strict=True):
        yield Figure(f"{10 * USUAL:,} rows beside {USUAL:,}: {name}", tenfold, "ms", usual, FLAT)


def _milliseconds(api, path):
    return 1000 * statistics.median(timed(lambda: api.get(path).raise_for_status()) for _ in range(31))
