"""Runs programs on Dawn's matrix units.

That takes a process of its own, since Dawn takes wgpu's place and needs a newer Mesa than the
system's.
"""

import os
import pickle
import subprocess
import sys
from pathlib import Path

from compiler_bridge import compile_mlir

ROOT = Path(__file__).parents[2]


def with_new_mesa():
    [driver] = Path(os.environ.get("NEW_MESA", ROOT / "build/mesa")).glob("share/vulkan/icd.d/lvp*")
    return {**os.environ, "VK_ICD_FILENAMES": str(driver)}


def run_on_dawn(cases):
    """For each name's source and arrays: its kernels' schedules, and its first result."""
    replied = subprocess.check_output(
        [sys.executable, "-m", __name__],
        input=pickle.dumps(cases),
        cwd=ROOT,
        env=with_new_mesa(),
    )
    return pickle.loads(replied)


def main():
    from benchmarks.dawn_device import dawn_device, dawn_target

    target, outcomes = dawn_target(), {}
    from compiler_bridge.runtime import load

    for name, (source, arrays) in pickle.load(sys.stdin.buffer).items():
        program = compile_mlir(source, target=target, program_version=2)
        schedules = [kernel["schedule"] for kernel in program.kernels]
        outcomes[name] = schedules, load(program, device=dawn_device())(*arrays)[0]
    pickle.dump(outcomes, sys.stdout.buffer)


if __name__ == "__main__":
    main()
