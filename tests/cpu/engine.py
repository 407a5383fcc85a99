"""The page's CPU engine behind the interface of the `run` fixture."""

import json
import subprocess
from pathlib import Path

import numpy as np

from compiler_bridge.compilation import Compilation
from compiler_bridge.evaluating import lower_to_tensors
from compiler_bridge.runtime.elements import HOST_DTYPES
from tests.browser_fixtures import ROOT
from tests.runtime.engines import decode, encode

EVALUATE = "(text) => JSON.stringify(evaluate(...JSON.parse(text)))"


class CpuEngine:
    def __init__(self, page):
        command = [ROOT / "node_modules/.bin/esbuild", Path(__file__).with_name("harness.ts")]
        script = subprocess.run([*command, "--bundle"], capture_output=True, check=True).stdout
        page.add_script_tag(content=script.decode())
        self.page = page

    def __call__(self, source, *arrays, **options):
        compilation = Compilation(opt_level=0, program_version=2, has_f64=True, **options)
        ir = lower_to_tensors(source, compilation, {})
        dtypes = [port["dtype"] for port in ir["inputs"]]
        pairs = zip(arrays, dtypes, strict=True)
        inputs = [encode(np.asarray(x, HOST_DTYPES[dtype]), dtype) for x, dtype in pairs]
        return list(map(decode, json.loads(self.page.evaluate(EVALUATE, json.dumps([ir, inputs])))))
