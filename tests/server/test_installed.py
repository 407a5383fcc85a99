"""The product as a user installs it, far from the checkout. The Dockerfile takes the same steps."""

import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest

from benchmarks.hosts.static_host import StaticHost
from server.resources import ROOT
from tests.server.visitor import Visitor


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a git URL, of a repository that holds the working tree as it stands."""
    source, wheels = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("wheels")
    listing = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).exists(), listing.splitlines()):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, source / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Snapshot"]):
        run("git", *step, cwd=source)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{source.as_uri()}", cwd=wheels)
    (built,) = wheels.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def command(wheel, tmp_path_factory):
    """`mlir-webgpu` in a new environment that has only the declared dependencies."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
    run(*pip, "install", "--no-compile", "-c", ROOT / "requirements.txt", wheel, cwd=folder)
    return folder / "bin/mlir-webgpu"


def test_the_wheel_has_the_data_files_and_no_page_source(wheel):
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
    data = [*ROOT.glob("compiler_bridge/**/*.wgsl"), *ROOT.glob("server/templates/**/*.*")]
    assert {path.relative_to(ROOT).as_posix() for path in data} <= names
    assert {f"server/samples/{path.name}" for path in ROOT.glob("samples/*.mlir")} <= names
    assert not [name for name in names if name.endswith(".tsx") or "browser_entry" in name]


def test_the_installed_server_serves_a_working_page(command, start_server, browser, tmp_path):
    server = start_server(command=[command], cwd=tmp_path)
    with Visitor(browser) as visitor:
        visitor.page.goto(f"{server.url}/?sample=multiple_results")
        visitor.run("2xf32=2.23 2.45")
        compiles = server.metric("requests_total", route="/api/compile", status="200")
        assert compiles > 0

        visitor.open(f"{server.url}/")
        visitor.run_an_edit(3)
        assert server.metric("requests_total", route="/api/compile", status="200") == compiles


def test_the_installed_command_writes_a_working_site(command, browser, tmp_path):
    run(command, "site", "-o", "public/playground", cwd=tmp_path)
    with StaticHost(tmp_path / "public") as host, Visitor(browser) as visitor:
        visitor.open(f"{host.url}/playground/")
        visitor.run_an_edit(3)


def test_the_installed_command_exports_a_program(command, tmp_path):
    run(command, "export", ROOT / "samples/multiple_results.mlir", "-o", "out", cwd=tmp_path)
    assert (tmp_path / "out/index.js").is_file()
    assert "@compute" in next(tmp_path.glob("out/**/*.wgsl")).read_text()
