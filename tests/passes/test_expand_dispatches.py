import pytest

from benchmarks import stablehlo as ops
from compiler_bridge import compile_mlir, profiles
from compiler_bridge.runtime import load
from tests.kernels import arrays, assert_close, module


def test_no_dispatch_of_a_huge_matmul_is_longer_than_a_laptop_can_bear():
    program = compile_mlir(module(ops.matmul, (5120, 5120), (5120, 5120)))
    flops = [command["flops"] for command in program.commands]
    assert sum(flops) == 2 * 5120**3
    assert max(flops) <= 2**36


@pytest.fixture
def short_watchdog(monkeypatch):
    monkeypatch.setitem(profiles.PROFILES, "discrete", profiles.Profile(dispatch_flops=2**20))


def test_the_pieces_make_the_whole(execute, short_watchdog):
    shapes = (200, 60), (60, 170)
    source, (a, b) = module(ops.matmul, *shapes), arrays(*shapes)
    assert len(compile_mlir(source).commands) == 8
    assert_close(execute(source, a, b)[0], a @ b)


def test_open_sizes_decide_at_the_call(short_watchdog):
    loaded = load(compile_mlir(module(ops.matmul, ("?", 60), (60, "?")), program_version=2))
    for rows, columns in [(20, 30), (200, 170), (9, 2000)]:
        a, b = arrays((rows, 60), (60, columns))
        assert_close(loaded(a, b)[0], a @ b)
