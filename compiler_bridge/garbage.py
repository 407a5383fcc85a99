"""Python's search for cyclic garbage would take a third of a compile, since the IR keeps growing.

So while any compile runs, the collector waits for more new objects before each search. It stays on.
"""

from __future__ import annotations

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_NEW_OBJECTS = 200_000
_lock = threading.Lock()
_compiles = 0
_hosts_threshold = 0


@contextmanager
def collecting_seldom() -> Iterator[None]:
    global _compiles, _hosts_threshold
    with _lock:
        if not _compiles:
            _hosts_threshold = gc.get_threshold()[0]
            gc.set_threshold(_hosts_threshold and max(_hosts_threshold, _NEW_OBJECTS))
        _compiles += 1
    try:
        yield
    finally:
        with _lock:
            _compiles -= 1
            if not _compiles:
                gc.set_threshold(_hosts_threshold)
