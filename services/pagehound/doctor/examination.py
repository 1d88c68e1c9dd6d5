"""Runs every check that the settings call for."""

import asyncio
import os
from collections.abc import AsyncIterator
from dataclasses import replace

from pagehound.doctor import machine
from pagehound.doctor.findings import Finding
from pagehound.doctor.redaction import redact
from pagehound_core.errors import InputError
from pagehound_core.servers.settings import ServerSettings
from pagehound_core.settings import Settings


async def examine() -> AsyncIterator[Finding]:
    """The groups run together, so that several outages cost one wait, and are reported in a fixed order."""
    try:
        settings = Settings.load()
    except InputError as error:
        yield Finding("FAIL", "settings", redact(error.sentence))
        return
    groups = [machine.examine(settings), _servers(), _endpoints(settings)]
    for group in [asyncio.create_task(group) for group in groups]:
        for finding in await group:
            yield replace(finding, subject=redact(finding.subject), text=redact(finding.text))


async def _servers() -> list[Finding]:
    required = [name for name, field in ServerSettings.model_fields.items() if field.is_required()]
    if not any(os.environ.get(f"PAGEHOUND_{name.upper()}") for name in required):
        return [Finding("note", "services", "None are configured or running. `pagehound ask` needs none.")]
    try:
        settings = ServerSettings.load()
        from pagehound.doctor import servers
    except InputError as error:
        return [Finding("FAIL", "services", error.sentence)]
    except ModuleNotFoundError as error:
        return [Finding("FAIL", "services", f"They need {error.name}: install the server extra.")]
    return await servers.examine(settings)


async def _endpoints(settings: Settings) -> list[Finding]:
    from pagehound.doctor import endpoints

    try:
        uses_model = settings.uses_model()
    except InputError as error:
        return [Finding("FAIL", "model", error.sentence)]
    reader = Finding("note", "model", "None is configured, so the built-in reader answers. See PAGEHOUND_MODEL_URL.")
    return ([] if uses_model else [reader]) + await endpoints.examine(settings)
