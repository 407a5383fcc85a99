import codecs
import json
import re

import numpy as np
import pytest

from benchmarks.hosts.programs import NEGATE
from compiler_bridge import Program
from compiler_bridge.runtime import load
from server.resources import SAMPLES, STATIC


def only_message(response, status=422):
    assert response.status_code == status, response.text
    (diagnostic,) = response.json()["diagnostics"]
    return diagnostic["message"]


def test_health(server):
    assert server.http.get("/healthz").json() == {"status": "ok", "version": "0.1.0", "workers": 1}


def test_the_page_names_only_files_that_are_served(server):
    page = server.http.get("/")
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    links = re.findall(r'(?:src|href)="(static/[^"]+)"', page.text)
    assert "static/dist/main.js" in links
    assert {server.http.get(f"/{link}").status_code for link in links} == {200}


def test_every_sample_is_listed_and_served_with_its_source(server):
    listed = server.http.get("/api/samples").json()
    assert {entry["name"] for entry in listed} == {path.stem for path in SAMPLES.glob("*.mlir")}
    for entry in listed:
        assert set(entry) == {"name", "title", "group", "description", "function", "arguments"}
        fields = json.loads((SAMPLES / f"{entry['name']}.json").read_bytes())
        source = (SAMPLES / f"{entry['name']}.mlir").read_text("utf-8")
        served = server.http.get(f"/api/samples/{entry['name']}").json()
        assert served == {**fields, **entry, "source": source}


@pytest.mark.parametrize(
    "path",
    [
        "/api/samples/missing",
        "/api/samples/simple_abs.mlir",
        "/api/samples/..%2Fpyproject.toml",
        "/api/samples/%00",
        "/static/%2e%2e/pyproject.toml",
        "/static/dist/..%2F..%2Fpyproject.toml",
        "/static/assemble.py",
        "/static/src/main.tsx",
        "/static/dist",
        "/static/%00",
        "/docs",
    ],
)
def test_no_other_name_reaches_a_file(server, path):
    assert server.http.get(path).status_code == 404


def test_the_program_in_a_reply_runs(server):
    reply = server.compile(NEGATE).json()
    assert set(reply) == {"program", "diagnostics", "functions"}
    (result,) = load(Program.from_json(reply["program"]))(np.float32([1.5, -2]))
    assert result.tolist() == [-1.5, 2]


def test_a_sample_compiles_by_name_as_by_source(server):
    sample = server.http.get("/api/samples/simple_abs").json()
    by_name = server.http.post("/api/compile", json={"sample": "simple_abs"})
    assert by_name.status_code == 200
    assert by_name.json() == server.compile(sample["source"], function=sample["function"]).json()


def test_options_reach_the_compiler(server):
    source = NEGATE.replace("2xf32", "?xf32")
    reply = server.compile(source, input_types=["5xf32"], stages=True, opt_level=0).json()
    assert reply["program"]["outputs"][0]["shape"] == [5]
    assert reply["stages"][0]["name"] == "read"
    assert "arith.negf" in reply["stages"][0]["ir"]
    assert reply["functions"][0]["inputs"][0]["shape"] == [None]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (NEGATE.replace("%y = ", "%y = = "), "expected"),
        (NEGATE.replace("%x : tensor<2xf32>", "%x : tensor<3xf32>"), "tensor<3xf32>"),
        (
            NEGATE.replace("arith.negf %x :", '"my.op"(%x) : (tensor<2xf32>) ->'),
            "my.op",
        ),
    ],
    ids=["syntax", "type", "unsupported"],
)
def test_a_refusal_names_the_place_and_the_cause(server, source, cause):
    response = server.compile(source)
    assert cause in only_message(response)
    assert response.json()["diagnostics"][0]["line"] == 2


def test_a_refusal_still_lists_the_functions(server):
    response = server.compile(NEGATE, input_types=["3xi32"])
    assert "3xi32" in only_message(response)
    assert [function["name"] for function in response.json()["functions"]] == ["main"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not JSON"),
        (b'{"source": "\xff"}', "not JSON"),
        (b'{"\\ud800": 1}', "request"),
        (b'{"sample": "\\ud800"}', "no sample named"),
        (b'{"opt_level": ' + b"9" * 5000 + b"}", "not JSON"),
        (b'{"target":' + b"[" * 100_000, "recursion"),
        (b"[]", "dictionary"),
        (b"{}", "either `source` or `sample`"),
        (b'{"source": "", "sample": "simple_abs"}', "either `source` or `sample`"),
        (b'{"source": 7}', "request.source"),
        (b'{"sample": "../samples/simple_abs"}', "no sample named"),
        (b'{"sample": "simple_abs", "opt_level": 2}', "request.opt_level"),
        (b'{"sample": "simple_abs", "target": {"features": ["warp"]}}', "unknown feature 'warp'"),
        (b'{"sample": "simple_abs", "limits": {"max_ops": 1000000000}}', "request.limits"),
    ],
    ids=lambda value: value[:40],
)
def test_a_malformed_request_is_told_what_is_wrong(server, body, cause):
    assert cause in only_message(server.http.post("/api/compile", content=body))


def test_half_of_a_surrogate_pair_in_a_comment_does_no_harm(server):
    response = server.http.post("/api/compile", content=json.dumps({"source": NEGATE + "//\ud800"}))
    assert response.json() == server.compile(NEGATE).json()


def test_a_pattern_is_refused_and_never_run(server, tmp_path):
    witness = tmp_path / "ran"
    pattern = {"after": "read", "code": f"open({str(witness)!r}, 'w')"}
    assert "request.pattern" in only_message(server.compile(NEGATE, pattern=pattern))
    assert not witness.exists()


def test_a_file_as_editors_save_it_gives_the_same_program(server):
    saved = "\ufeff" + NEGATE.replace("  ", "\t").replace("\n", " // 负 ✓ RUN: x\r\n")
    body = codecs.BOM_UTF8 + json.dumps({"source": saved}, ensure_ascii=False).encode()
    reply = server.http.post("/api/compile", content=body).json()
    assert reply["program"] == server.compile(NEGATE).json()["program"]


@pytest.mark.parametrize("path", ["/", "/api/samples", "/static/runtime.js"])
def test_documents_are_compressed_and_revalidated(server, path):
    packed = server.http.get(path)
    plain = server.http.get(path, headers={"accept-encoding": "identity"})
    assert packed.headers["content-encoding"] == "gzip"
    assert "content-encoding" not in plain.headers
    assert packed.content == plain.content
    assert packed.headers["cache-control"] == "no-cache"
    again = server.http.get(path, headers={"if-none-match": packed.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")
    assert server.http.head(path).headers["etag"] == packed.headers["etag"]


def test_the_runtime_is_served_as_a_module(server):
    response = server.http.get("/static/runtime.js")
    assert response.headers["content-type"].startswith("text/javascript")
    assert response.content == (STATIC / "runtime.js").read_bytes()


def test_a_compile_is_compressed_and_not_stored(server):
    headers = server.compile(NEGATE).headers
    assert (headers["content-encoding"], headers["cache-control"]) == ("gzip", "no-store")


@pytest.mark.parametrize("path", ["/", "/healthz", "/missing", "/api/compile", "/static/icon.svg"])
def test_every_response_has_a_strict_policy(server, path):
    headers = server.http.get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    # The language model's weights are all that comes from elsewhere, and only as data.
    hub = "connect-src 'self' https://huggingface.co https://*.huggingface.co https://*.hf.co;"
    assert not re.search(r"'unsafe-|\*|https?:", policy.replace(hub, ""))
    assert headers["x-content-type-options"] == "nosniff"
