import atexit
import gc
import os
from typing import Any

import click

from pagehound.cli.batch import batch
from pagehound.cli.doctor import doctor
from pagehound.cli.evaluation import ablate, convert_benchmark, evaluate
from pagehound.cli.mcp import mcp
from pagehound.cli.questions import ask, search
from pagehound.cli.replay import replay
from pagehound.cli.services import migrate, serve
from pagehound.cli.stack import down, status, up
from pagehound.cli.tenants import jobs, keys, tenants
from pagehound.cli.terminal import say

_TAKE_A_MODEL = ("ask", "batch", "mcp")


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        """A known failure is one line and an exit status: 2 for bad input, otherwise 1."""
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise
        except ModuleNotFoundError as error:
            extra = "local" if error.name == "rattler" and context.invoked_subcommand in _TAKE_A_MODEL else "server"
            say(f"pagehound: this command needs {error.name}. Install the {extra} extra: pip install '.[{extra}]'")
            context.exit(1)
        except OSError as error:
            say(f"pagehound: {error}")
            context.exit(1)
        except Exception as error:
            from pagehound_core.errors import InputError, PagehoundError

            if not isinstance(error, PagehoundError):
                raise
            say(f"pagehound: {error}")
            context.exit(2 if isinstance(error, InputError) else 1)


@click.group(
    cls=_Commands,
    commands=[
        ask,
        search,
        batch,
        mcp,
        evaluate,
        ablate,
        convert_benchmark,
        up,
        status,
        down,
        serve,
        migrate,
        keys,
        tenants,
        jobs,
        replay,
        doctor,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="pagehound")
def main() -> None:
    """Answer questions about long documents, and show where on the page each answer comes from."""
    # Work is spread over the cores by page and by passage, and idle BLAS threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and pages make many objects that are never garbage. Walking them takes a tenth of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
