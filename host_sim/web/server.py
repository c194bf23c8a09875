"""Serves a room on loopback, from a thread of its own."""

import asyncio
import errno
import socket
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path
from typing import Any, Self, TypeVar

from aiohttp import web

from host_sim import Room
from host_sim.web.live import LiveRoom
from host_sim.web.routes import make_app
from host_sim.web.watch import rebuild, rebuild_on_save
from host_tools.errors import UserError

_STOP_WAIT_S = 2

T = TypeVar("T")


def listen(port: int = 0) -> socket.socket:
    """Claim a loopback port; 0 takes any that is free."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"Port {port} is in use, perhaps by another simulator. Stop that one"
        else:
            cause = f"Cannot listen on port {port}: {error.strerror}. Choose another with --port N"
        raise UserError(f"{cause}, or pass --port 0 to take any free port.") from error


class PageServer:
    """Inside its `with`, the room runs by itself: reach it only through `call`.

    `speed` is virtual seconds to a wall second; at 0, only `live.step` moves the clock. With
    `watch`, that folder is built and installed at the start and whenever a file in it is saved.
    """

    def __init__(
        self,
        room: Room,
        listener: socket.socket | None = None,
        *,
        speed: float = 1.0,
        watch: Path | None = None,
    ) -> None:
        self.live = LiveRoom(room, speed)
        self._listener = listener or listen()
        self._watched_dir = watch
        self.port: int = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self._started: Future[asyncio.AbstractEventLoop] = Future()
        self._ended: Future[None] = Future()
        self._stop = asyncio.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._run, name="page server", daemon=True).start()
        self._result(self._started)
        return self

    def __exit__(self, error_type: object, *_details: object) -> None:
        if not self._ended.done():
            self._started.result().call_soon_threadsafe(self._stop.set)
        # Firmware stuck in a loop holds the thread until closing the room ends its process.
        if wait([self._ended], _STOP_WAIT_S).done and error_type is None:
            self._ended.result()

    def call(self, function: Callable[[], T]) -> T:
        """Run `function` while the room stands still, and return its result."""

        async def in_loop() -> T:
            return function()

        return self._result(asyncio.run_coroutine_threadsafe(in_loop(), self._started.result()))

    def wait(self) -> None:
        """Block until interrupted, or raise what stopped the server."""
        self._ended.result()

    def _result(self, future: Future[T]) -> T:
        either: list[Future[Any]] = [future, self._ended]
        wait(either, return_when=FIRST_COMPLETED)
        if not future.done():
            raise self._ended.exception() or RuntimeError("The page server has stopped.")
        return future.result()

    def _run(self) -> None:
        try:
            with self._listener:
                asyncio.run(self._serve())
        except Exception as error:
            self._ended.set_exception(error)
        else:
            self._ended.set_result(None)

    async def _serve(self) -> None:
        runner = web.AppRunner(make_app(self.live, self.port), shutdown_timeout=_STOP_WAIT_S / 2)
        await runner.setup()
        jobs: list[asyncio.Task[Any]] = [asyncio.create_task(self._stop.wait())]
        try:
            if self._watched_dir:
                jobs.append(asyncio.create_task(rebuild_on_save(self.live, self._watched_dir)))
                await rebuild(self.live, self._watched_dir)
            jobs.append(asyncio.create_task(self.live.follow_wall_clock()))
            await web.SockSite(runner, self._listener).start()
            self._started.set_result(asyncio.get_running_loop())
            finished, _running = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            for job in finished:
                job.result()
        finally:
            for job in jobs:
                job.cancel()
            await runner.cleanup()
