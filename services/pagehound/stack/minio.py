"""MinIO, with no console and no calls home."""

import os
from pathlib import Path

from pagehound.stack.child import Child
from pagehound.stack.folder import StackFolder
from pagehound.stack.ports import LOOPBACK, answers_ok, free_port


class MinIO:
    def __init__(self, programs: Path, folder: StackFolder) -> None:
        directory = folder.subfolder("minio")
        port = free_port()
        access_key, secret_key = folder.secret("minio_access_key")[:20], folder.secret("minio_secret_key")
        self.environment = {
            "PAGEHOUND_S3_URL": f"http://{LOOPBACK}:{port}",
            "PAGEHOUND_S3_ACCESS_KEY": access_key,
            "PAGEHOUND_S3_SECRET_KEY": secret_key,
        }
        self.helpers: list[Child] = []
        self.child = Child(
            "minio",
            [programs / "minio", "server", "--quiet", "--address", f"{LOOPBACK}:{port}", "data"],
            {
                "PATH": os.defpath,
                "HOME": str(directory),
                "MINIO_ROOT_USER": access_key,
                "MINIO_ROOT_PASSWORD": secret_key,
                "MINIO_BROWSER": "off",
                "MINIO_UPDATE": "off",
                "MINIO_CALLHOME_ENABLE": "off",
            },
            folder,
            is_ready=lambda: answers_ok(port, "/minio/health/cluster"),
            directory=directory,
        )

    def launch(self) -> None:
        self.child.launch()
