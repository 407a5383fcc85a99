"""Answers a request body from the cache, from an equal compile under way, or from the pool."""

from __future__ import annotations

import asyncio
import hashlib
from dataclasses import dataclass, field

from server.cache import ReplyCache
from server.metrics import Metrics
from server.pool import Pool
from server.replies import Reply
from server.settings import MIB, Settings


@dataclass
class Job:
    task: asyncio.Task[Reply] = field(init=False)
    clients: int = 0
    started: bool = False


class Compiles:
    def __init__(self, pool: Pool, settings: Settings, metrics: Metrics) -> None:
        self._pool, self._settings, self._metrics = pool, settings, metrics
        self._cache = ReplyCache(settings.cache_bytes)
        self._jobs: dict[bytes, Job] = {}
        metrics.cache_bytes.set_function(lambda: self._cache.size)
        metrics.queued.set_function(lambda: sum(not job.started for job in self._jobs.values()))

    async def reply_to(self, body: bytes) -> Reply:
        """Cancelling this gives up the request's place in the queue."""
        key = await asyncio.to_thread(_digest, body) if len(body) > MIB else _digest(body)
        if reply := self._cache.get(key):
            self._metrics.lookups.labels("hit").inc()
            return reply
        self._metrics.lookups.labels("shared" if key in self._jobs else "miss").inc()
        if key not in self._jobs:
            if len(self._jobs) >= self._settings.workers + self._settings.max_queue:
                return self._busy("too many compiles are waiting", "max_queue")
            job = self._jobs[key] = Job()
            job.task = asyncio.create_task(self._run(job, key, body))
        job = self._jobs[key]
        job.clients += 1
        try:
            return await asyncio.shield(job.task)
        finally:
            job.clients -= 1
            if not job.clients and not job.started:
                self._forget(job, key)
                job.task.cancel()

    async def _run(self, job: Job, key: bytes, body: bytes) -> Reply:
        try:
            async with asyncio.timeout(self._settings.max_compile_seconds):
                worker = await self._pool.take()
            job.started = True
            reply = await self._pool.compile(worker, body)
        except TimeoutError:
            return self._busy("no worker came free in time", "max_compile_seconds")
        finally:
            self._forget(job, key)
        self._metrics.compiles.labels(reply.outcome).inc()
        if reply.repeatable:
            self._cache.add(key, reply)
        return reply

    def _forget(self, job: Job, key: bytes) -> None:
        if self._jobs.get(key) is job:
            del self._jobs[key]

    def _busy(self, cause: str, limit: str) -> Reply:
        self._metrics.compiles.labels("busy").inc()
        return Reply.over_limit(503, f"the server is busy, as {cause}", limit, self._settings)


def _digest(body: bytes) -> bytes:
    return hashlib.sha256(body).digest()
