from typing import NamedTuple

import pytest

from server.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a subcommand on `source`, saved as m.mlir in a new working directory."""
    monkeypatch.chdir(tmp_path)

    def run(command, source, *flags):
        (tmp_path / "m.mlir").write_bytes(source if isinstance(source, bytes) else source.encode())
        return Outcome(main([command, "m.mlir", *flags]), *capsys.readouterr())

    return run
