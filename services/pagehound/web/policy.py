"""Content-Security-Policy."""

_ALWAYS = {
    "default-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'none'",
    # With no policy allowed, nothing can turn a string into markup.
    "require-trusted-types-for": "'script'",
    "trusted-types": "'none'",
}


def policy(**directives: str) -> str:
    """Forbids all but what the directives allow."""
    return "; ".join(f"{name.replace('_', '-')} {value}" for name, value in (_ALWAYS | directives).items())
