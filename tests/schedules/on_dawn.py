"""Compiles each case of a pickle for Dawn's matrix units, runs it, and pickles what it gave.

It is a process of its own, since Dawn takes wgpu's place and needs a newer Mesa than the system's.
"""

import pickle
import sys
from pathlib import Path

from benchmarks.dawn_device import dawn_device, dawn_target
from compiler_bridge import compile_mlir


def main(path):
    target, outcomes = dawn_target(), {}
    from compiler_bridge.runtime import load

    for name, (source, arrays) in pickle.loads(path.read_bytes()).items():
        program = compile_mlir(source, target=target, program_version=2)
        kinds = [kernel["schedule"]["kind"] for kernel in program.kernels]
        outcomes[name] = kinds, load(program, device=dawn_device())(*arrays)[0]
    path.write_bytes(pickle.dumps(outcomes))


main(Path(sys.argv[1]))
