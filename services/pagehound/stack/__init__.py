"""Real servers on this machine, without containers."""

from pagehound.stack.state import running_environment

__all__ = ["running_environment"]
