"""The pool under strain. A suspended worker stands for a long compile, so no test races a clock."""

import base64
import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from benchmarks.hosts.programs import NEGATE, chain, ramp, variant, weighted
from tests.browser_fixtures import wait_until


@pytest.fixture
def clients():
    with ThreadPoolExecutor(8) as threads:
        yield threads


@contextmanager
def stalled(server):
    (worker,) = server.workers()
    worker.suspend()
    try:
        yield worker
    finally:
        if worker.is_running():
            worker.resume()


def await_lookups(server, result, count):
    wait_until(lambda: server.metric("cache_lookups_total", result=result) == count)


def test_a_worker_killed_in_mid_compile_is_replaced(start_server, clients):
    server = start_server()
    (busy,) = server.workers()
    idle_seconds = busy.cpu_times().user
    doomed = clients.submit(server.compile, chain(100_000))
    wait_until(lambda: busy.cpu_times().user > idle_seconds + 0.1)
    with stalled(server) as worker:
        queued = clients.submit(server.compile, variant(1))
        await_lookups(server, "miss", 2)
        worker.kill()
        assert doomed.result().status_code == 503
    assert "worker process died" in doomed.result().json()["diagnostics"][0]["message"]
    assert queued.result().status_code == 200
    assert server.compile(NEGATE).status_code == 200

    (idle,) = server.workers()
    idle.kill()
    wait_until(lambda: server.metric("worker_exits_total") == 2)
    assert server.compile(variant(2)).status_code == 200


def test_a_worker_that_overruns_is_replaced(start_server):
    server = start_server(max_compile_seconds=3)
    with stalled(server) as worker:
        response = server.compile(NEGATE)
    assert response.status_code == 422
    assert "max_compile_seconds is 3" in response.text
    assert not worker.is_running()
    wait_until(lambda: server.metric("workers") == 1)
    assert server.compile(NEGATE).status_code == 200


def test_a_worker_that_runs_out_of_memory_is_replaced(start_server, server):
    room = server.workers()[0].memory_info().vms + 32 * 2**20
    small = start_server(max_memory_bytes=room)
    assert small.compile(weighted(2**16, ramp(2**16))).status_code == 200
    for count in (2**22, 7 * 2**20):
        response = small.compile(weighted(count, b"abcd" * count))
        assert response.status_code == 422
        assert f"max_memory_bytes is {room}" in response.text
    assert small.compile(NEGATE).status_code == 200


def test_the_queue_is_bounded_and_equal_requests_share_a_compile(start_server, clients):
    server = start_server(max_queue=1)
    with stalled(server):
        admitted = [clients.submit(server.compile, variant(k)) for k in (0, 0, 0, 1, 1)]
        await_lookups(server, "shared", 3)
        turned_away = server.compile(variant(2))
        assert server.http.get("/healthz").status_code == 200
    assert (turned_away.status_code, turned_away.headers["retry-after"]) == (503, "1")
    assert "max_queue is 1" in turned_away.text
    assert [future.result().status_code for future in admitted] == [200] * 5
    assert server.compile(variant(0)).content == admitted[0].result().content
    assert server.metric("compiles_total", outcome="compiled") == 2
    assert server.compile(variant(2)).status_code == 200


def test_a_client_that_leaves_gives_up_its_place(start_server, clients):
    server = start_server(max_queue=1)
    body = json.dumps({"source": variant(1)})
    request = f"POST /api/compile HTTP/1.1\r\nhost: x\r\ncontent-length: {len(body)}\r\n\r\n{body}"
    with stalled(server):
        first = clients.submit(server.compile, variant(0))
        await_lookups(server, "miss", 1)
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(request.encode())
            wait_until(lambda: server.metric("queued_compiles") == 1)
        wait_until(lambda: server.metric("queued_compiles") == 0)
        last = clients.submit(server.compile, variant(2))
        await_lookups(server, "miss", 3)
    assert (first.result().status_code, last.result().status_code) == (200, 200)
    assert server.metric("compiles_total", outcome="compiled") == 2


def test_one_request_cannot_see_the_resource_of_another(server):
    def constants(weights):
        program = server.compile(weighted(4096, weights)).json()["program"]
        return [(constant["resource"], constant["data"]) for constant in program["constants"]]

    def encoded(weights):
        return base64.b64encode(weights).decode()

    secret, other = ramp(4096, 1000), ramp(4096, 9000)
    assert [data for _, data in constants(secret)] == [encoded(secret)]
    assert constants(None) == [("w", None)]
    assert [data for _, data in constants(other)] == [encoded(other)]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_shutdown_finishes_the_requests_under_way(start_server, clients, stop):
    server = start_server()

    def listening():
        connections = psutil.Process(server.process.pid).net_connections()
        return any(connection.status == psutil.CONN_LISTEN for connection in connections)

    with stalled(server) as worker:
        pending = [clients.submit(server.compile, variant(k)) for k in range(2)]
        await_lookups(server, "miss", 2)
        server.process.send_signal(stop)
        wait_until(lambda: not listening())
    assert [future.result().status_code for future in pending] == [200, 200]
    assert server.process.wait(60) == 0
    assert not worker.is_running()


def test_no_worker_outlives_a_killed_server(start_server):
    server = start_server()
    (worker,) = server.workers()
    server.process.kill()

    def ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert wait_until(ended)
