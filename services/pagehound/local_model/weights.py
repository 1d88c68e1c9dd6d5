"""Finds the model's files in a folder, or downloads them from Hugging Face."""

import errno
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import hf_hub_download, model_info
from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

from pagehound.local_model.gguf_files import choose_files
from pagehound.local_model.progress import log
from pagehound_core.encoders.checkpoints import download_failure, storage_failure
from pagehound_core.errors import InputError, PagehoundError
from pagehound_core.settings import Settings

_LISTING_SECONDS = 30
_STORAGE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.ENOTDIR)
_OTHER_REMEDY = "PAGEHOUND_LOCAL_MODEL_REPOSITORY can name another repository, or a folder with the GGUF files."


class Weights(NamedTuple):
    model: Path
    projector: Path


def weights_for(settings: Settings) -> Weights:
    repository, quantisation = settings.local_model_repository, settings.local_model_quantisation
    if (own := Path(repository).expanduser()).is_dir():
        return _in_folder(own.absolute(), quantisation)
    try:
        validate_repo_id(repository)
    except HFValidationError:
        message = f"PAGEHOUND_LOCAL_MODEL_REPOSITORY: {repository} is neither a folder nor a name on Hugging Face."
        raise InputError("bad_setting", message) from None
    folder = settings.downloads / "gguf" / repository.replace("/", "--")
    # A file gets its name only once it is whole, so what is found here needs no network.
    with suppress(InputError):
        return _in_folder(folder, quantisation)
    try:
        _download(repository, quantisation, folder)
    except PagehoundError:
        raise
    except Exception as error:  # The hub's failures and its HTTP client's share no narrower base.
        if isinstance(error, OSError) and error.errno in _STORAGE_FAULTS:
            raise storage_failure(repository, folder, str(error.strerror)) from error
        raise download_failure(repository, error, _OTHER_REMEDY) from error
    return _in_folder(folder, quantisation)


def _in_folder(folder: Path, quantisation: str) -> Weights:
    names = (file.relative_to(folder).as_posix() for file in folder.rglob("*.gguf"))
    files = choose_files(names, quantisation, str(folder))
    return Weights(folder / files.parts[0], folder / files.projector)


def _download(repository: str, quantisation: str, folder: Path) -> None:
    listing = model_info(repository, files_metadata=True, timeout=_LISTING_SECONDS)
    # A mirror may leave the sizes out.
    sizes = {file.rfilename: file.size or 0 for file in listing.siblings or []}
    files = choose_files(sizes, quantisation, repository)
    missing = [name for name in (files.projector, *files.parts) if not (folder / name).exists()]
    folder.mkdir(parents=True, exist_ok=True)
    needed, free = sum(sizes[name] for name in missing), shutil.disk_usage(folder).free
    if needed > free:
        raise storage_failure(repository, folder, f"it needs {needed / 1e9:.1f} GB, and {free / 1e9:.1f} GB are free")
    for name in missing:
        log.info("Downloading %s of %s (once)", name, repository)
        hf_hub_download(repository, name, revision=listing.sha, local_dir=folder)
