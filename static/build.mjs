// Bundles the page into static/dist/. Every output is flat in that folder, so any module finds a
// worker with `new URL("./NAME-worker.js", import.meta.url)`.

import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const source = fileURLToPath(new URL("src", import.meta.url));
const outdir = fileURLToPath(new URL("dist", import.meta.url));
const workers = readdirSync(source, { recursive: true })
  .filter((path) => path.endsWith("worker.ts"))
  .map((path) => join(source, path));
const common = {
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  entryNames: "[name]",
  logLevel: "warning",
};

rmSync(outdir, { recursive: true, force: true });
await build({ ...common, entryPoints: [join(source, "main.tsx")], splitting: true });
await build({ ...common, entryPoints: workers });
