"""Threads for work that would hold up the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Worker:
    """One thread, so that a crowd asking for the same slow thing has it computed once, and then cached."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        # With the caller's context, which holds the language.
        call = partial(copy_context().run, partial(job, *args, **kwargs))
        return await asyncio.get_running_loop().run_in_executor(self._thread, call)


# For the coach's answers that a member is waiting on.
COACH = Worker("coach")
# For charts and plots, which must not queue with the tables' pictures.
PLOTTER = Worker("plotter")
