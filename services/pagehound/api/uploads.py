"""Takes an upload into the object store, once for each tenant and content."""

import asyncio
import hashlib
import re
import shutil
import tempfile
from datetime import timedelta
from pathlib import Path
from typing import Annotated, BinaryIO
from uuid import UUID, uuid4

from fastapi import UploadFile
from pydantic import BaseModel, ConfigDict, Field, Json, SecretStr

from pagehound.api.caller import Caller
from pagehound.ingestion import intake
from pagehound_core.documents.types import source_key
from pagehound_core.errors import ForbiddenError, InputError, PagehoundError
from pagehound_core.jobs import collections, documents, idempotency, limits, sweeps
from pagehound_core.jobs.records import DocumentRecord, Groups, Label, Metadata
from pagehound_core.servers.database import Transaction

# If this process dies between writing the object and its row, the object is swept after this long.
_ABANDONED_AFTER = timedelta(hours=6)


class Upload(BaseModel):
    model_config = ConfigDict(extra="forbid")

    file: UploadFile
    password: SecretStr | None = Field(None, description="Unlocks the file. It is not stored; the unlocked file is.")
    collection_id: UUID | None = Field(None, description="A collection to add it to.")
    groups: Groups = []
    external_id: Label | None = None
    metadata: Annotated[Json[Metadata] | None, Field(description="A JSON object.")] = None


async def store_upload(caller: Caller, upload: Upload, idempotency_key: str | None) -> DocumentRecord:
    backend = caller.backend
    size, name = upload.file.size or 0, _file_name(upload.file.filename)
    intake.check_size(size, backend.settings)
    if len((await caller.request.form()).getlist("file")) > 1:
        raise InputError("invalid_request", "Send one file in each request.")
    if upload.groups and not (caller.principal.may("admin") or set(upload.groups) & set(caller.principal.groups)):
        raise ForbiddenError(
            "forbidden", "You are in none of those groups. To name several, repeat the `groups` field."
        )
    with tempfile.TemporaryDirectory(prefix="pagehound-upload-") as scratch:
        source = Path(scratch) / "upload"
        fingerprint = await asyncio.to_thread(_save, upload.file.file, source)
        password = upload.password and upload.password.get_secret_value()
        if password and (unlocked := await intake.unlocked_copy(backend.library.parsers, source, password)):
            # Whoever uploads the same bytes without the password must not get the unlocked content.
            source, fingerprint = unlocked, f"{fingerprint}-unlocked"
        request = [
            "document",
            fingerprint,
            name,
            upload.external_id,
            upload.metadata,
            upload.groups,
            upload.collection_id,
        ]

        document = uuid4()

        async def admit(transaction: Transaction) -> None:
            """The key comes first, so that no limit refuses a repeat."""
            await idempotency.take(transaction, idempotency_key, request, document)
            if (state := await documents.state_of(transaction, fingerprint)) in (None, "failed"):
                await limits.admit_job(transaction, new_bytes=0 if state else size)
            if upload.collection_id:
                await collections.hold(transaction, upload.collection_id)

        async def add_document(transaction: Transaction, content: UUID) -> DocumentRecord:
            await documents.add(
                transaction, document, content, name, upload.external_id, upload.metadata or {}, upload.groups
            )
            if upload.collection_id:
                await collections.add_documents(transaction, upload.collection_id, [document])
            return await documents.get(transaction, document)

        async with caller.transaction() as transaction:
            await admit(transaction)
            if known := await documents.find_content(transaction, fingerprint):
                await documents.read_again(transaction, known, when=["failed"])
                return await add_document(transaction, known)
            await idempotency.give_back(transaction, idempotency_key)
            content = uuid4()
            prefix = sweeps.content_prefix(caller.tenant, content)
            await sweeps.schedule(transaction, [prefix], [_ABANDONED_AFTER])
        await backend.objects.put_file(source_key(prefix), source)
    try:
        async with caller.transaction() as transaction:
            await admit(transaction)
            kept = await documents.add_content(transaction, content, fingerprint, size)
            return await add_document(transaction, kept)
    except (PagehoundError, idempotency.RepeatedRequestError):
        # It lost a race. After an outage the commit may have gone through, so the file must then stay.
        async with backend.database.of(caller.tenant) as transaction:
            await sweeps.schedule(transaction, [prefix])
        raise


def _save(stream: BinaryIO, file: Path) -> str:
    with file.open("w+b") as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        return hashlib.file_digest(copy, "sha256").hexdigest()


def _file_name(sent: str | None) -> str:
    """Some clients send a whole path."""
    name = re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", re.split(r"[/\\]", sent or "")[-1])
    return name.strip()[:255] or "document"
