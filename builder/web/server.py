"""The table's server, on a thread of its own. Nothing listens until `start`."""

from __future__ import annotations

import asyncio
import logging
import socket
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace

from aiohttp import web
from aiohttp.typedefs import Handler

from builder.core.errors import KarabelaError
from builder.core.text.messages import msg
from builder.web import guards
from builder.web.addresses import Address
from builder.web.guests import Guest
from builder.web.routes import PREFIX, Routes
from builder.web.table import HostedTable

_SILENT = logging.Logger("table", logging.CRITICAL + 1)
"""What aiohttp says of a malformed request quotes its link."""
_LONGEST_STANDING_BY = 0.1
"""Seconds."""


class Server:
    def __init__(self, table: HostedTable, address: Address, attendance_changed: Callable[[], object] = int) -> None:
        """`attendance_changed` is called on the server's thread."""
        self.table, self.address = table, address
        self.routes = Routes(table, attendance_changed)
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread: threading.Thread | None = None
        self._silent: dict[object, asyncio.TimerHandle] = {}
        """The connections that have yet to send a request, and what will close each."""

    @property
    def attendance(self) -> Counter[Guest]:
        return self.routes.attendance

    def link(self, guest: Guest) -> str:
        return self.address.base + PREFIX + guest.secret

    def start(self) -> None:
        """Returns once it listens."""
        try:
            listener = _bound(self.address)
        except KarabelaError:
            self._loop.close()
            raise
        self.address, ready = replace(self.address, port=listener.getsockname()[1]), Future[None]()
        self._thread = threading.Thread(target=self._run, args=(listener, ready), name="karabela-table", daemon=True)
        self._thread.start()
        ready.result()
        self.table.listeners.append(self._wake)

    def stop(self) -> None:
        if self._thread is not None:
            self.table.listeners.remove(self._wake)
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()
            self._thread = None

    def stand_by(self, work: Callable[[], object]) -> None:
        """Have the host's thread do some short work, with the interpreter to itself: meanwhile nobody is served."""
        if self._thread is not None:
            self._loop.call_soon_threadsafe(lambda: wait([self.table.ask(work)], _LONGEST_STANDING_BY))

    def _wake(self) -> None:
        self._loop.call_soon_threadsafe(self.routes.wake)

    def _run(self, listener: socket.socket, ready: Future[None]) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            try:
                runner.run(self._serve(listener, ready))
            except Exception as error:
                if ready.done():
                    raise
                ready.set_exception(error)

    async def _serve(self, listener: socket.socket, ready: Future[None]) -> None:
        @web.middleware
        async def heard(request: web.Request, handler: Handler) -> web.StreamResponse:
            if closing := self._silent.pop(request.protocol, None):
                closing.cancel()
            return await handler(request)

        app = web.Application(middlewares=[heard, guards.guard(self.table, lambda: self.address)])
        app.on_response_prepare.append(guards.add_headers)
        self.routes.add_to(app)
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=_SILENT,
            keepalive_timeout=guards.PATIENCE,
            lingering_time=1,
            shutdown_timeout=0.2,
            auto_decompress=False,
        )
        await runner.setup()
        server = await self._loop.create_server(lambda: self._connection(runner), sock=listener)
        ready.set_result(None)
        await self._stopping.wait()
        server.close()
        await runner.cleanup()

    def _connection(self, runner: web.AppRunner) -> asyncio.Protocol:
        assert runner.server is not None
        if len({*runner.server.connections, *self._silent}) >= guards.MOST_CONNECTIONS:
            return _Refusing()

        def close() -> None:
            del self._silent[handler]
            handler.force_close()

        handler = runner.server()
        self._silent[handler] = self._loop.call_later(guards.PATIENCE, close)
        return handler


class _Refusing(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


def _bound(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server((address.host, address.port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        terms = {"host": address.host, "port": str(address.port), "cause": cause}
        raise KarabelaError(msg("cannot listen on {host}, port {port}: {cause}", **terms)) from error
