"""Loads a server of its own on loopback: `python -m benchmarks.server_load`.

Prints the throughput, and exits with 1 if an answer, /healthz or the memory is out of bounds.
"""

import argparse
import http.client
import itertools
import json
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.hosts import programs
from benchmarks.hosts.served import Server
from server.catalogue import read_samples
from server.settings import MIB, Settings

REQUEST_LIMIT = 8 * MIB
ALLOWED_STATUSES = {200, 413, 422, 503}
HEALTH_LIMIT_MS = 200
GROWTH_LIMIT_MIB = 16
WEIGHTS = 32_768


def body(source: str, function: str | None = None) -> bytes:
    return json.dumps({"source": source, "function": function}).encode()


SAMPLES = list(read_samples().values())
BAD: list[Callable[[int], bytes]] = [
    lambda k: body(programs.variant(k).replace("negf", "negf ???")),
    lambda k: body(programs.variant(k).replace("arith.negf", "no.such_op")),
    lambda k: body(f"{programs.doubling(50)}// {k}"),
    lambda k: body(programs.splat(f"1000000000x{1_000_000_000 + k}")),
    lambda k: body(f"{programs.nested(2000)}// {k}"),
    lambda k: b'{"source": %d' % k,
    lambda _: bytes(REQUEST_LIMIT + 1),
]


def sample(k: int, suffix: str = "") -> bytes:
    chosen = SAMPLES[k % len(SAMPLES)]
    return body(chosen["source"] + suffix, chosen["function"])


def distinct_sample(k: int) -> bytes:
    return sample(k, f"\n// {time.time_ns()} {k}")


def mixed(k: int) -> bytes:
    return BAD[k // 10 % len(BAD)](k) if k % 10 == 0 else distinct_sample(k)


def post(connection: http.client.HTTPConnection, content: bytes) -> int:
    """The status, or 0 where the connection failed."""
    try:
        connection.request("POST", "/api/compile", content, {"accept-encoding": "gzip"})
        response = connection.getresponse()
        response.read()
    except (OSError, http.client.HTTPException):
        connection.close()
        return 0
    return response.status


def probe_health(port: int, seconds: float) -> list[float]:
    """Milliseconds for each probe, on a new connection as a load balancer's would be."""
    times, end = [], time.monotonic() + seconds
    while (start := time.monotonic()) < end:
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request("GET", "/healthz")
        assert connection.getresponse().status == 200
        times.append((time.monotonic() - start) * 1000)
        connection.close()
        time.sleep(0.05)
    return times


def load(name: str, port: int, make: Callable[[int], bytes], clients: int, seconds: float) -> bool:
    numbers, start = itertools.count(), time.monotonic()

    def client(_: int) -> Counter[int]:
        connection, statuses = http.client.HTTPConnection("127.0.0.1", port), Counter[int]()
        while time.monotonic() < start + seconds:
            statuses[post(connection, make(next(numbers)))] += 1
        return statuses

    # The probe has a process of its own, so that it never waits for the clients' interpreter.
    with ProcessPoolExecutor(1) as prober, ThreadPoolExecutor(clients) as threads:
        probing = prober.submit(probe_health, port, seconds)
        statuses = sum(threads.map(client, range(clients)), Counter[int]())
        rate, health = statuses.total() / (time.monotonic() - start), probing.result()
    print(
        f"{name:9}{rate:7.0f} requests/s  statuses {dict(sorted(statuses.items()))}  "
        f"/healthz median {statistics.median(health):.0f} ms, worst {max(health):.0f} ms"
    )
    return set(statuses) <= ALLOWED_STATUSES and max(health) < HEALTH_LIMIT_MS


def memory_is_flat(server: Server, compiles: int) -> bool:
    """The first quarter fills the cache; growth is counted from there."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    resident = []
    for k in range(1, compiles + 1):
        assert post(connection, body(programs.weighted(WEIGHTS, programs.ramp(WEIGHTS, k)))) == 200
        if k % (compiles // 4) == 0:
            processes = [psutil.Process(server.process.pid), *server.workers()]
            resident.append(sum(process.memory_info().rss for process in processes) // MIB)
    print(f"memory   {resident} MiB resident after each quarter of {compiles} distinct compiles")
    return max(resident) - resident[0] <= GROWTH_LIMIT_MIB


@contextmanager
def fresh_server() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), workers=Settings.workers, max_request_bytes=REQUEST_LIMIT)
        try:
            yield server
        finally:
            server.stop()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60, help="of the mixed run")
    parser.add_argument("--compiles", type=int, default=2000, help="of the memory run")
    options = parser.parse_args()
    clients, seconds = options.clients, options.seconds
    with fresh_server() as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        assert {post(connection, sample(k)) for k in range(len(SAMPLES))} == {200}
        passed = [
            load("cached", server.port, sample, clients, seconds / 6),
            load("uncached", server.port, distinct_sample, clients, seconds / 6),
            load("mixed", server.port, mixed, clients, seconds),
        ]
    with fresh_server() as server:
        passed.append(memory_is_flat(server, options.compiles))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
