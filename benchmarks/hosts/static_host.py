"""A plain file server on loopback, with no header that the site could lean on."""

import threading
from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


class _Server(ThreadingHTTPServer):
    cache_control: str
    media_types: Mapping[str, str]


class Handler(SimpleHTTPRequestHandler):
    server: _Server

    def log_message(self, format: str, *_: Any) -> None:
        pass

    def guess_type(self, path: Any) -> str:
        return self.server.media_types.get(path.rpartition(".")[2]) or super().guess_type(path)

    def end_headers(self) -> None:
        self.send_header("cache-control", self.server.cache_control)
        super().end_headers()


class StaticHost(AbstractContextManager["StaticHost"]):
    """`media_types` overrides the type of some extensions, as an old host would."""

    def __init__(
        self,
        folder: Path,
        cache_control: str = "no-store",
        media_types: Mapping[str, str] | None = None,
    ) -> None:
        self.server = _Server(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
        self.server.cache_control, self.server.media_types = cache_control, media_types or {}
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def stop(self) -> None:
        self.server.shutdown()
        self.server.server_close()

    def __exit__(self, *_: object) -> None:
        self.stop()
