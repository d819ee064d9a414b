"""Heavy work runs in another process. A thread would still take turns with the tables."""

import asyncio
import multiprocessing
import signal
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar, TypeVarTuple

from holotable.errors import HolotableError
from holotable.tables.errors import TooMuch

T = TypeVar("T")
Args = TypeVarTuple("Args")

MOST_WAITING = 6

_SECONDS_KEPT_IDLE = 600


class Worker:
    """One process, kept only while it is in use, that takes one job at a time."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._retirement: asyncio.TimerHandle | None = None
        self._running: tuple[BaseProcess, Connection] | None = None

    async def run(self, job: Callable[[*Args], T], *args: *Args) -> T:
        async with aclosing(self.stream(_once, job, args)) as results:
            (result,) = [each async for each in results]
        return result

    async def stream(self, job: Callable[[*Args], Iterator[T]], *args: *Args) -> AsyncGenerator[T]:
        """What the job yields, as it comes. Closing the stream early stops the work."""
        if self._waiting >= MOST_WAITING:
            raise TooMuch("The lab is busy with other questions. Try again in a moment.")
        self._waiting += 1
        try:
            async with self._turn, aclosing(self._results(job, args)) as results:
                async for result in results:
                    yield result
        finally:
            self._waiting -= 1

    def start(self) -> Connection:
        """Have the process ready, so that the first job need not wait for it."""
        if self._retirement:
            self._retirement.cancel()
        loop = asyncio.get_running_loop()
        self._retirement = loop.call_later(self._seconds + _SECONDS_KEPT_IDLE, self.stop)
        if self._running is None or not self._running[0].is_alive():
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._running = process, ours
        return self._running[1]

    def stop(self) -> None:
        if self._running:
            self._running[0].kill()
            self._running = None

    async def _results(
        self, job: Callable[[*Args], Iterator[T]], args: tuple[*Args]
    ) -> AsyncGenerator[T]:
        pipe, idle = self.start(), False
        deadline = asyncio.get_running_loop().time() + self._seconds
        try:
            await asyncio.to_thread(pipe.send, (job, args))
            while not idle:
                async with asyncio.timeout_at(deadline):
                    idle, result = await asyncio.to_thread(pipe.recv)
                if not idle:
                    yield result
                elif result:
                    raise HolotableError(result)
        except TimeoutError:
            raise HolotableError(
                f"That was stopped after {self._seconds:g} seconds. Try something smaller."
            ) from None
        finally:
            if not idle:
                self.stop()


def _once(job: Callable[[*Args], T], args: tuple[*Args]) -> Iterator[T]:
    yield job(*args)


def _serve(pipe: Connection) -> None:
    """Send (False, result) for each result of a job, and then (True, its refusal or "")."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this.
    with suppress(EOFError, ConnectionError):
        while True:
            job, args = pipe.recv()
            try:
                for result in job(*args):
                    pipe.send((False, result))
            except HolotableError as refusal:
                pipe.send((True, str(refusal)))
            else:
                pipe.send((True, ""))
