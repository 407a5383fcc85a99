"""The replies used most recently, up to a size in bytes."""

from __future__ import annotations

from collections import OrderedDict

from server.replies import Reply

ENTRY_OVERHEAD_BYTES = 512


def _cost(reply: Reply) -> int:
    return len(reply.body) + ENTRY_OVERHEAD_BYTES


class ReplyCache:
    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._replies: OrderedDict[bytes, Reply] = OrderedDict()
        self.size = 0

    def get(self, key: bytes) -> Reply | None:
        if key in self._replies:
            self._replies.move_to_end(key)
        return self._replies.get(key)

    def add(self, key: bytes, reply: Reply) -> None:
        if key in self._replies or _cost(reply) > self._capacity:
            return
        self._replies[key] = reply
        self.size += _cost(reply)
        while self.size > self._capacity:
            _, oldest = self._replies.popitem(last=False)
            self.size -= _cost(oldest)
