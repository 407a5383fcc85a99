"""Runs the app until SIGINT or SIGTERM, and lets the requests under way finish."""

from __future__ import annotations

import logging
import signal
import socket
from contextlib import suppress

import uvicorn

from server.app import create_app
from server.logs import configure_logs, log
from server.resources import published_files
from server.settings import Settings


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise OSError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    # asyncio sets this only on sockets that it made; without it a reply can stall for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(settings: Settings) -> None:
    configure_logs()
    config = uvicorn.Config(
        create_app(settings),
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="on",
        # A request may wait this long for a worker, and as long again for its compile.
        timeout_graceful_shutdown=2 * settings.max_compile_seconds,
    )
    with listen(settings.host, settings.port) as listener:
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        log("serving", url=f"http://{host}:{listener.getsockname()[1]}/", workers=settings.workers)
        if "dist/main.js" not in published_files():
            log("the page is not built, so only the API works: run `make build`", logging.WARNING)
        # uvicorn raises the signal again once it has stopped. A clean stop should exit with 0.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    log("stopped")
