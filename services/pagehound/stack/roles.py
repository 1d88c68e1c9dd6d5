"""The stack's own processes: one `pagehound serve` for each copy of a role, and the admin commands."""

import os
import sys
from functools import partial

from pagehound.stack.child import Child
from pagehound.stack.folder import StackFolder
from pagehound.stack.plan import ADMIN_URL, Plan
from pagehound.stack.ports import LOOPBACK, answers_ok, free_port

# -P: a folder named pagehound in the working directory must not shadow the package.
_PAGEHOUND = [sys.executable, "-P", "-m", "pagehound"]


def role_children(plan: Plan, variables: dict[str, str], folder: StackFolder) -> list[Child]:
    # The owner's URL would let a role bypass row-level security.
    shared = {name: value for name, value in (os.environ | variables).items() if name.upper() != ADMIN_URL}
    children = []
    for role, copies in plan.copies.items():
        for copy in range(1, copies + 1):
            if role == "api":
                own = {"PAGEHOUND_HOST": plan.host, "PAGEHOUND_PORT": str(plan.port)}
                is_ready = partial(answers_ok, plan.port, "/readyz", plan.reachable_host)
            else:
                port = free_port()
                own = {"PAGEHOUND_HOST": LOOPBACK, "PAGEHOUND_HEALTH_PORT": str(port)}
                is_ready = partial(answers_ok, port, "/healthz")
            name = role if copy == 1 else f"{role}-{copy}"
            children.append(Child(name, [*_PAGEHOUND, "serve", role], shared | own, folder, is_ready, role))
    return children


def run_admin_command(arguments: list[str], variables: dict[str, str], folder: StackFolder) -> str:
    return Child(arguments[0], [*_PAGEHOUND, *arguments], os.environ | variables, folder).run()
