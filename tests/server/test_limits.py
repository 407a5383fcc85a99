"""Both sides of each limit. The workers' own limits on time and memory cap every case."""

import http.client
import json
import socket
import urllib.error
import urllib.request

import pytest

from benchmarks.hosts.programs import NEGATE, chain, doubling, nested, ramp, splat, weighted
from benchmarks.hosts.served import Server
from tests.browser_fixtures import wait_until

CAPS = {"max_compile_seconds": 20, "max_memory_bytes": 2**29}
REQUEST_BYTES = 200_000


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    server = Server(
        tmp_path_factory.mktemp("server"),
        max_request_bytes=REQUEST_BYTES,
        max_pending_bytes=REQUEST_BYTES * 3 // 2,
        max_upload_seconds=4,
        max_depth=12,
        max_ops=400,
        max_tensor_elements=20_000,
        max_output_bytes=50_000,
        **CAPS,
    )
    yield server
    server.stop()


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"), **CAPS)
    yield server
    server.stop()


def body_of(size):
    return json.dumps({"source": NEGATE}).ljust(size).encode()


def start_upload(server, size, sent):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    head = f"POST /api/compile HTTP/1.1\r\nhost: x\r\ncontent-length: {size}\r\n\r\n"
    connection.sendall(head.encode() + sent)
    return connection


def read_reply(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return response.status, response.read().decode()


@pytest.mark.parametrize("chunked", [False, True])
def test_request_size(strict, chunked):
    def post(body):
        chunks = (body[k : k + 4096] for k in range(0, len(body), 4096))
        return strict.http.post("/api/compile", content=chunks if chunked else body)

    assert post(body_of(REQUEST_BYTES)).status_code == 200
    response = post(body_of(REQUEST_BYTES + 1))
    assert ("content-length" not in response.request.headers) == chunked
    assert response.status_code == 413
    assert f"max_request_bytes is {REQUEST_BYTES}" in response.text


def test_a_declared_size_is_refused_before_the_body_is_sent(strict):
    with start_upload(strict, 10**12, b"") as connection:
        assert read_reply(connection)[0] == 413


def test_a_client_that_sends_all_before_it_reads_still_gets_the_refusal(strict):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError) as raised:
        opener.open(f"{strict.url}/api/compile", body_of(20 * 2**20))
    assert raised.value.code == 413


def test_a_stalled_upload_holds_its_bytes_only_until_its_time_is_up(strict):
    def post():
        return strict.http.post("/api/compile", content=body_of(REQUEST_BYTES))

    with start_upload(strict, REQUEST_BYTES, b" " * (REQUEST_BYTES - 1)) as connection:
        wait_until(lambda: strict.metric("pending_bytes") == REQUEST_BYTES - 1)
        turned_away = post()
        assert turned_away.status_code == 503
        assert "max_pending_bytes" in turned_away.text
        status, text = read_reply(connection)
        assert status == 408
        assert "max_upload_seconds is 4" in text
        assert post().status_code == 200


@pytest.mark.parametrize(
    ("limit", "within", "beyond"),
    [
        ("max_depth", nested(8), nested(13)),
        ("max_ops", chain(50), chain(401)),
        ("max_ops", doubling(4), doubling(9)),
        ("max_tensor_elements", splat("20000"), splat("20001")),
        ("max_output_bytes", weighted(8000, ramp(8000)), weighted(13_000, ramp(13_000))),
    ],
    ids=["depth", "ops", "inlined ops", "tensor", "output"],
)
def test_a_compile_limit(strict, limit, within, beyond):
    assert strict.compile(within).status_code == 200
    response = strict.compile(beyond)
    assert response.status_code == 422
    assert limit in response.json()["diagnostics"][0]["message"]


def test_stages_count_as_output(strict):
    assert strict.compile(chain(300)).status_code == 200
    assert "max_output_bytes" in strict.compile(chain(300), stages=True).text


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (doubling(1).replace("@f1(%a)", "@main(%a)"), "recursi"),
        (doubling(50), "max_ops"),
        (splat("1000000000x1000000000"), "max_tensor_elements"),
        (nested(5000), "max_depth"),
        (splat("1").replace("1.0", "[" * 100_000), "brackets"),
        (NEGATE.replace("%y : tensor<2xf32>", "%y : " + "tuple<" * 100_000), "max_depth"),
    ],
    ids=["recursion", "doubling", "splat", "regions", "brackets", "types"],
)
def test_the_default_limits_refuse_a_bomb_with_no_harm_to_the_worker(capped, source, cause):
    response = capped.compile(source)
    assert response.status_code == 422
    assert cause in response.json()["diagnostics"][0]["message"]
    assert capped.metric("worker_exits_total") == 0
