from pagehound_core.settings import Settings


def recipe(settings: Settings) -> str | None:
    return None
