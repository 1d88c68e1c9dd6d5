from pagehound_core.errors import InputError


def unclear(message: str) -> InputError:
    return InputError("invalid_questions", message)
