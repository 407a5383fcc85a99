// Opens the files of a checkpoint, wherever they are.

import { nothing, RunError } from "./errors.ts";
import { SafetensorsReader } from "./safetensors.ts";

/** A safetensors file or its address, or the address of a `.json` index of such files. */
export type Shard = string | URL | Blob | ArrayBuffer | Uint8Array;

export interface FetchOptions {
  signal?: AbortSignal;
  /** The name of a Cache that keeps what is fetched. Each address must never change its content. */
  cache?: string;
}

const nameOf = (address: string | URL) =>
  `${address}`.startsWith("data:")
    ? "a shard"
    : `${address}`.replace(/[?#].*/, "").replace(/.*\//, "");

/** `kept` settles once a download is in the cache, which a damaged file must leave again. */
export async function fetchCached(
  address: string | URL,
  options: FetchOptions & { name?: string },
) {
  const { signal, cache, name = nameOf(address) } = options;
  // Where storage is denied or full, the download still serves.
  const store = cache ? await globalThis.caches?.open(cache).catch(nothing) : undefined;
  const forget = () => store?.delete(address).catch(nothing);
  const found = await store?.match(address).catch(nothing);
  if (found) return { reply: found, forget };
  const reply = await fetch(address, { signal }).catch((error: Error) => {
    signal?.throwIfAborted();
    throw new RunError("program", `${name} could not be fetched: ${error.message}`);
  });
  if (!reply.ok) {
    throw new RunError("program", `${name} could not be fetched: HTTP ${reply.status}`);
  }
  return { reply, forget, kept: store?.put(address, reply.clone()).catch(nothing) };
}

const isAddress = (shard: Shard) => typeof shard === "string" || shard instanceof URL;

export async function listShards(given: Shard[], options: FetchOptions): Promise<Shard[]> {
  const lists = given.map(async (shard) => {
    if (!isAddress(shard) || !nameOf(shard).endsWith(".json")) return [shard];
    const { reply, forget } = await fetchCached(shard, options);
    const files = (await reply.json().catch(nothing))?.weight_map;
    if (files) {
      const base = new URL(shard, globalThis.location?.href);
      return [...new Set(Object.values<string>(files))].map((name) => new URL(name, base));
    }
    await forget();
    throw new RunError("program", `${nameOf(shard)} is not an index of safetensors shards`);
  });
  return (await Promise.all(lists)).flat();
}

export async function withShard(
  shard: Shard,
  options: FetchOptions,
  use: (reader: SafetensorsReader) => Promise<void>,
): Promise<void> {
  if (!isAddress(shard)) {
    const file = shard instanceof Blob ? shard : new Blob([shard as BlobPart]);
    const reader = new SafetensorsReader(
      (file as File).name ?? "a shard",
      file.stream(),
      file.size,
    );
    return use(reader).finally(() => reader.close());
  }
  const download = new AbortController();
  const signal = AbortSignal.any([download.signal, options.signal ?? download.signal]);
  const { reply, forget, kept } = await fetchCached(shard, { ...options, signal });
  const reader = new SafetensorsReader(nameOf(shard), reply.body ?? new Blob().stream());
  try {
    await use(reader).finally(() => reader.close());
    await kept;
  } catch (error) {
    download.abort();
    await kept;
    if (!options.signal?.aborted) await forget();
    throw error;
  }
}
