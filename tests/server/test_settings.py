import argparse
import socket
from dataclasses import fields

import pytest

from server.resources import ROOT
from server.serving import listen
from server.settings import MIB, Settings, add_flags, flag, from_flags


def parse(*arguments):
    parser = argparse.ArgumentParser()
    add_flags(parser)
    return from_flags(parser.parse_args(arguments))


def test_the_default_address_is_loopback():
    assert (parse().host, parse().port) == ("127.0.0.1", 8000)


def test_a_flag_overrides_the_environment(monkeypatch):
    monkeypatch.setenv("MLIR_WEBGPU_MAX_OPS", "7")
    assert parse().limits.max_ops == 7
    assert parse("--max-ops", "9").limits.max_ops == 9


@pytest.mark.parametrize("value", ["many", "0", "-1"])
def test_a_bad_variable_is_an_error_that_names_the_setting(monkeypatch, capsys, value):
    monkeypatch.setenv("MLIR_WEBGPU_WORKERS", value)
    with pytest.raises(SystemExit):
        parse()
    assert "argument --workers" in capsys.readouterr().err


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(OSError, match=f"port {port}: Address already in use"):
            listen("127.0.0.1", port)


@pytest.mark.parametrize("setting", fields(Settings), ids=lambda setting: setting.name)
def test_the_manual_gives_each_setting_with_its_default(setting):
    lines = (ROOT / "docs/deploying.md").read_text("utf-8").splitlines()
    (row,) = [line for line in lines if line.startswith(f"| `{flag(setting.name)}` |")]
    if setting.name.endswith("_bytes"):
        assert f"| {setting.default // MIB} MiB |" in row
    elif setting.name != "workers":
        assert f"| {None if setting.default == '' else setting.default} |" in row.replace(",", "")
