import json
import time

import httpx2
from prometheus_client.parser import text_string_to_metric_families

from pagehound_core.roles import ROLES
from tests.services.conftest import NOTE
from tests.support.deployment import eventually
from tests.support.scripted_model import calls, decides, reports


def test_one_trace_runs_from_the_post_through_every_round_and_holds_no_text(api, deployment, collector, model, note):
    model.script(
        explorer=[calls(("find_exact", {"text": "Wren Hollow"}), ("view_page", {"page": 9})), reports((1, NOTE))],
        reflector=[decides("explore", queries=["spillway"]), decides("answer", "84", "e1")],
    )
    question = api.ask("How wide is the spillway?", note)
    steps = ["belief select", "explorer explore", "refiner refine", "belief update", "reflector reflect"]
    eventually(lambda: len(collector.trace(question["trace_id"])) >= 2 + 2 + 2 * len(steps) + 7 + 2)
    spans = collector.trace(question["trace_id"])

    def children(parent):
        found = [span for span in spans if span.parent_span_id == (parent.span_id if parent else b"")]
        return sorted(found, key=lambda span: span.start_time_unix_nano)

    [root] = children(None)
    assert root.name == "POST /v1/questions"
    _, first, second = children(root)
    assert [span.name for span in children(root)] == ["belief start", "round 1", "round 2"]
    assert [span.name for span in children(first)] == [span.name for span in children(second)] == steps
    explorer = children(children(first)[1])
    tools = ["execute_tool find_exact", "execute_tool view_page"]
    assert [span.name for span in explorer] == ["chat scripted", *tools, "chat scripted"]
    assert {item.key: item.value.int_value for item in explorer[0].attributes}["gen_ai.usage.input_tokens"] == 1000
    assert "ingestion text:part" in [span.name for span in collector.trace(note["trace_id"])]

    logs = {role: list(map(json.loads, deployment.log(role).splitlines())) for role in ROLES}
    assert question["trace_id"] in [line.get("trace_id") for line in logs["refiner"]]
    everything = b"".join(collector.bodies).decode(errors="replace") + str(logs)
    assert "Wren Hollow" not in everything
    assert "spillway" not in everything


def test_metrics_count_steps_tokens_and_outcomes(api, deployment, collector, note):
    def scrape():
        families = text_string_to_metric_families(httpx2.get(f"{deployment.url}/metrics").text)
        return {
            (sample.name, *sorted(sample.labels.values())): sample.value for item in families for sample in item.samples
        }

    # Workers record their steps' times once a second.
    time.sleep(1.5)
    before = scrape()
    api.ask("How wide is it?", note)
    timed = "pagehound_step_seconds_count", "explore", "explorer"
    eventually(lambda: scrape().get(timed, 0) > before.get(timed, 0))
    change = {series: value - before.get(series, 0) for series, value in scrape().items()}
    assert change["pagehound_questions_total", "answered"] == 1
    assert change["pagehound_model_tokens_total", "input", "refiner"] == 1000
    assert change["pagehound_step_seconds_count", "explore", "explorer"] == 1
    assert change["pagehound_step_seconds_bucket", "+Inf", "explore", "explorer"] == 1
    exported = {"pagehound_queue_depth", "pagehound_queue_age_seconds", "pagehound_step_seconds_sum"}
    eventually(
        lambda: exported | {"pagehound_questions_total", "pagehound_model_tokens_total"} <= set(collector.metrics)
    )
