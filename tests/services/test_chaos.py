"""A short version of `make chaos`. It leaves the deployment as it found it."""

import pytest

from tests.chaos import run as chaos
from tests.chaos.faults import EVERY_FAULT


@pytest.mark.timeout(600)
def test_every_promise_holds_through_every_fault(deployment, model):
    outcome = chaos.run(deployment, model, questions=70, documents=7, faults=EVERY_FAULT, seed=1)
    assert outcome.broken == []
    assert outcome.figures["repeated"] > 0


def test_the_run_fails_without_the_lease(deployment, model):
    chaos.take_out_the_lease(deployment)
    try:
        outcome = chaos.run(
            deployment, model, questions=8, documents=1, faults=[("duplicate", "messages")], seed=1, fault_share=0
        )
    finally:
        deployment.command("migrate")
    assert any("no fault touched it" in promise for promise in outcome.broken)
