"""A worker whose steps do nothing: Pagehound's, or a bare Celery one on the same kind of queue.

python -m benchmarks.speed.idle_worker pagehound|celery ROLE
"""

import os
import sys
import time

from pagehound_core.servers.broker import celery_app, queue_name
from pagehound_core.servers.settings import ServerSettings

HOP = "benchmark.hop"
ROUNDS = 3


def serve_pagehound(role):
    from pagehound import loop
    from pagehound.cli.services import serve
    from pagehound_core.conclusion import conclude

    async def nothing(state, context):
        return state

    async def count_round(state, context):
        state = state.but(round=state.round + 1)
        return conclude(state, context.corpus, "inconclusive", []) if state.round == ROUNDS else state

    for name, step in loop.STEPS.items():
        loop.STEPS[name] = step._replace(run=count_round if name == "reflect" else nothing)
    serve([role])


def serve_celery(role):
    def hop(record=None):
        if record:
            with open(record, "a") as endings:  # noqa: PTH123
                print(time.time(), file=endings)

    os.environ["C_FORCE_ROOT"] = "1"
    app = celery_app(ServerSettings.load())
    app.set_current()
    app.set_default()
    app.task(name=HOP)(hop)
    quiet = dict.fromkeys(["quiet", "without_gossip", "without_mingle", "without_heartbeat"], True)
    app.Worker(pool="threads", concurrency=4, queues=[queue_name(role)], **quiet).start()


if __name__ == "__main__":
    {"pagehound": serve_pagehound, "celery": serve_celery}[sys.argv[1]](sys.argv[2])
