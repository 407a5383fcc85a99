"""Logs and counts each response, and adds the headers that every response has."""

from __future__ import annotations

import time

from starlette.datastructures import MutableHeaders
from starlette.routing import Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from server.logs import log
from server.metrics import Metrics

CLIENT_LEFT = 499
HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-opener-policy": "same-origin",
}


class Observing:
    def __init__(self, app: ASGIApp, metrics: Metrics, policy: str) -> None:
        self._app, self._metrics = app, metrics
        self._headers = HEADERS | {"content-security-policy": f"{policy}; frame-ancestors 'none'"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start, status, size = time.perf_counter(), CLIENT_LEFT, 0

        async def observed_send(message: Message) -> None:
            nonlocal status, size
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = MutableHeaders(scope=message)
                headers.update(self._headers)
                headers.setdefault("cache-control", "no-store")
            size += len(message.get("body", b""))
            await send(message)

        try:
            return await self._app(scope, receive, observed_send)
        except Exception:
            status = 500
            raise
        finally:
            seconds = time.perf_counter() - start
            route = _route_pattern(scope)
            self._metrics.requests.labels(route, status).inc()
            self._metrics.request_seconds.labels(route).observe(seconds)
            log("request", route=route, status=status, ms=round(seconds * 1000, 1), bytes=size)


def _route_pattern(scope: Scope) -> str:
    """Stands for the path and the query, which are the visitor's text."""
    matching = (route for route in scope["app"].routes if route.matches(scope)[0] != Match.NONE)
    return next((route.path for route in matching), "other")
