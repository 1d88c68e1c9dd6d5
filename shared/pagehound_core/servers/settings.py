"""The settings that only the services need. No password or key has a default."""

from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Annotated

from pydantic import AnyHttpUrl, Field, PositiveFloat, PositiveInt, SecretStr, ValidationInfo, field_validator
from pydantic_settings import NoDecode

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
    trace_url: str | None = Field(None, pattern=r"^https?://.*\{trace_id\}")
    concurrency: PositiveInt | None = None
    database_connections: PositiveInt = 8
    lease_seconds: PositiveFloat = 15

    keep_documents_days: PositiveFloat | None = None
    keep_questions_days: PositiveFloat | None = None
    keep_audit_days: PositiveFloat | None = None

    webhooks_per_tenant: int = Field(10, ge=0)
    webhook_seconds: PositiveFloat = 15
    webhook_networks: Annotated[tuple[IPv4Network | IPv6Network, ...], NoDecode] = ()

    oidc_jwks_url: AnyHttpUrl | None = None
    oidc_issuer: str | None = Field(None, validate_default=True)
    oidc_audience: str | None = Field(None, validate_default=True)
    oidc_tenant: str | None = None
    oidc_tenant_claim: str = "tenant"
    oidc_groups_claim: str = "groups"
    oidc_scope_claim: str = "scope"

    @field_validator("webhook_networks", mode="before")
    @classmethod
    def _split_at_commas(cls, value: object) -> object:
        return [ip_network(part) for part in value.replace(",", " ").split()] if isinstance(value, str) else value

    @field_validator("oidc_issuer", "oidc_audience")
    @classmethod
    def _goes_with_the_keys(cls, value: str | None, info: ValidationInfo) -> str | None:
        """Without them, a token meant for any other application would be accepted."""
        if bool(value) != bool(info.data.get("oidc_jwks_url")):
            raise ValueError("set it together with PAGEHOUND_OIDC_JWKS_URL")
        return value


class OwnerSettings(EnvironmentSettings):
    database_admin_url: SecretStr


class AdminSettings(ServerSettings, OwnerSettings):
    pass
