"""The browser's runtime behind the native one's interface, so that one test serves both."""

import base64

import numpy as np
from playwright.sync_api import Error

from compiler_bridge.runtime import RunError
from compiler_bridge.runtime.elements import HOST_DTYPES

LOAD = """async ([program, given]) => {
  const pairs = Object.entries(given).map(([name, text]) => [name, Uint8Array.fromBase64(text)]);
  return load(program, { resources: Object.fromEntries(pairs) });
}"""
RUN = "async (module, inputs) => (await module.run(inputs.map(decode))).map(encode)"


def to_base64(data):
    return base64.b64encode(data).decode()


def encode(array, dtype):
    return {"shape": list(array.shape), "dtype": dtype, "base64": to_base64(array.tobytes())}


def decode(tensor):
    data = base64.b64decode(tensor["base64"])
    return np.frombuffer(data, HOST_DTYPES[tensor["dtype"]]).reshape(tensor["shape"])


class BrowserModule:
    def __init__(self, page, program, resources=None):
        given = {name: to_base64(data) for name, data in (resources or {}).items()}
        self.dtypes = [declared["dtype"] for declared in program.inputs]
        self.module = self._checked(page.evaluate_handle, LOAD, [program.to_json(), given])

    def __call__(self, *arrays):
        inputs = []
        for position, array in enumerate(map(np.asarray, arrays)):
            names = [*self.dtypes[position : position + 1], *HOST_DTYPES]
            inputs.append(encode(array, next(n for n in names if HOST_DTYPES[n] == array.dtype)))
        return [decode(tensor) for tensor in self._checked(self.module.evaluate, RUN, inputs)]

    def destroy(self):
        self.module.evaluate("module => module.destroy()")

    @staticmethod
    def _checked(evaluate, script, argument):
        try:
            return evaluate(script, argument)
        except Error as error:
            if "RunError" not in error.message:
                raise
            raise RunError(error.message) from error
