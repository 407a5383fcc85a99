"""Reads each POST body into `request.state.body`, within the limits on its size and time."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from server.metrics import Metrics
from server.replies import Reply
from server.settings import Settings

LINGER_SECONDS = 5


class Uploads:
    def __init__(self, app: ASGIApp, settings: Settings, metrics: Metrics) -> None:
        self._app, self._settings = app, settings
        self._pending_bytes = 0
        metrics.pending_bytes.set_function(lambda: self._pending_bytes)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self._app(scope, receive, send)
        request, body = Request(scope, receive), bytearray()
        try:
            refusal = await self._read(request, body)
            if refusal is None:
                request.state.body = body
                return await self._app(scope, receive, send)
        except ClientDisconnect:
            return None
        finally:
            self._pending_bytes -= len(body)
        body.clear()
        return await _refuse(refusal, receive, send)

    async def _read(self, request: Request, body: bytearray) -> Reply | None:
        """Fill `body`, or return why not."""
        settings = self._settings
        if int(request.headers.get("content-length", 0)) > settings.max_request_bytes:
            return self._too_large()
        try:
            async with asyncio.timeout(settings.max_upload_seconds):
                async for chunk in request.stream():
                    body += chunk
                    self._pending_bytes += len(chunk)
                    if len(body) > settings.max_request_bytes:
                        return self._too_large()
                    # One body alone always fits, however the two limits are set.
                    if self._pending_bytes > max(settings.max_pending_bytes, len(body)):
                        what = "the server is busy with other large requests"
                        return Reply.over_limit(503, what, "max_pending_bytes", settings)
        except TimeoutError:
            what = "the request was sent too slowly"
            return Reply.over_limit(408, what, "max_upload_seconds", settings)
        return None

    def _too_large(self) -> Reply:
        what = "the request is too large (the in-browser compiler and the command line take it)"
        return Reply.over_limit(413, what, "max_request_bytes", self._settings)


async def _refuse(reply: Reply, receive: Receive, send: Send) -> None:
    """Answer at once, then discard the rest of the body for a while.

    Closing on a client that is still sending resets the connection, and it never sees the answer.
    """
    response = Response(reply.body, reply.status, {**reply.headers, "connection": "close"})
    start = {"type": "http.response.start", "status": reply.status}
    await send({**start, "headers": response.raw_headers})
    await send({"type": "http.response.body", "body": reply.body, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})
