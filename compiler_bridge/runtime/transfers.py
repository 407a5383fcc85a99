"""Moves bytes between the host and a device, through staging buffers that are kept.

Making a staging buffer costs more than filling it. A large transfer goes in chunks through two, so
that the host copies one chunk while the device copies the other.
"""

from __future__ import annotations

import functools
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

import numpy as np
import wgpu

from compiler_bridge.runtime import wgpu_native
from compiler_bridge.runtime.device import Device, GPUBuffer, round_up
from compiler_bridge.runtime.elements import Array

Pieces: TypeAlias = Sequence[tuple[GPUBuffer, int]]
"""Buffers whose first so many bytes, end to end, are one tensor."""

CHUNK = 2**24
_LARGE = 2**21
"""From this size a copy on the host is shared among threads, and an upload is staged by us."""
_SMALLEST_STAGING = 2**16
_THREADS = min(os.cpu_count() or 1, 4)
_USAGES = {
    "READ": wgpu.BufferUsage.MAP_READ | wgpu.BufferUsage.COPY_DST,
    "WRITE": wgpu.BufferUsage.MAP_WRITE | wgpu.BufferUsage.COPY_SRC,
}


@functools.cache
def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_THREADS)


def _copy(target: Array, source: Array) -> None:
    if source.size < _LARGE:
        target[:] = source
    else:
        parts = (np.array_split(array, _THREADS) for array in (target, source))
        list(_threads().map(np.copyto, *parts))


def write(device: Device, buffer: GPUBuffer, offset: int, data: Array) -> None:
    """Queues bytes for a buffer. WebGPU takes whole words, so the last is padded."""
    whole = data.size - data.size % 4
    if whole:
        device.queue.write_buffer(buffer, offset, data[:whole])
    if whole < data.size:
        device.queue.write_buffer(buffer, offset + whole, data[whole:].tobytes().ljust(4, b"\0"))


class Transfers:
    def __init__(self, device: Device) -> None:
        self.device = device
        self._staging: dict[tuple[str, int], GPUBuffer] = {}

    def _stage(self, mode: str, turn: int, size: int) -> GPUBuffer:
        key = (mode, turn % 2)
        old = self._staging.get(key)
        # A transfer that was interrupted leaves its buffer mapped.
        if old is None or old.size < size or old.map_state != "unmapped":
            capacity = min(max(1 << (size - 1).bit_length(), _SMALLEST_STAGING), CHUNK)
            self._staging[key] = self.device.create_buffer(size=capacity, usage=_USAGES[mode])
        return self._staging[key]

    def upload(self, pieces: Pieces, data: Array) -> None:
        start = 0
        for buffer, size in pieces:
            if size >= _LARGE and wgpu_native.provides(self.device):
                self._upload_staged(buffer, data[start : start + size])
            else:
                write(self.device, buffer, 0, data[start : start + size])
            start += size

    def _upload_staged(self, buffer: GPUBuffer, data: Array) -> None:
        for turn, start in enumerate(range(0, data.size, CHUNK)):
            chunk = data[start : start + CHUNK]
            size = round_up(chunk.size, 4)
            staging = self._stage("WRITE", turn, size)
            staging.map_sync("WRITE")
            mapped = np.frombuffer(wgpu_native.mapped_memory(staging, size), np.uint8)
            _copy(mapped[: chunk.size], chunk)
            staging.unmap()
            encoder = self.device.create_command_encoder()
            encoder.copy_buffer_to_buffer(staging, 0, buffer, start, size)
            self.device.queue.submit([encoder.finish()])

    def download(self, encoder: Any, tensors: Sequence[Pieces]) -> list[Array]:
        """Submits `encoder`, waits for it, and gives the bytes of each tensor."""
        results = [np.empty(sum(size for _, size in pieces), np.uint8) for pieces in tensors]
        waiting = None
        for turn, (size, copies) in enumerate(_chunks(tensors, results)):
            staging = self._stage("READ", turn, size)
            encoder = encoder or self.device.create_command_encoder()
            for buffer, start, offset, target in copies:
                length = round_up(target.size, 4)
                encoder.copy_buffer_to_buffer(buffer, start, staging, offset, length)
            if not copies:
                # Mapping waits only for work that uses the buffer.
                encoder.clear_buffer(staging, 0, size)
            self.device.queue.submit([encoder.finish()])
            encoder = None
            if waiting:
                _receive(*waiting)
            waiting = (staging, size, copies)
        assert waiting is not None
        _receive(*waiting)
        return results


_Copy: TypeAlias = tuple[GPUBuffer, int, int, Array]
"""A buffer, a place in it, a place in the staging buffer, and the host's array for those bytes."""


def _chunks(
    tensors: Sequence[Pieces], results: Sequence[Array]
) -> Iterator[tuple[int, list[_Copy]]]:
    """The copies that fill a staging buffer, and how far. There is at least one such list."""
    copies: list[_Copy] = []
    used = 0
    for pieces, rest in zip(tensors, results, strict=True):
        for buffer, size in pieces:
            for start in range(0, size, CHUNK):
                length = min(size - start, CHUNK)
                if used + length > CHUNK:
                    yield used, copies
                    copies, used = [], 0
                copies.append((buffer, start, used, rest[:length]))
                rest, used = rest[length:], used + round_up(length, 4)
    yield max(used, 4), copies


def _receive(staging: GPUBuffer, size: int, copies: Sequence[_Copy]) -> None:
    # Plain "READ" makes wgpu-py submit a second, empty command buffer.
    staging.map_sync("READ_NOSYNC", 0, size)
    mapped = np.frombuffer(staging.read_mapped(0, size, copy=False), np.uint8)
    for _, _, offset, target in copies:
        _copy(target, mapped[offset : offset + target.size])
    del mapped
    staging.unmap()
