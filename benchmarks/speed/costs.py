"""What a page and a question cost each role, for sizing. The model is scripted, so its own cost is left out."""

from contextlib import contextmanager

from benchmarks.speed.figures import Figure
from benchmarks.speed.processes import cpu_seconds
from benchmarks.speed.served import QUESTIONS
from benchmarks.speed.steps import batch_seconds
from pagehound.local import blocking
from pagehound_core.servers.s3 import S3Store
from tests.support.deployment import eventually, scripted_deployment
from tests.support.scripted_model import decides, keeps, reports


@blocking
async def stored_bytes(deployment):
    store = S3Store(deployment.settings)
    [database] = deployment.sql("SELECT pg_database_size(current_database()) AS size")
    return database["size"], sum([len(await store.get(key) or b"") for key in await store.keys("")])


@contextmanager
def costing(deployment, what, count, figures):
    stored, before = stored_bytes(deployment), cpu_seconds(deployment)
    yield
    for name, seconds in (cpu_seconds(deployment) - before).items():
        if (each := 1000 * seconds / count()) >= 1:
            figures.append(Figure(f"{what}: {name}", each, "CPU ms"))
    eventually(lambda: not any("/drafts/" in key for key in deployment.objects()))
    for name, old, new in zip(("Postgres", "objects"), stored, stored_bytes(deployment), strict=True):
        figures.append(Figure(f"{what}: stored in {name}", (new - old) / count() / 1000, "kB"))


def figures(small, file):
    found, asked = [], QUESTIONS * 3
    for layout, what in (("on", "A page, text and layout"), ("off", "A page, text")):
        with scripted_deployment(PAGEHOUND_LAYOUT=layout) as (deployment, model):
            model.script(explorer=[reports()], refiner=[keeps()], reflector=[decides("explore")])
            api = deployment.new_tenant()
            api.ask("Why?", api.add(small))
            document = {}
            with costing(deployment, what, lambda document=document: document["page_count"], found):
                document |= api.add(file)
            if layout == "on":
                with costing(deployment, "A round", lambda: 3 * len(asked), found):
                    batch_seconds(api, [document], asked)
    return found
