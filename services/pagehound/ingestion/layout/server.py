"""A client of MinerU's API server. Every address is built from the configured URL, never taken from a reply."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TypeVar
from urllib.parse import quote

import httpx2
from pydantic import BaseModel, ValidationError

from pagehound.ingestion.layout.mineru_output import MineruOutput
from pagehound_core.errors import InputError, ModelError, ModelUnavailableError
from pagehound_core.proxies import NOT_FOR_LOOPBACK
from pagehound_core.settings import Settings

Reply = TypeVar("Reply", bound=BaseModel)

_TIERS = ("advanced", "standard", "basic", "flash")
_JOB_SECONDS = 240
_REQUEST_SECONDS = 60
_CLEAN_UP_SECONDS = 5
_POLL_SECONDS = 0.25
_SERVER = "The MinerU server (PAGEHOUND_LAYOUT_URL)"


class _Tier(BaseModel):
    id: str
    current_model: str | None = None


class _Tiers(BaseModel):
    data: list[_Tier]


class _Created(BaseModel):
    id: str


class _Upload(BaseModel):
    file: _Created


class _OutputFile(BaseModel):
    file_id: str


class _JobFile(BaseModel):
    output_files: dict[str, _OutputFile | None] | None = None


class _Job(BaseModel):
    job_id: str
    status: str
    files: list[_JobFile]


class Server:
    def __init__(self, client: httpx2.AsyncClient) -> None:
        self._client = client

    async def best_tier(self) -> tuple[str, str]:
        """Its name, and the program behind it."""
        offered = {tier.id: tier for tier in (await self._ask(_Tiers, "GET", "tiers")).data}
        if not (best := next((offered[name] for name in _TIERS if name in offered), None)):
            raise ModelError("layout_refused", f"{_SERVER} offers none of the tiers {', '.join(_TIERS)}.")
        return best.id, f"MinerU {best.id} ({best.current_model or 'server'})"

    async def parse(self, pdf: bytes, tier: str) -> MineruOutput:
        """Raises `InputError` if the server fails on these pages."""
        try:
            async with AsyncExitStack() as clean_up, asyncio.timeout(_JOB_SECONDS):
                job = await self._run_job(await self._upload(pdf, clean_up), tier)
                outputs = [(file.output_files or {}).get("middle_json") for file in job.files]
                if not (output := next(filter(None, outputs), None)):
                    # It may have been the server that broke, and then the pages deserve another try.
                    await self._send("GET", "health")
                    raise InputError("layout_failed", "the MinerU server failed on it")
                clean_up.push_async_callback(self._forget, "DELETE", _path("files", output.file_id))
                return await self._ask(MineruOutput, "GET", _path("files", output.file_id, "content"))
        except TimeoutError:
            raise ModelUnavailableError("layout_unavailable", f"{_SERVER} took over {_JOB_SECONDS} s.") from None

    async def _upload(self, pdf: bytes, clean_up: AsyncExitStack) -> str:
        announced = {"filename": "pages.pdf", "bytes": len(pdf), "mime_type": "application/pdf"}
        upload = _path("uploads", (await self._ask(_Created, "POST", "uploads", announced)).id)
        try:
            await self._send("PUT", f"{upload}/content", pdf)
            file_id = (await self._ask(_Upload, "POST", f"{upload}/complete")).file.id
        except BaseException:
            await self._forget("POST", f"{upload}/cancel")
            raise
        clean_up.push_async_callback(self._forget, "DELETE", _path("files", file_id))
        return file_id

    async def _run_job(self, file_id: str, tier: str) -> _Job:
        request = {
            "files": [{"source": {"type": "file_id", "file_id": file_id}}],
            "tier": tier,
            # OCR would make a `flash` server fetch models, for words that the text pass has already.
            "ocr_mode": "txt" if tier == "flash" else "auto",
            "output_formats": ["middle_json"],
        }
        job = await self._ask(_Job, "POST", "parse/jobs", request)
        path = _path("parse/jobs", job.job_id)
        try:
            while job.status in ("queued", "running"):
                await asyncio.sleep(_POLL_SECONDS)
                job = await self._ask(_Job, "GET", path)
        except BaseException:
            await self._forget("DELETE", path)
            raise
        if job.status == "canceled":
            raise ModelUnavailableError("layout_unavailable", f"{_SERVER} cancelled the job.")
        return job

    async def _ask(self, kind: type[Reply], method: str, path: str, body: object = None) -> Reply:
        try:
            return kind.model_validate_json((await self._send(method, path, body)).content)
        except ValidationError:
            raise ModelError("layout_refused", f"{_SERVER} does not answer as MinerU 4 does.") from None

    async def _send(self, method: str, path: str, body: object = None) -> httpx2.Response:
        try:
            if isinstance(body, bytes):
                headers = {"Content-Type": "application/octet-stream"}
                response = await self._client.request(method, path, content=body, headers=headers)
            else:
                response = await self._client.request(method, path, json=body)
        except httpx2.RequestError as error:
            message = f"{_SERVER} could not be reached ({type(error).__name__})."
            raise ModelUnavailableError("layout_unavailable", message) from None
        if response.is_success:
            return response
        status = response.status_code
        message = f"{_SERVER} answered {status} {response.reason_phrase}."
        # A server that has restarted no longer knows its uploads and jobs.
        if response.is_server_error or status in (408, 429) or (status == 404 and path != "tiers"):
            raise ModelUnavailableError("layout_unavailable", message)
        if status == 413:
            raise InputError("layout_failed", "it is too large for the MinerU server")
        advice = " Check PAGEHOUND_LAYOUT_API_KEY." if status in (401, 403) else ""
        raise ModelError("layout_refused", message + advice)

    async def _forget(self, method: str, path: str) -> None:
        """What cannot be removed now expires on the server."""
        with suppress(httpx2.RequestError):
            await self._client.request(method, path, timeout=_CLEAN_UP_SECONDS)


@asynccontextmanager
async def connect(settings: Settings) -> AsyncIterator[Server]:
    key = settings.layout_api_key
    async with httpx2.AsyncClient(
        base_url=f"{str(settings.layout_url).rstrip('/').removesuffix('/v1')}/v1/",
        headers={"Authorization": f"Bearer {key.get_secret_value()}"} if key else {},
        follow_redirects=False,
        mounts=NOT_FOR_LOOPBACK,
        timeout=_REQUEST_SECONDS,
    ) as client:
        yield Server(client)


def _path(collection: str, identifier: str, *rest: str) -> str:
    return "/".join([collection, quote(identifier, safe=""), *rest])
