"""Bearer tokens from the operator's OpenID Connect provider."""

import asyncio
from typing import Any

import jwt

from pagehound_core.errors import PagehoundError
from pagehound_core.jobs.keys import Principal
from pagehound_core.servers.database import Database
from pagehound_core.servers.settings import ServerSettings

# Only those with a public key: a shared-secret algorithm would let that key sign tokens.
_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]
_SCOPE_PREFIX = "pagehound:"
_CLOCK_SKEW = 30


class Tokens:
    def __init__(self, settings: ServerSettings) -> None:
        self._settings = settings
        self._keys = jwt.PyJWKClient(str(settings.oidc_jwks_url), timeout=5)

    async def holder_of(self, token: str, database: Database) -> Principal | None:
        settings = self._settings
        if (claims := await asyncio.to_thread(self._verified, token)) is None:
            return None
        name = settings.oidc_tenant or claims.get(settings.oidc_tenant_claim)
        if not isinstance(name, str) or not (name + claims["sub"]).isprintable():
            return None
        async with database.system() as queries:
            tenant = await queries.value("SELECT tenant_named(%(name)s)", name=name)
        granted = " ".join(_strings(claims.get(settings.oidc_scope_claim))).split()
        scopes = [scope.removeprefix(_SCOPE_PREFIX) for scope in granted if scope.startswith(_SCOPE_PREFIX)]
        groups = _strings(claims.get(settings.oidc_groups_claim))
        return Principal(tenant, f"oidc:{claims['sub']}", scopes, groups) if tenant else None

    def _verified(self, token: str) -> dict[str, Any] | None:
        try:
            return jwt.decode(
                token,
                self._keys.get_signing_key_from_jwt(token),
                _ALGORITHMS,
                {"require": ["exp", "sub"]},
                audience=self._settings.oidc_audience,
                issuer=self._settings.oidc_issuer,
                leeway=_CLOCK_SKEW,
            )
        except jwt.PyJWKClientConnectionError:
            raise PagehoundError(
                "identity_provider_unavailable", "The identity provider's keys cannot be fetched."
            ) from None
        except jwt.PyJWTError:
            return None


def _strings(claim: object) -> list[str]:
    return [
        item for item in (claim if isinstance(claim, list) else [claim]) if isinstance(item, str) and item.isprintable()
    ]
