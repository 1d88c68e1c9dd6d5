"""Everything that a row depends on, other than its question and its document."""

from importlib.metadata import version
from typing import Literal, Self

from pydantic import AnyHttpUrl, SecretStr

from pagehound import passes
from pagehound_core.documents.types import Frozen
from pagehound_core.errors import InputError, validated
from pagehound_core.settings import Settings
from pagehound_core.state import Part, Seed

Method = Literal["retrieval", "loop", "baseline"]
# These may change between a run and its resumption, often to mend what failed.
_NO_BEARING_ON_RESULTS = {
    "home", "downloads", "model_timeout", "model_retries", "captioning_concurrency",
    "max_file_megabytes", "max_pages", "max_megapixels", "max_unpacked_megabytes",
}  # fmt: skip


class Setup(Frozen):
    method: Method
    without: list[Part] = []
    seed: Seed = 0
    settings: dict[str, str] = {}
    """The version, the passes' recipes, and the settings that differ from their defaults. Never a secret."""

    @classmethod
    def of(cls, settings: Settings, method: Method, without: tuple[str, ...] = (), seed: int = 0) -> Self:
        if method == "baseline" and not settings.uses_model():
            raise InputError("bad_setting", "The baseline needs a model: set PAGEHOUND_MODEL_URL.")
        if without and method != "loop":
            raise InputError("invalid_request", "Only the loop has parts to switch off.")
        changed = {
            f"PAGEHOUND_{name.upper()}": _without_credentials(value)
            for name, value in settings
            if value != Settings.model_fields[name].default
            and name not in _NO_BEARING_ON_RESULTS
            and not isinstance(value, SecretStr)
        }
        recipes = {f"{name} pass": passes.recipe(name, settings, in_process=True) or "off" for name in passes.PASSES}
        described = {"version": version("pagehound"), **recipes, **changed}
        return validated(cls, method=method, without=sorted(set(without)), seed=seed, settings=described)

    def differences(self, other: Self) -> list[str]:
        own, others = (setup.model_dump(exclude={"settings"}) | setup.settings for setup in (self, other))
        return [
            f"{name} was {own.get(name, 'unset')} and is now {others.get(name, 'unset')}"
            for name in own | others
            if own.get(name) != others.get(name)
        ]


def _without_credentials(value: object) -> str:
    if not isinstance(value, AnyHttpUrl):
        return str(value)
    return f"{value.scheme}://{value.host}:{value.port}{(value.path or '').rstrip('/')}"
