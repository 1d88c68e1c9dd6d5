import os

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from pagehound.local import Workspace
from pagehound_core.settings import Settings
from samples.make_report import write_report
from tests.support.scripted_model import ScriptedModel

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("seeded")

# A developer's own model or data folder must play no part in the tests.
for name in [name for name in os.environ if name.startswith("PAGEHOUND_") and name != "PAGEHOUND_DOWNLOADS"]:
    del os.environ[name]


@pytest.fixture(scope="session")
def sample_report(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "report.pdf"
    write_report(path)
    return path


@pytest.fixture(scope="session")
def settings(tmp_path_factory):
    """One cache for the whole run, so that the sample report is read once."""
    return Settings(home=tmp_path_factory.mktemp("home"))


@pytest.fixture
async def corpus(settings, sample_report):
    return await Workspace(settings).open(sample_report)


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def model_settings(settings, model):
    return Settings(home=settings.home, model_url=model.url, model_retries=2, layout="off")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share servers or a module's fixtures stay on one worker."""
    for item in items:
        item.add_marker(
            pytest.mark.xdist_group("services" if item.nodeid.startswith("tests/services/") else item.path.stem)
        )
