"""Worker processes that serve one simulation after another.

`ProcessPoolExecutor` will not do for a window: it cannot be stopped in the middle of a task, and the death of one
worker breaks it for good.
"""

from __future__ import annotations

import gc
import os
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import connection, get_context, parent_process
from threading import Lock, Thread
from typing import Any, ParamSpec, TypeVar

from builder.core.text.language import current_language, use_language

P = ParamSpec("P")
T = TypeVar("T")

MOST_WORKERS = 61
"""Windows can wait for no more."""
COLLECT_AFTER = 50_000
"""New objects. After Python's usual 700, searching the bots' tables for garbage takes up to a quarter of the time."""


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_WORKERS)


class WorkerPool(Executor):
    """Starts a process only for a task that finds none free. One that dies fails its own task, and is replaced.

    As a context manager, its processes outlive neither the block nor this process.
    """

    def __init__(self, size: int | None = None, *, polite: bool = False) -> None:
        """`polite` workers give way to other processes, where the platform allows it."""
        self._polite = polite
        self.size = size or available_cores()
        self._threads = ThreadPoolExecutor(self.size, "karabela-worker")
        self._lock = Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with self._lock:
            if self._closed:
                raise BrokenExecutor
            return self._threads.submit(self._hand_over, (fn, args, kwargs))

    def rest(self) -> None:
        """End the processes that have nothing to do. Others start when they are needed."""
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.end()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End every process at once. Whatever is unfinished fails with `BrokenExecutor`."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.process.kill()
        # Waiting tasks fail in their turn. Were they cancelled here, `concurrent.futures.wait` would never hear of it.
        self._threads.shutdown(wait)
        self.rest()

    def _hand_over(self, task: object) -> Any:
        worker = self._borrow()
        try:
            result, error = worker.do(task)
        except (EOFError, OSError) as cause:
            worker.process.kill()
            worker.process.join()
            raise BrokenExecutor from cause
        finally:
            self._give_back(worker)
        if error is not None:
            raise error
        return result

    def _borrow(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise BrokenExecutor
            while self._idle and not self._idle[-1].process.is_alive():
                self._idle.pop().end()
            try:
                worker = self._idle.pop() if self._idle else _Worker(self._polite)
            except OSError as cause:
                raise BrokenExecutor from cause
            self._busy.add(worker)
            return worker

    def _give_back(self, worker: _Worker) -> None:
        with self._lock:
            self._busy.remove(worker)
            self._idle.append(worker)
        if self._closed:
            self.rest()


class _Worker:
    def __init__(self, polite: bool) -> None:
        context = get_context("spawn")  # Forking is unsafe beside Qt's threads, and Windows cannot.
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, polite, current_language()), daemon=True)
        with far_end:
            self.process.start()
        self._ready = False

    def do(self, task: object) -> Any:
        # On Windows, the pipe of a process that dies while starting never reports its end: a long task would wait to
        # be read for ever. So nothing is sent until the worker has spoken.
        self._ready = self._ready or self._receive()
        self.pipe.send(task)
        return self._receive()

    def _receive(self) -> Any:
        if self.pipe not in connection.wait([self.pipe, self.process.sentinel]):
            raise EOFError
        return self.pipe.recv()

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(pipe: Any, polite: bool, language: str) -> None:
    use_language(language)
    gc.set_threshold(COLLECT_AFTER)
    if polite and hasattr(os, "nice"):
        os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer.
    Thread(target=_leave_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        pipe.send(True)
        while True:
            call, args, kwargs = pipe.recv()
            pipe.send(_outcome(call, args, kwargs))


def _outcome(call: Callable[..., object], args: Any, kwargs: Any) -> tuple[object, Exception | None]:
    try:
        return call(*args, **kwargs), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback does not survive pickling.
        return None, error


def _leave_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
