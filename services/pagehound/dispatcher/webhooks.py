from pagehound_core.servers.backend import Backend


async def deliver_webhooks(backend: Backend) -> None:
    """Sends what is due."""
