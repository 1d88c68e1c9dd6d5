import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import pagehound

# For each language: a question, the passage that answers it, and others on the same subject.
CASES = {
    "연차보고서": (
        "직원은 몇 명입니까?",
        "회사의 직원이 모두 1284명으로 늘었다.",
        ["회사의 매출은 작년보다 증가했다.", "저수지의 용량을 확장했다.", "이사회는 배당을 승인하지 않았다."],
    ),
    "年度报告": (
        "公司有多少员工？",
        "截至年底本公司共有员工一千二百人。",
        ["本公司去年的收入有所增长。", "水库的容量已经扩大。", "董事会没有批准股息。"],
    ),
    "年次報告書": (
        "従業員は何人ですか？",
        "当社の従業員数は年末に千二百人となりました。",
        ["当社の売上高は前年より増えました。", "貯水池の容量を広げました。", "取締役会は配当を承認していません。"],
    ),
    "Geschäftsbericht": (
        "Wie hoch ist die Gebuehr?",
        "Die Abwassergebühren betragen 348 Euro im Jahr.",
        ["Der Umsatz ist hoch und stieg weiter.", "Die Talsperre wurde erweitert.", "Der Vorstand hat getagt."],
    ),
    "التقرير السنوي": (
        "كم عدد الموظفين؟",
        "وبلغ مجموع موظفي الشركة ألفا ومئتين.",
        ["ارتفعت إيرادات الشركة هذا العام.", "تم توسيع سعة الخزان.", "لم يوافق المجلس على الأرباح."],
    ),
}


def slides(path, passages):
    """Far enough apart that each has a page of its own."""
    path.write_text("".join(passage + "\n" + "-\n" * 90 for passage in passages), encoding="utf-8")
    return path


@pytest.mark.parametrize("name", CASES)
def test_a_question_finds_its_passage_in_its_own_language(settings, tmp_path, name):
    question, answer, others = CASES[name]
    file = slides(tmp_path / f"{name}.txt", [*others[:2], answer, others[2]])
    best, second = pagehound.search(question, file, top=2, settings=settings)
    assert (best.document, answer in best.snippet) == (f"{name}.txt", True)
    assert best.score > second.score
    assert best.location.startswith("line")


class Bilingual(BaseHTTPRequestHandler):
    """Its vectors are all close together, as some real models' are, and only know that two words mean the same."""

    def do_POST(self):
        texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
        data = [
            {"index": n, "embedding": [5, float("직원" in text or "staff" in text)]} for n, text in enumerate(texts)
        ]
        self.send_response(503 if "outage" in texts[0] else 200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"data": data}).encode())

    def log_message(self, *args):
        pass


def test_a_configured_embedder_searches_across_languages_beside_the_built_in_index(settings, tmp_path):
    question, answer, others = CASES["연차보고서"]
    file = slides(tmp_path / "report.txt", [*others, answer])
    before = pagehound.search(question, file, settings=settings)
    with ThreadingHTTPServer(("127.0.0.1", 0), Bilingual) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        remote = pagehound.Settings(home=settings.home, embedding_url=url, model_retries=0)
        assert answer in pagehound.search("How many staff are there?", file, settings=remote)[0].snippet
        with pytest.raises(pagehound.ModelError, match="503"):
            pagehound.search("outage", file, settings=remote)
        server.shutdown()
    assert pagehound.search(question, file, settings=settings) == before
