"""The browser's runtime behind the native one's interface, so that one test serves both."""

import base64
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from compiler_bridge.runtime import RunError
from compiler_bridge.runtime.elements import ELEMENT_TYPES, HOST_DTYPES


def to_base64(data):
    return base64.b64encode(data).decode()


def encode(array, dtype):
    return {"shape": list(array.shape), "dtype": dtype, "base64": to_base64(array.tobytes())}


def decode(tensor):
    data = base64.b64decode(tensor["base64"])
    return np.frombuffer(data, HOST_DTYPES[tensor["dtype"]]).reshape(tensor["shape"])


class Browser:
    """Has the functions of `compiler_bridge.runtime`. harness.ts is its other half."""

    def __init__(self, page):
        self.page = page

    def ask(self, script, *arguments):
        outcome = self.page.evaluate(f"given => attempt(() => ({script})(...given))", arguments)
        if "kind" in outcome:
            raise RunError(outcome["message"], kind=outcome["kind"])
        return outcome.get("value")

    def load(self, program, resources=None, weights=None):
        return BrowserModule(self, program, resources or {}, weights)

    def to_device(self, array, dtype=None):
        given = encode(array, dtype or ELEMENT_TYPES[array.dtype])
        script = "async (tensor) => hold(await toDevice(decode(tensor)))"
        return BrowserTensor(self, self.ask(script, given))

    def counts(self):
        """How many buffers and bind groups have been made."""
        return self.ask("() => [calls.createBuffer, calls.createBindGroup]")


class BrowserTensor:
    def __init__(self, browser, number):
        self.browser, self.number = browser, number

    def numpy(self):
        return decode(self.browser.ask("async (k) => encode(await held[k].read())", self.number))

    def destroy(self):
        self.browser.ask("(k) => held[k].destroy()", self.number)


class BrowserModule:
    def __init__(self, browser, program, resources, weights):
        self.browser, self.program = browser, program
        if isinstance(weights, Mapping):
            weights = {name: encode(x, ELEMENT_TYPES[x.dtype]) for name, x in weights.items()}
        elif weights is not None:
            files = sorted(Path(weights).glob("*.safetensors")) or [Path(weights)]
            weights = [[file.name, to_base64(file.read_bytes())] for file in files]
        given = {name: to_base64(data) for name, data in resources.items()}
        self.number = browser.ask("loadGiven", program.to_json(), given, weights)

    def __call__(self, *arguments, function=None):
        return list(map(decode, self._call("run", "encode", arguments, function)))

    def call(self, *arguments, function=None):
        numbers = self._call("call", "hold", arguments, function)
        return [BrowserTensor(self.browser, number) for number in numbers]

    def _call(self, method, wrap, arguments, name):
        called = next((f for f in self.program.functions if f["function"] == name), None)
        dtypes = [port["dtype"] for port in (called["inputs"] if called else self.program.inputs)]
        inputs = []
        for position, argument in enumerate(arguments):
            if isinstance(argument, BrowserTensor):
                inputs.append(argument.number)
                continue
            array, names = np.asarray(argument), [*dtypes[position : position + 1], *HOST_DTYPES]
            inputs.append(encode(array, next(n for n in names if HOST_DTYPES[n] == array.dtype)))
        script = f"""async (k, inputs, name) => {{
          const given = inputs.map((input) => held[input] ?? decode(input));
          return (await held[k].{method}(given, {{ function: name ?? undefined }})).map({wrap});
        }}"""
        return self.browser.ask(script, self.number, inputs, name)

    @property
    def printed(self):
        return self.browser.ask("(k) => held[k].printed", self.number)

    def reset(self):
        self.browser.ask("(k) => held[k].reset()", self.number)

    def destroy(self):
        self.browser.ask("(k) => held[k].destroy()", self.number)
