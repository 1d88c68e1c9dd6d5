"""The `PAGEHOUND_*` variables."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

import platformdirs
from pydantic import AfterValidator, AnyHttpUrl, Field, PositiveFloat, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from pagehound_core.errors import InputError

ThinkingRole = Literal["explorer", "refiner", "reflector"]
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


def _json_object(text: str) -> str:
    if not isinstance(json.loads(text), dict):
        raise ValueError("it must be a JSON object")
    return text


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str | None
    api_key: SecretStr | None


class EnvironmentSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PAGEHOUND_", env_ignore_empty=True, frozen=True)

    @classmethod
    def load(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            faults = (f"PAGEHOUND_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
            raise InputError("bad_setting", "; ".join(faults)) from None


class Settings(EnvironmentSettings):
    home: Folder = platformdirs.user_data_path("pagehound")
    downloads: Folder = platformdirs.user_cache_path("pagehound")

    model_url: AnyHttpUrl | None = None
    model: str | None = None
    model_api_key: SecretStr | None = None
    captioning_model_url: AnyHttpUrl | None = None
    captioning_model: str | None = None
    captioning_model_api_key: SecretStr | None = None
    explorer_model_url: AnyHttpUrl | None = None
    explorer_model: str | None = None
    explorer_model_api_key: SecretStr | None = None
    refiner_model_url: AnyHttpUrl | None = None
    refiner_model: str | None = None
    refiner_model_api_key: SecretStr | None = None
    reflector_model_url: AnyHttpUrl | None = None
    reflector_model: str | None = None
    reflector_model_api_key: SecretStr | None = None

    model_timeout: PositiveFloat = 240
    model_retries: int = Field(3, ge=0)
    model_extra_body: Annotated[str, AfterValidator(_json_object)] = "{}"
    model_max_images: int = Field(12, ge=0)
    model_max_output_tokens: PositiveInt = 4096

    local_model_repository: str = "Qwen/Qwen3-VL-4B-Instruct-GGUF"
    local_model_quantisation: str = "Q4_K_M"
    local_model_context: PositiveInt = 32_768

    layout: Literal["auto", "on", "off"] = "auto"
    layout_url: AnyHttpUrl | None = None
    layout_api_key: SecretStr | None = None
    captions: Literal["auto", "on", "off"] = "auto"
    captioning_concurrency: PositiveInt = 16
    embedding_url: AnyHttpUrl | None = None
    embedding_model: str | None = None
    embedding_api_key: SecretStr | None = None
    visual_url: AnyHttpUrl | None = None
    visual_model: str | None = None
    visual_api_key: SecretStr | None = None

    max_file_megabytes: PositiveInt = 1024
    max_pages: PositiveInt = 10_000
    max_megapixels: PositiveInt = 250
    max_unpacked_megabytes: PositiveInt = 2048
    parser_seconds: PositiveFloat = 120
    parser_megabytes: PositiveInt = 4096

    def endpoint(self, role: ThinkingRole | Literal["captioning"]) -> Endpoint | None:
        own_url = getattr(self, f"{role}_model_url")
        url = own_url or self.model_url
        if url is None:
            return None
        # The general key is for the general URL: it must not travel to a role's other host.
        general_key = self.model_api_key if url == self.model_url else None
        return Endpoint(
            url=str(url).rstrip("/"),
            model=getattr(self, f"{role}_model") or self.model,
            api_key=getattr(self, f"{role}_model_api_key") or general_key,
        )

    def uses_model(self) -> bool:
        """Whether a model plays the roles. Half a configuration is an error, not a switch of reader."""
        missing = [role for role in get_args(ThinkingRole) if self.endpoint(role) is None]
        if not missing:
            return True
        if self.model or len(missing) < len(get_args(ThinkingRole)):
            raise InputError(
                "bad_setting",
                f"A model is configured but the {missing[0]} has no URL: set PAGEHOUND_MODEL_URL.",
            )
        return False
