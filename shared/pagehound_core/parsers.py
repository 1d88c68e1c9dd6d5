"""Child processes for work on untrusted files, with caps on time and memory.

PDFium is not thread-safe and may crash or hang, so each child does one task at a time, and losing
a child costs only that task.
"""

import asyncio
import atexit
import faulthandler
import gc
import importlib
import os
import queue
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

import loky

from pagehound_core.errors import InputError, PagehoundError

P = ParamSpec("P")
T = TypeVar("T")

_IDLE_SECONDS = 60
# One core for each child: the parallelism is between pages.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
# By default loky takes the OCR models for a leak, warns, and starts a child that must load them again.
_ROOM_FOR_MODELS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "7e8"}


class ParserPool:
    def __init__(self, seconds: float, megabytes: int) -> None:
        self._seconds = seconds
        self._megabytes = megabytes
        self._size = min(loky.cpu_count(), 8)
        self._waiters = ThreadPoolExecutor(self._size, thread_name_prefix="parser")
        self._idle: queue.LifoQueue[loky.ProcessPoolExecutor] = queue.LifoQueue()

    async def run(self, task: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self._waiters.submit(self._run_in_child, partial(task, *args, **kwargs)))

    async def start(self, module: str, count: int) -> None:
        """Starts children side by side, which the first tasks would otherwise do one after the other."""
        if self._idle.empty():
            await asyncio.gather(*(self.run(_load, module) for _ in range(min(count, self._size))))

    def _run_in_child(self, task: Callable[[], T]) -> T:
        child = self._take_child()
        try:
            future = child.submit(task)
            if isinstance(failure := future.exception(self._seconds), BrokenExecutor | MemoryError):
                raise failure
        except TimeoutError:
            child.shutdown(kill_workers=True)
            raise InputError(
                "parser_timeout", f"reading it took over {self._seconds:g} s (PAGEHOUND_PARSER_SECONDS)"
            ) from None
        except (BrokenExecutor, MemoryError):
            child.shutdown(kill_workers=True)
            raise InputError(
                "parser_crashed",
                f"the parser crashed or needed over {self._megabytes} MB (PAGEHOUND_PARSER_MEGABYTES)",
            ) from None
        self._idle.put(child)
        if failure and not isinstance(failure, PagehoundError | OSError | ImportError):
            raise InputError("damaged_file", f"the parser failed on it ({type(failure).__name__})") from failure
        result: T = future.result()
        return result

    def _take_child(self) -> loky.ProcessPoolExecutor:
        try:
            return self._idle.get_nowait()
        except queue.Empty:
            return loky.ProcessPoolExecutor(
                1,
                timeout=_IDLE_SECONDS,
                initializer=_confine,
                initargs=(self._megabytes,),
                env=_ONE_THREAD | _ROOM_FOR_MODELS,
            )


def _load(module: str) -> None:
    importlib.import_module(module)


def _confine(megabytes: int) -> None:
    # The parent reports a crash in one line, and handles Ctrl-C.
    faulthandler.disable()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if sys.platform == "linux":
        import resource

        # Someone is waiting for a question's steps, while parsing can take all the time that is left.
        os.nice(10)
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
