"""What the modules and tensors of one device share."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from compiler_bridge.program.format import Assertion
from compiler_bridge.runtime.device import Device, GPUBuffer, storage_buffer
from compiler_bridge.runtime.elements import Array
from compiler_bridge.runtime.transfers import Pieces, Transfers

_MOST_UNREAD = 256


@dataclass(eq=False)
class Receipt:
    """Whether a call that was not waited for passed its assertions, as did those that fed it."""

    assertions: Sequence[Assertion]
    earlier: Sequence[Receipt]
    is_read: bool = False
    failed: Assertion | None = None


class Session:
    """A call leaves its status in a word of a ledger, which the next read-back brings along."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self.lock = threading.RLock()
        self.transfers = Transfers(device)
        self._ledger = storage_buffer(device, 4 * _MOST_UNREAD)
        self._unread: list[Receipt] = []

    @staticmethod
    def of(device: Device) -> Session:
        # Kept on the device, so that the two are collected together.
        held: dict[str, Any] = device.__dict__
        session: Session = held.get("session") or held.setdefault("session", Session(device))
        return session

    def receipt(
        self,
        encoder: Any,
        status: GPUBuffer | None,
        assertions: Sequence[Assertion],
        earlier: Sequence[Receipt],
    ) -> Receipt | None:
        """For the call that `encoder` ends. It must be submitted before the next read."""
        if status is None and len(earlier) < 2:
            return earlier[0] if earlier else None
        if status is not None:
            encoder.copy_buffer_to_buffer(status, 0, self._ledger, 4 * len(self._unread), 4)
        self._unread.append(Receipt(() if status is None else assertions, earlier))
        return self._unread[-1]

    def make_room(self) -> None:
        if len(self._unread) == _MOST_UNREAD:
            self.read(None, [])

    def read(self, encoder: Any, tensors: Sequence[Pieces]) -> list[Array]:
        """Submits `encoder`, if there is one, waits, and gives the bytes of each tensor."""
        ledger = [(self._ledger, 4 * len(self._unread))]
        *results, statuses = self.transfers.download(encoder, [*tensors, ledger])
        for receipt, status in zip(self._unread, statuses.view(np.uint32).tolist(), strict=True):
            own = receipt.assertions[status - 1] if status and receipt.assertions else None
            receipt.failed = next((each.failed for each in receipt.earlier if each.failed), own)
            receipt.is_read, receipt.earlier = True, ()
        self._unread.clear()
        return results
