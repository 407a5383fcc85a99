// Bundles static/runtime/ into static/runtime.js, and the page into static/dist/. Every output is
// flat in that folder, so any module finds a worker with
// `new URL("./NAME-worker.js", import.meta.url)`.

import { readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writeManual } from "./manual.mjs";

const source = fileURLToPath(new URL("src", import.meta.url));
const outdir = fileURLToPath(new URL("dist", import.meta.url));
const workers = readdirSync(source, { recursive: true })
  .filter((path) => path.endsWith("worker.ts"))
  .map((path) => join(source, path));
const styles = ["main.css", "manual.css"].map((name) => join(source, "styles", name));
const common = {
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  entryNames: "[name]",
  metafile: true,
  logLevel: "warning",
};

// The page imports this bundle, and holds its text for exports.
await build({
  ...common,
  entryPoints: { runtime: join(source, "../runtime/index.ts") },
  outdir: join(source, ".."),
  banner: { js: "// The runtime of mlir-webgpu: replays a compiled Program on WebGPU." },
});

const builds = await Promise.all([
  build({ ...common, entryPoints: [join(source, "main.tsx")], splitting: true }),
  build({ ...common, entryPoints: [...styles, ...workers] }),
]);

// Old chunks go last, so that a server that is running never lacks a page.
const bundled = builds.flatMap(({ metafile }) => Object.keys(metafile.outputs));
const written = [...bundled, ...writeManual(outdir)];
for (const name of readdirSync(outdir)) {
  if (!written.some((path) => basename(path) === name)) rmSync(join(outdir, name));
}
