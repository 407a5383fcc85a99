// Exported by mlir-webgpu. `load()` fetches the files beside this one, and gives a module to run.

import files from "./files.js";
import { fetchCached, load as loadProgram, RunError, rawBytes } from "./runtime.js";

export { fromBuffer, toDevice } from "./runtime.js";
export { RunError };

const EXPORT_VERSION = 2;
const ALIGNMENT = 16;
const ADVICE = "copy the export's folder to where it is served, and give that address as `base`";

export async function load({
  base,
  editedKernels,
  cache = "mlir-webgpu-weights",
  ...options
} = {}) {
  // Only a bundler knows this name.
  const embedded = base
    ? {}
    : await import("#embedded").then(
        (table) => table.default,
        () => ({}),
      );
  const folder = base && new URL(`${base}`.replace(/\/?$/, "/"), globalThis.location?.href);

  /** `length` is given for a shard, whose name changes with its content. */
  async function get(name, length) {
    if (embedded[name]) return Uint8Array.fromBase64((await embedded[name]()).default);
    const address =
      folder || !files[name] ? new URL(name, folder || import.meta.url) : files[name]();
    const fetching = { signal: options.signal, cache: length && cache, name };
    const { reply, forget, kept } = await fetchCached(address, fetching);
    const [bytes] = await Promise.all([reply.bytes(), kept]);
    // A server may answer with the app's own page where it has no such file.
    const isPage = reply.headers.get("content-type")?.startsWith("text/html");
    if (!isPage && bytes.length === (length ?? bytes.length)) return bytes;
    await forget();
    const fault = isPage ? `was not found: ${ADVICE}` : `has ${bytes.length} bytes, not ${length}`;
    throw new RunError("program", `${name} ${fault}`);
  }

  const text = async (name) => new TextDecoder().decode(await get(name));
  const { export_version: version, program, shards } = JSON.parse(await text("program.json"));
  if (version !== EXPORT_VERSION) {
    throw new RunError("program", `program.json is of export version ${version}, unlike index.js`);
  }
  const edit = async (kernel, k) => {
    const name = kernel.name.replace(/[^A-Za-z0-9]+/g, "_").slice(0, 60);
    kernel.wgsl = await text(`kernels/${k}_${name}.wgsl`);
  };
  if (editedKernels) await Promise.all(program.kernels.map(edit));
  const weights = parts(program.constants, downloads(shards, get));
  return loadProgram(program, { ...options, weights });
}

/** Each shard's bytes. The next one is on its way while this one is uploaded. */
async function* downloads(shards, get) {
  const start = (k) => shards[k] && get(shards[k].file, shards[k].bytes);
  for (let k = 0, next = start(0); next; k++) {
    const bytes = await next;
    next = start(k + 1);
    next?.catch(() => {});
    yield bytes;
  }
}

/** The constants lie end to end across the shards, each at a multiple of the alignment. */
async function* parts(constants, shards) {
  let rest = new Uint8Array();
  for (const { resource, count, dtype } of constants) {
    const total = rawBytes(count, dtype);
    for (let done = 0; done < total; ) {
      if (!rest.length) rest = (await shards.next()).value;
      const bytes = rest.subarray(0, total - done);
      yield { resource, offset: done, bytes };
      done += bytes.length;
      rest = rest.subarray(Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);
    }
  }
}
