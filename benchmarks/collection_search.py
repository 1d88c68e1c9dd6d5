"""Finding the right document and page in a collection, and how long that takes at 100,000 pages.

python -m benchmarks.collection_search SET [DATA]

SET is laid out for `pagehound eval`. The servers' data is kept in DATA, if it is given, and used again.
"""

import json
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from uuid import uuid4

from pagehound import Settings
from pagehound.local import blocking
from pagehound.stack.servers import Servers
from pagehound_core.jobs import sweeps
from pagehound_core.jobs.catalogue import SHORTLIST, StoredCatalogue
from pagehound_core.retrieval.cards import Clues
from pagehound_core.retrieval.catalogue import find_documents
from pagehound_core.retrieval.embedders import BUILT_IN
from pagehound_core.servers.database import Database
from pagehound_core.servers.s3 import S3Store
from tests.support.deployment import Deployment

PAGES = 100_000
TENANT, GROUPS = "benchmark", ["analysts"]
COPY = """
    WITH content AS (
        INSERT INTO contents (id, tenant_id, fingerprint, size, state, revision)
        SELECT %(new)s, tenant_id, %(new)s::text, size, state, revision FROM contents WHERE id = %(old)s
    ), pages AS (
        INSERT INTO catalogue
        SELECT %(new)s, first_page, tenant_id, page_count, words, embedder, vectors, sketches
        FROM catalogue WHERE content_id = %(old)s
    ), document AS (
        INSERT INTO documents (id, tenant_id, content_id, name, name_codes, groups, metadata)
        SELECT %(new)s, tenant_id, %(new)s, name, name_codes, %(groups)s, metadata
        FROM documents WHERE content_id = %(old)s RETURNING id, tenant_id
    )
    INSERT INTO collection_documents SELECT %(collection)s, id, tenant_id FROM document"""


def collection(api, name, fill):
    if found := api.get("/v1/collections", params={"name": name}).json()["items"]:
        return found[0]["id"]
    made = api.post("/v1/collections", json={"name": f"unfinished {uuid4()}"}).json()["id"]
    fill(made)
    return api.patch(f"/v1/collections/{made}", json={"name": name}).json()["id"]


def upload(api, folder, into):
    for sent in [api.upload(file, collection_id=into).json() for file in sorted((folder / "documents").iterdir())]:
        assert api.get(f"/v1/documents/{sent['id']}?wait=600", timeout=700).json()["state"] == "ready"


@blocking
async def multiply(deployment, tenant, into):
    """Copies of what was read, as separate documents. One in five is for a group that the asker is not in."""
    store, pages = S3Store(deployment.settings), 0
    originals = deployment.sql("SELECT content_id, page_count FROM revisions ORDER BY page_count")
    with deployment.as_owner() as owner:
        while pages < PAGES:
            for row in originals:
                old, new = row["content_id"], uuid4()
                for key in await store.keys(f"{sweeps.content_prefix(tenant, old)}/r1/"):
                    await store.put(key.replace(str(old), str(new)), await store.get(key))
                groups = [["board"], GROUPS, [], [], []][new.int % 5]
                owner.execute(COPY, {"old": old, "new": new, "groups": groups, "collection": into})
                pages += row["page_count"]
        owner.execute("VACUUM ANALYZE")


def search(api, question, **scope):
    started = time.perf_counter()
    hits = api.post("/v1/search", json={"query": question["question"], **scope}).raise_for_status().json()["items"]
    found = {hit["page"] for hit in hits if hit["document"] == question["document"]}
    return len(found & {*question["evidence_pages"]}) / len(question["evidence_pages"]), time.perf_counter() - started


@blocking
async def catalogue_figures(deployment, tenant, within, questions):
    """As the services' own database user."""
    places, seconds = [], []
    async with Database(deployment.settings) as database:
        catalogue = StoredCatalogue(partial(database.of, tenant, GROUPS), BUILT_IN, within, {})
        for question in questions:
            started = time.perf_counter()
            names = [lead.ref.name for lead in await find_documents(catalogue, question["question"])]
            seconds.append(time.perf_counter() - started)
            places.append(question["document"] in names[:3])
        values = catalogue.values(
            tenant, Clues.of(question["question"]), BUILT_IN.embed_for_index([question["question"]])[0]
        )
        async with catalogue.transaction() as transaction:
            plan = await transaction.all(f"EXPLAIN (ANALYZE, COSTS OFF, BUFFERS OFF) {SHORTLIST}", **values)
    return statistics.mean(places), statistics.median(seconds), "\n".join(row["QUERY PLAN"][:150] for row in plan)


def measure(deployment, folder):
    questions = [json.loads(line) for line in (folder / "questions.jsonl").read_text().splitlines()]
    questions = [question for question in questions if question["evidence_pages"]]
    api = deployment.new_key(TENANT, groups=GROUPS)
    [tenant] = [row["tenant_id"] for row in deployment.sql("SELECT tenant_id FROM tenants")]
    small = collection(api, "set", partial(upload, api, folder))
    listed = api.get("/v1/documents", params={"collection_id": small, "limit": 200}).json()["items"]
    ids = {document["name"]: document["id"] for document in listed}
    alone = statistics.mean(search(api, each, document_ids=[ids[each["document"]]])[0] for each in questions)
    recalls, seconds = zip(*(search(api, each, collection_id=small) for each in questions), strict=True)
    top_3, _, _ = catalogue_figures(deployment, tenant, small, questions)
    print(f"{len(ids)} documents, {sum(each['page_count'] for each in listed):,} pages, {len(questions)} questions")
    print(f"Right document in the top 3: {top_3:.1%}. Median search: {statistics.median(seconds) * 1000:.0f} ms")
    print(f"Page recall at 5: {statistics.mean(recalls):.1%}, against {alone:.1%} when told the document")
    large = collection(api, "copies", partial(multiply, deployment, tenant))
    _, finding, plan = catalogue_figures(deployment, tenant, large, questions)
    times = sorted(search(api, each, collection_id=large)[1] for each in questions)
    median, slow = statistics.median(times), times[len(times) * 95 // 100]
    print(f"{plan}\n{PAGES:,} pages: median {median * 1000:.0f} ms, of which {finding * 1000:.0f} to find documents")
    print(f"95th percentile: {slow * 1000:.0f} ms")
    return top_3 >= 0.9 and statistics.mean(recalls) >= alone - 0.1 and median < 0.3


def main(folder, data=None):
    with tempfile.TemporaryDirectory(prefix="pagehound-") as scratch:
        with (
            Servers(Path(data or scratch), Settings().downloads) as servers,
            Deployment(servers, scratch, PAGEHOUND_LAYOUT="off") as deployment,
        ):
            met = measure(deployment, Path(folder))
        sys.exit(not met)


if __name__ == "__main__":
    main(*sys.argv[1:])
