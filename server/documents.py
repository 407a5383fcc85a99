"""Responses that rarely change: compressed once, and revalidated by their content's hash."""

from __future__ import annotations

import gzip
import hashlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ts": "text/plain",
    ".wasm": "application/wasm",
}


@dataclass(frozen=True)
class Document:
    media_type: str
    plain: bytes
    compressed: bytes
    etag: str

    @classmethod
    def of(cls, content: bytes, media_type: str) -> Document:
        etag = f'W/"{hashlib.sha256(content).hexdigest()[:32]}"'
        return cls(media_type, content, gzip.compress(content, 6, mtime=0), etag)

    @classmethod
    def from_file(cls, path: Path) -> Document:
        return _read(path, path.stat().st_mtime_ns)

    def response(self, request: Request) -> Response:
        headers = {"etag": self.etag, "cache-control": "no-cache"}
        if self.etag in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(self.plain, 200, headers, self.media_type)
        headers |= {"content-encoding": "gzip", "vary": "Accept-Encoding"}
        return Response(self.compressed, 200, headers, self.media_type)


@lru_cache(maxsize=64)
def _read(path: Path, _modified: int) -> Document:
    media_type = MEDIA_TYPES.get(path.suffix, "application/octet-stream")
    return Document.of(path.read_bytes(), media_type)
