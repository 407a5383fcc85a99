"""Warm compile processes, each replaced when it overruns or dies."""

from __future__ import annotations

import asyncio
import json
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict

from server.logs import log
from server.metrics import Metrics
from server.replies import Reply
from server.resources import PACKAGE
from server.settings import MIB, Settings
from server.worker import FRAME_LENGTH

RESTART_PAUSE_SECONDS = 1


class Worker:
    """The server's end of one server.worker process."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self.process, self._requests, self._replies = process, process.stdin, process.stdout

    @classmethod
    async def start(cls, settings: Settings) -> Worker:
        command = [sys.executable, "-m", "server.worker", json.dumps(asdict(settings))]
        pipe = asyncio.subprocess.PIPE
        # -m looks in the working folder first, where another package may be called `server`.
        process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, cwd=PACKAGE.parent, limit=MIB
        )
        worker = cls(process)
        try:
            await worker._read_frame()
        except BaseException:
            await worker.end()
            raise
        return worker

    async def _read_frame(self) -> bytes:
        (length,) = FRAME_LENGTH.unpack(await self._replies.readexactly(FRAME_LENGTH.size))
        return await self._replies.readexactly(length)

    async def exchange(self, body: bytes) -> Reply:
        self._requests.write(FRAME_LENGTH.pack(len(body)))
        self._requests.write(body)
        status, outcome, failure = json.loads(await self._read_frame())
        if failure:
            log("compiler failed", logging.ERROR, **failure)
        return Reply(status, outcome, await self._read_frame())

    async def end(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        self._requests.close()
        await self.process.wait()


class Pool:
    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._settings, self._metrics = settings, metrics
        self._idle: asyncio.Queue[Worker] = asyncio.Queue()
        self.alive: set[Worker] = set()
        metrics.workers.set_function(lambda: len(self.alive))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        starts = [Worker.start(self._settings) for _ in range(self._settings.workers)]
        keepers = [asyncio.create_task(self._keep(one)) for one in await asyncio.gather(*starts)]
        try:
            yield
        finally:
            for keeper in keepers:
                keeper.cancel()
            await asyncio.wait(keepers)

    async def _keep(self, worker: Worker) -> None:
        """Keep one of the pool's places filled."""
        while True:
            self.alive.add(worker)
            self._idle.put_nowait(worker)
            try:
                status = await worker.process.wait()
            finally:
                self.alive.remove(worker)
                await worker.end()
            self._metrics.worker_exits.inc()
            log("worker ended", logging.WARNING, pid=worker.process.pid, status=status)
            worker = await self._replacement()

    async def _replacement(self) -> Worker:
        while True:
            try:
                return await Worker.start(self._settings)
            except (OSError, asyncio.IncompleteReadError):
                log("worker did not start", logging.ERROR)
                await asyncio.sleep(RESTART_PAUSE_SECONDS)

    async def take(self) -> Worker:
        """Wait for an idle worker, which must then be given to `compile`."""
        while True:
            worker = await self._idle.get()
            if worker.process.returncode is None:
                return worker

    async def compile(self, worker: Worker, body: bytes) -> Reply:
        settings = self._settings
        try:
            with self._metrics.compile_seconds.time():
                reply = await asyncio.wait_for(worker.exchange(body), settings.max_compile_seconds)
        except TimeoutError:
            what = "the compile took too long"
            reply = Reply.over_limit(422, what, "max_compile_seconds", settings)
        except asyncio.IncompleteReadError:
            message = "the worker process died during this compile, and is being replaced"
            reply = Reply.error(503, "worker_died", message)
        if reply.repeatable or reply.outcome == "malformed":
            self._idle.put_nowait(worker)
        else:
            await worker.end()
        return reply
