"""A plain file server on loopback, with no header that the site could lean on."""

import threading
from contextlib import AbstractContextManager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def guess_type(self, path):
        return self.server.media_types.get(path.rpartition(".")[2]) or super().guess_type(path)

    def end_headers(self):
        self.send_header("cache-control", self.server.cache_control)
        super().end_headers()


class StaticHost(AbstractContextManager):
    """`media_types` overrides the type of some extensions, as an old host would."""

    def __init__(self, folder, cache_control="no-store", media_types=None):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.server.cache_control, self.server.media_types = cache_control, media_types or {}
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    def __exit__(self, *_):
        self.stop()
