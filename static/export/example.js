// Calls the exported function once. Put your own tensors in place of `ones`: for an argument of
// type 2xf32, that is { shape: [2], dtype: "f32", data: new Float32Array([1, 2]) }.

import { load } from "./index.js";
import { hostArray, lengthOf, typeName } from "./runtime.js";

const SHOWN = 32;
const OPEN_SIZE = 4;

function ones({ shape: declared, dtype }) {
  const shape = declared.map((extent) => extent ?? OPEN_SIZE);
  const data = hostArray(dtype).from({ length: lengthOf(shape, dtype) }, () => true);
  return { shape, dtype, data };
}

function describe({ shape, dtype, data }) {
  const rest = data.length > SHOWN ? " ..." : "";
  return `${typeName(shape, dtype)}=${data.subarray(0, SHOWN).join(" ")}${rest}`;
}

const outputs = document.querySelector("#outputs");
try {
  const module = await load({ editedKernels: location.search === "?edited" });
  const results = await module.run(module.program.inputs.map(ones));
  module.destroy();
  outputs.textContent = results.map(describe).join("\n");
} catch (error) {
  outputs.textContent = error.message;
}
