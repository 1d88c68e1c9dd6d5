"""Search outside English, and with an embedding endpoint."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pagehound_core.corpus import Library
from pagehound_core.documents.types import Document, DocumentRef, Outline
from pagehound_core.errors import ModelError, ModelUnavailableError
from pagehound_core.objects import FolderStore
from pagehound_core.retrieval import similarity
from pagehound_core.retrieval.languages import folded, is_english
from pagehound_core.settings import Settings
from tests.support.languages import PAGES
from tests.support.pdfs import page_of

CONCEPTS = [("employ", "직원"), ("water", "물만"), ("dividend", "배당"), ("head office", "본사")]


class Embeddings(BaseHTTPRequestHandler):
    """Knows a few words in two languages. Its cosines are all above 0.95, and its rows come in reverse."""

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, self.headers["Authorization"], body))
        rows = [
            {"index": place, "embedding": [any(word in text for word in own) / 1 for own in CONCEPTS] + server.shared}
            for place, text in enumerate(body["input"])
        ]
        reply = json.dumps(server.reply or {"data": rows[::-1]}).encode()
        self.send_response(server.status if all(body["input"]) else 400)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *args):
        pass


@pytest.fixture
def endpoint():
    with ThreadingHTTPServer(("127.0.0.1", 0), Embeddings) as server:
        server.requests, server.status, server.reply, server.shared = [], 200, None, [5.0]
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def open_pages(tmp_path):
    async def run(texts, **settings):
        library = Library(FolderStore(tmp_path), Settings(model_retries=0, **settings))
        ref = DocumentRef(id="d", name="d", revision=1, prefix="d")
        pages = [page_of(text, number) for number, text in enumerate(texts, 1)]
        await library.add(ref, Document(pages=pages, outline=Outline(), passes={}))
        return await library.corpus([ref])

    return run


async def best(corpus, query):
    return (await corpus.search(query, 1))[0].page


@pytest.mark.parametrize("language", PAGES)
async def test_each_question_finds_its_page(open_pages, language):
    corpus = await open_pages(PAGES[language])
    wanted = {question: page for page, asked in enumerate(PAGES[language].values(), 1) for question in asked}
    assert {question: await best(corpus, question) for question in wanted} == wanted


def test_languages_are_told_apart():
    texts = ["Who leads El Niño research at 清华?", "Wer war das?", "매출", "net sales 2021", ""]
    assert [is_english(text) for text in texts] == [True, False, False, None, None]
    assert folded("Grö-\nße") == folded("GROESSE")


async def test_an_endpoints_vectors_count_whatever_their_scale_or_the_language(open_pages, endpoint):
    corpus = await open_pages([*PAGES["Korean"], ""], embedding_url=endpoint.url, embedding_api_key="key")
    asked = ["Where is the head office?", "How many does it employ?", "What was the dividend?", "water use"]
    assert [await best(corpus, question) for question in asked] == [2, 4, 6, 7]
    assert await best(corpus, "매출은 얼마입니까?") == 3
    path, key, body = endpoint.requests[1]
    assert (path, key, body["model"]) == ("/v1/embeddings", "Bearer key", "Qwen/Qwen3-Embedding-0.6B")
    assert body["input"][0].startswith("Instruct:")


async def test_a_question_in_another_language_finds_an_english_page(open_pages, endpoint):
    pages = ["The report of the board.", "The plant used water.", "We employ 840 of them.", "The dividend rose."]
    assert await best(await open_pages(pages, embedding_url=endpoint.url), "직원이 몇 명입니까?") == 3


async def test_each_embedder_has_its_own_index_and_only_a_configured_one_is_called(open_pages, endpoint, tmp_path):
    texts = ["The tide.", "The water."]
    built_in = await open_pages(texts, model_url=endpoint.url, embedding_model="a", embedding_api_key="key")
    assert await best(built_in, "water") == 2
    assert not endpoint.requests
    corpora = [await open_pages(texts, embedding_url=endpoint.url, embedding_model=name) for name in "aba"]
    indexes = [index for corpus in (built_in, *corpora) for index in await corpus.indexes()]
    assert [body["model"] for _, _, body in endpoint.requests] == ["a", "b"]
    assert len(list(tmp_path.glob("d/r1/pages-*"))) == 3
    with pytest.raises(ValueError, match="different embedders"):
        await similarity(indexes, "water")
    endpoint.shared = [5.0, 5.0]
    with pytest.raises(ModelError, match="another model under the same name"):
        await best(corpora[0], "water")


@pytest.mark.parametrize(
    ("status", "reply", "error", "words"),
    [
        (503, None, ModelUnavailableError, "kept failing"),
        (200, {"data": [{"index": 0, "embedding": [1.0]}]}, ModelUnavailableError, "no usable reply"),
        (200, {"hello": 1}, ModelUnavailableError, "no usable reply"),
        (401, None, ModelError, "PAGEHOUND_EMBEDDING_API_KEY"),
        (404, None, ModelError, "PAGEHOUND_EMBEDDING_MODEL"),
    ],
)
async def test_a_failing_endpoint_is_named_and_leaves_no_index(open_pages, endpoint, status, reply, error, words):
    corpus = await open_pages(["The tide.", "The water."], embedding_url=endpoint.url)
    endpoint.status, endpoint.reply = status, reply
    with pytest.raises(error, match=words):
        await best(corpus, "water")
    endpoint.status, endpoint.reply = 200, None
    assert await best(corpus, "water") == 2
