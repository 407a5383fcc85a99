// Writes static/pyodide/dist/: Pyodide, and the compiler as bytecode for Pyodide's own Python.
// The argument is the folder that holds xDSL; static/assemble.py passes it.

import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const project = fileURLToPath(new URL("../..", import.meta.url));
const installed = join(project, "node_modules/pyodide");
const output = join(project, "static/pyodide/dist");

mkdirSync(output, { recursive: true });
for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]) {
  // Some static hosts have no media type for .mjs, and a module must have one.
  copyFileSync(join(installed, name), join(output, name.replace(".mjs", ".js")));
}
// None of Pyodide's packages is shipped, so its list of them is left empty.
const { info } = JSON.parse(readFileSync(join(installed, "pyodide-lock.json"), "utf8"));
writeFileSync(join(output, "pyodide-lock.json"), JSON.stringify({ info, packages: {} }));

// Without the columns of each instruction, which no message shows, the bytecode is smaller.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/project", project);
pyodide.mountNodeFS("/packages", process.argv[2]);
pyodide.mountNodeFS("/output", output);
try {
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message); // Uncaught, Node would also print Pyodide's 1 MB line of source.
  process.exit(1);
}

// What the worker fetches, for its progress bar. Written last, it also marks a finished build.
const fetched = ["pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip", "compiler.zip"];
const sizes = Object.fromEntries(fetched.map((name) => [name, statSync(join(output, name)).size]));
writeFileSync(join(output, "sizes.json"), JSON.stringify(sizes));
