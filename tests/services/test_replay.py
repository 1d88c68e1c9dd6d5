import json

from tests.services.conftest import NOTE
from tests.support.command import run
from tests.support.scripted_model import calls, decides, fails, keeps, reports


def replay(deployment, question, *options, **variables):
    return run("replay", question["id"], *options, home=deployment.folder, **deployment.server_variables | variables)


def test_a_replay_matches_without_a_model_notices_a_change_and_can_branch(api, deployment, model, note):
    model.script(
        explorer=[fails(400, "maximum context length"), calls(("view_page", {"page": 2})), reports((1, NOTE))],
        reflector=[decides("explore", queries=["spillway"]), decides("answer", "84", "e1")],
    )
    question = api.ask("How wide is the spillway?", note, seed=5)
    model.requests.clear()
    done = replay(deployment, question, "--json")
    assert (done.returncode, model.requests) == (0, [])
    assert [(each["version"], each["differences"]) for each in json.loads(done.stdout)] == [
        (n, []) for n in range(1, 11)
    ]

    model.script(refiner=[keeps("e1")], reflector=[decides("answer", "84 metres", "e1")])
    branched = json.loads(replay(deployment, question, "--from-round", 2, "--json", model_url=model.url).stdout)
    assert (branched["answer"], branched["rounds"], len(model.requests)) == ("84 metres", 2, 3)
    assert api.finished(question) == question

    tampered = "UPDATE versions SET state = replace(state::text, '84 metres', '85 metres')::json"
    deployment.sql(f"{tampered} WHERE question_id = %s AND version = 4", question["id"])
    done = replay(deployment, question)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "Version 4 (update) differs in memory.")


def test_each_tenant_has_its_own_cache_salt_unless_the_endpoint_refuses_it(api, deployment, model, note, note_file):
    other = deployment.new_tenant()
    api.ask("How wide is it?", note)
    other.ask("How wide is it?", other.add(note_file))
    salts = [request.body["cache_salt"] for request in model.requests]
    assert salts == [salts[0]] * 3 + [salts[3]] * 3
    assert salts[0] != salts[3]

    unknown = fails(400, "Unrecognized request argument supplied: cache_salt")
    model.script(refiner=[lambda request: unknown if "cache_salt" in request.body else keeps("e1")])
    assert api.ask("How wide is it?", note)["state"] == "done"
    deployment.kill("refiner")
    deployment.start("refiner")
