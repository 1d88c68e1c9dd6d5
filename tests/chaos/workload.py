"""Documents, questions and a model whose answers depend on the request alone."""

import json
import random
import re
import time
from dataclasses import dataclass, field

import httpx2

from pagehound_core.journal import request_digest
from tests.support.pdfs import write_pdf
from tests.support.scripted_model import Reply, calls, decides, fails, keeps, reports, says

MODEL_TIMEOUT = 4


def write_documents(folder, count):
    """Every tenth is long enough to be read in several parts."""
    return [
        write_pdf(folder / f"dam-{n}.pdf", [f"Dam {n} is {100 + n} metres wide.", *["Notes."] * (2 if n % 10 else 55)])
        for n in range(count)
    ]


def question_text(number):
    return f"Case {number}: how wide is the dam?"


def case_of(request):
    return int(re.search(r"Case (\d+):", request.text)[1])


def sound_reply(request):
    """Some cases use a tool, and some need a second round."""
    case = case_of(request)
    if request.role == "refiner":
        return keeps("e1")
    if request.role == "reflector":
        if case % 5 == 0 and "round 1 of" in request.text:
            return decides("explore", queries=["width of the dam"])
        return decides("answer", re.search(r"is (\d+) metres", request.text)[1], "e1")
    report = reports((1, re.search(r"Dam \d+ is \d+ metres wide", request.text)[0]))
    if "response_format" in request.body:
        return says(report.message["tool_calls"][0]["function"]["arguments"])
    return (
        calls(("find_exact", {"text": "spillway"})) if case % 3 == 0 and len(request.body["messages"]) == 2 else report
    )


@dataclass
class Model:
    """Plays every role. It keeps no request, so that a long run stays small."""

    seconds: float = 0
    fault_share: float = 0
    chance: random.Random = field(default_factory=random.Random)
    received: list = field(default_factory=list)
    """The time and digest of each request."""
    faulted: set = field(default_factory=set)
    misled: set = field(default_factory=set)
    """Cases that were told nonsense, and so made one call more."""

    def play(self, endpoint):
        def reply(request):
            endpoint.requests.clear()
            return self.reply(request)

        endpoint.script(**{role: [reply] for role in ("explorer", "refiner", "reflector")})

    def reply(self, request):
        self.received.append((time.time(), request_digest(request.body)))
        time.sleep(self.seconds)
        if self.chance.random() >= self.fault_share:
            return sound_reply(request)
        fault = self.chance.choice(["silence", 429, 500, "broken body", "nonsense"])
        if fault == "nonsense" and request.role != "explorer" and len(request.body["messages"]) == 2:
            self.misled.add(case_of(request))
            return says("Colourless green ideas {")
        self.faulted.add(case_of(request))
        if fault == "silence":
            time.sleep(MODEL_TIMEOUT + 1)
        return (
            Reply({"oops": json.dumps(fault)}, status=202)
            if fault == "broken body"
            else fails(429 if fault == 429 else 500, "down")
        )


def persistently(send, seconds=240):
    """As a careful client would: the same request again, until the API has taken it."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if (reply := send()).status_code != 503:
                return reply.raise_for_status().json()
        except httpx2.TransportError:
            pass
        assert time.monotonic() < deadline, "the API did not come back"
        time.sleep(0.3)


def upload(api, file):
    return persistently(lambda: api.upload(file, headers={"Idempotency-Key": file.name}))


def submit(api, number, document):
    body = {"question": question_text(number), "document_ids": [document["id"]], "seed": number}
    return persistently(lambda: api.post("/v1/questions", json=body, headers={"Idempotency-Key": f"case-{number}"}))
