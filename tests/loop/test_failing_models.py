"""Budgets, and endpoints that misbehave."""

import socket
import time

import pytest

import pagehound
from pagehound import Budget, InputError, ModelError, Settings
from tests.support.scripted_model import Reply, ScriptedModel, calls, decides, fails, keeps, reports, says

QUESTION = "How many people did Larkspur Water employ? See the figures too."
FOUND = reports((6, "Larkspur Water employed 1,284 people"))
AS_JSON = says(FOUND.message["tool_calls"][0]["function"]["arguments"])


@pytest.fixture
def ask(model, model_settings, sample_report):
    model.script(explorer=[FOUND], refiner=[keeps("e1")], reflector=[decides("answer", "1,284", "e1")])
    return lambda settings=model_settings, **options: pagehound.ask(
        QUESTION, sample_report, settings=settings, **options
    )


def unless_closing(reply):
    return lambda request: AS_JSON if "response_format" in request.body else reply


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_passing_failure_is_retried_and_a_lasting_one_is_an_error(model, ask, status):
    model.script(refiner=[fails(status, "busy"), fails(status, "busy"), keeps("e1")])
    assert ask().answer == "1,284"
    model.requests.clear()
    model.script(refiner=[fails(status, "busy")])
    with pytest.raises(ModelError, match=f"HTTP {status}") as caught:
        ask()
    assert (caught.value.code, len(model.asked("refiner"))) == ("model_unavailable", 3)


@pytest.mark.parametrize("name", [None, "named"])
def test_an_endpoint_that_is_down_is_an_error(ask, settings, name):
    with socket.socket() as unlistened:
        unlistened.bind(("127.0.0.1", 0))
        url = f"http://user:secret@127.0.0.1:{unlistened.getsockname()[1]}/v1"
        with pytest.raises(ModelError, match="Check that it is running") as caught:
            ask(Settings(home=settings.home, model_url=url, model=name, model_retries=0))
    assert "secret" not in str(caught.value)


def test_an_endpoint_that_never_replies_is_an_error(model, ask):
    model.script(explorer=[lambda request: time.sleep(8) or FOUND])
    with pytest.raises(ModelError, match="gave no reply in 5 seconds"):
        ask(budget=Budget(seconds=5))


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (fails(401, "bad key"), "PAGEHOUND_MODEL_API_KEY"),
        (fails(404, "no such model"), "PAGEHOUND_MODEL"),
        (fails(400, "tool choice requires --enable-auto-tool-choice and --tool-call-parser"), "tool calling"),
    ],
)
def test_a_refusal_says_what_to_fix(model, ask, reply, advice):
    model.script(explorer=[reply])
    with pytest.raises(ModelError, match=advice):
        ask()
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    "message",
    ["This model's maximum context length is 4096 tokens.", "request exceeds the available context size (4096 tokens)"],
)
def test_context_overflow_is_met_by_showing_less(model, ask, message):
    model.script(explorer=[lambda request: fails(400, message) if len(request.images) > 1 else FOUND])
    assert ask().answer == "1,284"
    first, *_, last = model.asked("explorer")
    assert len(last.text) < len(first.text)
    model.requests.clear()
    model.script(explorer=[fails(400, message)])
    with pytest.raises(ModelError, match="needs a longer context"):
        ask()
    assert len(model.requests) == 5


def test_the_image_limit_is_learned_from_the_refusal(model, ask):
    refusal = fails(400, "At most 2 image(s) may be provided in one prompt.")
    model.script(explorer=[lambda request: refusal if len(request.images) > 2 else FOUND])
    assert ask().warnings == []
    assert [len(request.images) for request in model.asked("explorer")] == [5, 1]


def test_a_model_without_sight_answers_from_text_with_a_warning(model, ask):
    model.script(explorer=[lambda request: fails(400, "not a multimodal model") if request.images else FOUND])
    result = ask()
    assert result.answer == "1,284"
    assert "takes no images" in result.warnings[0]


