"""The device memory behind one of a Program's buffers, kept from call to call."""

from __future__ import annotations

from compiler_bridge.runtime.device import Device, GPUBuffer, largest_buffer, storage_buffer

_MOST_SPARE = 2
_MOST_SMALL_HEADROOM = 2**21


class Slot:
    """A result takes the slot's buffer away, and gives it back when it dies.

    So calls in a loop go round the same two or three buffers, whose bind groups are kept. Where the
    size is `open`, a buffer has room to grow, so that one more token needs no new one.
    """

    def __init__(self, device: Device, is_open: bool) -> None:
        self._device, self._is_open = device, is_open
        self._current: GPUBuffer = None
        self._spare: list[GPUBuffer] | None = []

    def buffer(self, size: int) -> GPUBuffer:
        while True:
            if self._current is None:
                spare = self._spare and self._spare.pop()
                self._current = spare or storage_buffer(self._device, self._capacity(size))
            held = self._current.size
            if size <= held and (not self._is_open or held <= 4 * self._capacity(size) + 2**24):
                return self._current
            self.take().destroy()

    def _capacity(self, size: int) -> int:
        if not self._is_open or size <= 0:
            return size
        headroom = max(size // 2, min(16 * size, _MOST_SMALL_HEADROOM))
        return max(size, min(size + headroom, largest_buffer(self._device) // 16 * 16))

    def take(self) -> GPUBuffer:
        taken, self._current = self._current, None
        return taken

    def give_back(self, buffer: GPUBuffer) -> None:
        if self._spare is not None and len(self._spare) < _MOST_SPARE:
            self._spare.append(buffer)
        else:
            buffer.destroy()

    def destroy(self) -> None:
        spare, self._spare = self._spare, None
        for buffer in filter(None, [self.take(), *(spare or ())]):
            buffer.destroy()
