"""Each role's model, metered, with its endpoint's failures put in the project's terms."""

import json
from dataclasses import dataclass
from typing import Any, cast

import openai
from opentelemetry.trace import SpanKind
from pydantic_ai import ModelMessage, ModelResponse, ModelSettings
from pydantic_ai.exceptions import ModelAPIError, ModelHTTPError
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.models.wrapper import WrapperModel
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

from pagehound_core.errors import InputError, ModelError, ModelUnavailableError
from pagehound_core.journal import cache_salt
from pagehound_core.llm.client import connect
from pagehound_core.llm.failures import explain, one_line, public_address
from pagehound_core.llm.meter import Meter
from pagehound_core.settings import Endpoint, Settings, ThinkingRole
from pagehound_core.state import Allowance, QuestionState
from pagehound_core.tracing import span

_PROFILE = OpenAIModelProfile(
    supports_json_schema_output=True,
    # Self-hosted servers only mask tokens with the schema, so the model must also be shown it.
    native_output_requires_schema_in_instructions=True,
    openai_supports_strict_tool_definition=True,
    # Some Qwen templates reject a system message that is not the first.
    openai_chat_supports_multiple_system_messages=False,
    supports_inline_system_prompts=False,
)
_CHARACTERS_PER_ROUND = 70_000
_refuse_salt: set[str] = set()
"""Hosted endpoints reject a field that they do not know."""


class Endpoints:
    """Connections to the configured endpoints, for the use of one event loop."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._clients: dict[Endpoint, openai.AsyncOpenAI] = {}
        self._models: dict[Endpoint, Model] = {}

    async def model(self, endpoint: Endpoint) -> Model:
        if endpoint not in self._clients:
            self._clients[endpoint] = connect(endpoint, self.settings)
        if endpoint not in self._models:
            client = self._clients[endpoint]
            provider = OpenAICompatibleProvider("pagehound", openai_client=client)
            name = endpoint.model or await _only_model(client, endpoint.url)
            self._models[endpoint] = OpenAIChatModel(name, provider=provider, profile=_PROFILE)
        return self._models[endpoint]

    async def aclose(self) -> None:
        for client in self._clients.values():
            await client.close()


async def _only_model(client: openai.AsyncOpenAI, url: str) -> str:
    address = public_address(url)
    try:
        names = [model.id async for model in client.models.list()]
    except (openai.APIConnectionError, openai.InternalServerError, openai.RateLimitError) as error:
        raise ModelUnavailableError(
            "model_unavailable",
            f"The model endpoint {address} is not answering ({one_line(error.message)}). Check that it is running.",
        ) from None
    except (openai.APIError, AttributeError, TypeError, ValueError) as error:
        raise ModelError(
            "model_rejected",
            f"The model endpoint {address} did not list its models ({one_line(str(error))}). "
            "Check that the URL ends in /v1, and set PAGEHOUND_MODEL and PAGEHOUND_MODEL_API_KEY.",
        ) from None
    if len(names) != 1:
        served = one_line(", ".join(names)) or "none"
        raise InputError("bad_setting", f"Set PAGEHOUND_MODEL to one of the models at {address}: {served}.")
    return names[0]


@dataclass(frozen=True)
class Models:
    """The models as one step of one question may use them."""

    endpoints: Endpoints
    meter: Meter

    @property
    def full_allowance(self) -> Allowance:
        return Allowance(images=self.endpoints.settings.model_max_images, characters=_CHARACTERS_PER_ROUND)

    async def of(self, role: ThinkingRole, state: QuestionState, *, calls_reserved: int = 0) -> Model:
        settings = self.endpoints.settings
        endpoint = settings.endpoint(role)
        if endpoint is None:
            raise InputError("bad_setting", f"The {role} has no model: set PAGEHOUND_MODEL_URL.")
        # Sampling is left to the server, which knows the values that its model was tuned for.
        request_settings = ModelSettings(
            max_tokens=settings.model_max_output_tokens,
            seed=state.seed % 2**31,
            extra_body=json.loads(settings.model_extra_body),
        )
        model = await self.endpoints.model(endpoint)
        return _MeteredModel(model, endpoint.url, request_settings, self.meter, calls_reserved)


class EndpointModel(WrapperModel):
    """Gives each call a span, and each failure the project's wording. `setting` is the variable to check."""

    def __init__(self, model: Model, url: str, setting: str = "PAGEHOUND_MODEL") -> None:
        super().__init__(model)
        self._url = url
        self._setting = setting

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        attributes = {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": "openai",
            "gen_ai.request.model": self.model_name,
        }
        with span(f"chat {self.model_name}", attributes, kind=SpanKind.CLIENT) as call:
            response = await self._send(messages, model_settings, model_request_parameters)
            call.set_attributes(
                {
                    "gen_ai.response.finish_reasons": [response.finish_reason or "unknown"],
                    "gen_ai.usage.input_tokens": response.usage.input_tokens,
                    "gen_ai.usage.output_tokens": response.usage.output_tokens,
                }
            )
        return response

    async def _send(
        self, messages: list[ModelMessage], settings: ModelSettings | None, parameters: ModelRequestParameters
    ) -> ModelResponse:
        salt = None if self._url in _refuse_salt else cache_salt.get()
        extra_body = {
            **cast(dict[str, Any], (settings or {}).get("extra_body", {})),
            **({"cache_salt": salt} if salt else {}),
        }
        try:
            return await super().request(
                messages, (settings or ModelSettings()) | {"extra_body": extra_body}, parameters
            )
        except ModelAPIError as error:
            if (
                salt
                and isinstance(error, ModelHTTPError)
                and error.status_code in (400, 422)
                and "cache_salt" in str(error.body)
            ):
                _refuse_salt.add(self._url)
                return await EndpointModel._send(self, messages, settings, parameters)
            raise explain(error, self._url, self._setting, f"{self._setting}_API_KEY") from None


class _MeteredModel(EndpointModel):
    def __init__(self, model: Model, url: str, settings: ModelSettings, meter: Meter, calls_reserved: int) -> None:
        super().__init__(model, url)
        self._request_settings = settings
        self._meter = meter
        self._calls_reserved = calls_reserved

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        settings = self._request_settings | (model_settings or {})
        with self._meter.admit(messages, model_request_parameters, self._calls_reserved) as tokens_left:
            settings["max_tokens"] = min(settings["max_tokens"], tokens_left)
            response = await super().request(messages, settings, model_request_parameters)
        self._meter.record(self.model_name, messages, response)
        return response

    async def _send(
        self, messages: list[ModelMessage], settings: ModelSettings | None, parameters: ModelRequestParameters
    ) -> ModelResponse:
        try:
            async with self._meter.time_limit():
                return await super()._send(messages, settings, parameters)
        except TimeoutError:
            if self._meter.usage.model_calls:
                raise self._meter.out_of_time() from None
            raise ModelUnavailableError(
                "model_unavailable",
                f"The model endpoint {public_address(self._url)} gave no reply in {self._meter.out_of_time()}.",
            ) from None
