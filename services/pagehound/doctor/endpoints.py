"""Checks that each model endpoint can do what its roles ask of it."""

import asyncio
import io
import json
import secrets
from collections import defaultdict
from collections.abc import Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from typing import Literal, get_args

from pydantic_ai import BinaryContent, ModelRequest, ModelResponse, ModelSettings, ToolDefinition, UserPromptPart
from pydantic_ai.exceptions import ModelAPIError
from pydantic_ai.models import ModelRequestParameters

from pagehound.doctor.findings import CheckFailedError, Finding, run_check
from pagehound.doctor.probe_picture import picture_of_a_number
from pagehound_core.llm.failures import explain, public_address
from pagehound_core.llm.models import Endpoints
from pagehound_core.settings import Endpoint, Settings, ThinkingRole

_ROLES: tuple[ThinkingRole | Literal["captioning"], ...] = (*get_args(ThinkingRole), "captioning")
_FIRST_REPLY_SECONDS = 20
_REPLY_SECONDS = 120
_UNUSABLE = "Its reply was unusable: check that the URL is an OpenAI-compatible one, ending in /v1"


async def examine(settings: Settings) -> list[Finding]:
    roles_at: dict[Endpoint, list[str]] = defaultdict(list)
    for role in _ROLES:
        if endpoint := settings.endpoint(role):
            roles_at[endpoint].append(role)
    async with aclosing(Endpoints(settings.model_copy(update={"model_retries": 0}))) as clients:
        groups = await asyncio.gather(*(_examine(_Probe(clients, at), roles) for at, roles in roles_at.items()))
    return [finding for group in groups for finding in group]


async def _examine(probe: "_Probe", roles: list[str]) -> list[Finding]:
    subject = f"model ({', '.join(roles)})"
    findings = [await run_check(subject, probe.replies(), _UNUSABLE)]
    if findings[0].verdict == "FAIL":
        return findings
    settings = probe.clients.settings
    writes_captions = "captioning" in roles and settings.captions != "off"
    sends_images = writes_captions or ("explorer" in roles and settings.model_max_images > 0)
    for check, needed in [(probe.sees, sends_images), (probe.calls_tools, "explorer" in roles), (probe.obeys, True)]:
        finding = await run_check(subject, check(), _UNUSABLE)
        if finding.verdict == "FAIL" and not needed:
            finding = replace(finding, verdict="note", text=f"Not needed as configured. {finding.text}")
        findings.append(finding)
    return findings


@dataclass(frozen=True)
class _Probe:
    clients: Endpoints
    endpoint: Endpoint

    async def replies(self) -> str:
        reply = await self._ask(["Say hello."], options=ModelSettings(max_tokens=8), seconds=_FIRST_REPLY_SECONDS)
        return f"{reply.model_name} replies at {public_address(self.endpoint.url)}."

    async def sees(self) -> str:
        picture, number = picture_of_a_number()
        picture.save(png := io.BytesIO(), "PNG")
        image = BinaryContent(png.getvalue(), media_type="image/png")
        reply = await self._ask([image, "What number is in the picture?"])
        if number not in "".join(filter(str.isdigit, reply.text or "")):
            raise CheckFailedError(
                "It could not read a number in an image: serve a vision model, "
                "or set PAGEHOUND_MODEL_MAX_IMAGES=0 and PAGEHOUND_CAPTIONS=off."
            )
        return "It read a number in an image."

    async def calls_tools(self) -> str:
        schema = _object_with("page", {"type": "integer"})
        tool = ToolDefinition(name="read_page", description="Reads a page.", parameters_json_schema=schema, strict=True)
        reply = await self._ask(["Use the read_page tool to read page 7."], tools=[tool])
        with suppress(ValueError):
            if any(call.tool_name == tool.name and "page" in call.args_as_dict() for call in reply.tool_calls):
                return "It called a tool."
        raise CheckFailedError(
            "It did not call a tool. For Qwen3-VL on vLLM, add --enable-auto-tool-choice --tool-call-parser hermes."
        )

    async def obeys(self) -> str:
        # The prompt does not show the schema, so a model that is merely obedient cannot pass.
        word = secrets.token_hex(4)
        schema = {
            "name": "greeting",
            "strict": True,
            "schema": _object_with("word", {"type": "string", "enum": [word]}),
        }
        options = ModelSettings(extra_body={"response_format": {"type": "json_schema", "json_schema": schema}})
        reply = await self._ask(["Say hello, in JSON."], options=options)
        with suppress(ValueError):
            if json.loads(reply.text or "") == {"word": word}:
                return "It enforces a JSON schema."
        raise CheckFailedError(
            "It ignored a JSON schema in response_format: use a server that enforces one, such as vLLM or llama.cpp."
        )

    async def _ask(
        self,
        prompt: Sequence[str | BinaryContent],
        *,
        tools: Sequence[ToolDefinition] = (),
        options: ModelSettings | None = None,
        seconds: float = _REPLY_SECONDS,
    ) -> ModelResponse:
        settings = self.clients.settings
        seconds = min(seconds, settings.model_timeout)
        try:
            async with asyncio.timeout(seconds):
                model = await self.clients.model(self.endpoint)
                return await model.request(
                    [ModelRequest([UserPromptPart(prompt)])],
                    ModelSettings(max_tokens=settings.model_max_output_tokens) | (options or {}),
                    ModelRequestParameters(function_tools=list(tools)),
                )
        except ModelAPIError as error:
            raise explain(error, self.endpoint.url) from None
        except TimeoutError:
            address = public_address(self.endpoint.url)
            raise CheckFailedError(
                f"{address} gave no reply in {seconds:g} s. Check that it is running and has loaded its model."
            ) from None


def _object_with(name: str, schema: dict[str, object]) -> dict[str, object]:
    return {"type": "object", "properties": {name: schema}, "required": [name], "additionalProperties": False}
