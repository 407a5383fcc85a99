import subprocess
import sys

from tests.schedules.on_dawn import ROOT, with_new_mesa

SOURCE = """func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %y = math.absf %x : tensor<f32>
  return %y : tensor<f32>
}"""


def test_a_run_is_quiet_on_a_mesa_that_keeps_its_memory_in_the_runtime_folder():
    environment = with_new_mesa()
    for name in ("XDG_RUNTIME_DIR", "WAYLAND_DISPLAY"):
        environment.pop(name, None)
    command = [sys.executable, "-m", "server.cli", "run", "-", "--input", "f32=-2"]
    done = subprocess.run(
        command, input=SOURCE, capture_output=True, text=True, cwd=ROOT, env=environment, check=True
    )
    assert (done.stdout, done.stderr) == ("f32=2\n", "")
