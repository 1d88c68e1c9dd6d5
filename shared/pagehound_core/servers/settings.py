"""The settings that only the services need. No password or key has a default."""

from pydantic import AnyHttpUrl, Field, PositiveFloat, PositiveInt, SecretStr

from pagehound_core.settings import EnvironmentSettings, Settings


class ServerSettings(Settings):
    database_url: SecretStr
    broker_url: SecretStr
    s3_url: AnyHttpUrl
    s3_access_key: SecretStr
    s3_secret_key: SecretStr
    s3_bucket: str = "pagehound"
    s3_region: str = "us-east-1"

    host: str = "127.0.0.1"
    port: int = Field(8470, ge=1, le=65535)
    health_port: int | None = Field(None, ge=1, le=65535)
    concurrency: PositiveInt | None = None
    database_connections: PositiveInt = 8
    lease_seconds: PositiveFloat = 15


class OwnerSettings(EnvironmentSettings):
    database_admin_url: SecretStr


class AdminSettings(ServerSettings, OwnerSettings):
    pass
