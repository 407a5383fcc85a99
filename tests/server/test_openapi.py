import subprocess
import sys

from benchmarks.hosts.programs import NEGATE
from server import schemas


def test_schemathesis_finds_the_document_true(server, tmp_path):
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    command += ["--checks=all", "--max-examples=25", "--seed=1", "--no-color"]
    command += ["--suppress-health-check=all", "--request-timeout=60"]
    # Almost no text that fits the schema is valid MLIR.
    command += ["--exclude-checks=positive_data_acceptance"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stdout + run.stderr


def test_a_reply_with_stages_fits_the_document(server):
    reply = server.compile(NEGATE, stages=True)
    assert schemas.Compiled.model_validate_json(reply.content, strict=True).stages


def test_the_document_lists_every_answer_to_a_compile(server):
    operation = server.http.get("/openapi.json").json()["paths"]["/api/compile"]["post"]
    assert sorted(operation["responses"]) == ["200", "408", "413", "422", "503"]
    assert "Retry-After" in operation["responses"]["503"]["headers"]
    assert operation["requestBody"]["required"]