@pytest.mark.parametrize("bad", [says('{"keep": ["e1"], "reas', "length"), says("Certainly!"), says({"keep": 3})])
def test_invalid_or_cut_off_json_is_retried_a_few_times(model, ask, bad):
    model.script(refiner=[bad, keeps("e1")])
    assert ask().answer == "1,284"
    model.requests.clear()
    model.script(refiner=[bad])
    with pytest.raises(ModelError, match="invalid or cut-off"):
        ask()
    assert len(model.asked("refiner")) == 3


CUT_OFF_CALL = {"id": "c", "type": "function", "function": {"name": "report", "arguments": '{"quotes": [{"pa'}}


@pytest.mark.parametrize(
    "habit",
    [
        calls(("search", {"query": "staff"})),
        calls(("read_pages", {"pages": [999]})),
        calls(("delete_files", {})),
        says("It was 1,284."),
        says(""),
        Reply({"content": None, "tool_calls": [CUT_OFF_CALL]}, "length"),
    ],
)
def test_an_explorer_that_loops_or_rambles_is_made_to_report(model, ask, habit):
    model.script(explorer=[unless_closing(habit)])
    assert ask().answer == "1,284"
    assert len(model.asked("explorer")) <= 7


@pytest.mark.parametrize("limit", [3, 4, 5, 6])
def test_calls_are_kept_back_to_finish_the_round(model, ask, limit):
    model.script(explorer=[unless_closing(calls(("calculate", {"expression": "1 + 1"})))])
    result = ask(budget=Budget(model_calls=limit))
    assert (result.answer, result.usage.model_calls, len(model.requests)) == ("1,284", limit, limit)


@pytest.mark.parametrize(
    ("budget", "named"), [(Budget(model_calls=4), "4 model calls"), (Budget(tokens=1000), "1,000 tokens")]
)
def test_a_spent_budget_is_inconclusive_and_cites_what_there_is(model, ask, budget, named):
    model.script(explorer=[unless_closing(FOUND)], reflector=[decides("explore")])
    result = ask(budget=budget)
    assert (result.status, result.reason.code) == ("inconclusive", "budget_exhausted")
    assert named in result.reason.message
    assert result.usage.model_calls == len(model.requests) <= budget.model_calls
    assert result.citations[0].page == 6


def test_time_running_out_keeps_what_the_explorer_found(model, ask):
    model.script(refiner=[lambda request: time.sleep(10) or keeps("e1")])
    result = ask(budget=Budget(seconds=6))
    assert (result.status, result.reason.code) == ("inconclusive", "budget_exhausted")
    assert result.citations[0].quote == "Larkspur Water employed 1,284 people"


def test_a_key_goes_only_to_the_url_it_was_given_for(model, ask, settings, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-service")
    elsewhere = model.url.replace("/v1", "/other/v1")
    ask(Settings(home=settings.home, model_url=model.url, model_api_key="general", refiner_model_url=elsewhere))
    assert [request.headers["authorization"] for request in model.requests] == [
        "Bearer general",
        "Bearer none",
        "Bearer general",
    ]


@pytest.mark.parametrize("half", [{"model": "qwen"}, {"explorer_model_url": "http://127.0.0.1/v1"}])
def test_half_a_configuration_does_not_fall_back_to_the_built_in_reader(ask, settings, half):
    with pytest.raises(InputError, match="PAGEHOUND_MODEL_URL"):
        ask(Settings(home=settings.home, **half))


def test_a_proxy_is_not_sent_what_is_meant_for_this_machine(model, model_settings, sample_report, monkeypatch):
    model.script(explorer=[reports()], refiner=[keeps()], reflector=[decides("explore")])
    with ScriptedModel() as proxy:
        for name in ("http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(name, proxy.url.removesuffix("/v1"))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        pagehound.ask("Why?", sample_report, budget=pagehound.Budget(rounds=1), settings=model_settings)
    assert (len(model.requests), proxy.requests) == (3, [])
