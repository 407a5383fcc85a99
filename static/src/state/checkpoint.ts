// Where the weights come from that a source only names: files that the visitor opened, or a
// sample's checkpoint. That is fetched from the host or from huggingface.co, and only when asked.

import { computed, effect, signal } from "@preact/signals";
import { fetchCached, type LoadOptions, type Program, RunError } from "../../runtime.js";
import { hostedCheckpoint } from "../compiler/index.ts";
import { byteSize, counted } from "../figures.ts";
import type { Snapshot } from "./snapshot.ts";
import { sample } from "./workspace.ts";

const CACHE = "mlir-webgpu-checkpoints";
const WEIGHTS = "model.safetensors";
export const TOKENIZER = "tokenizer.json";

/** The folder of the open sample's checkpoint. Its address changes whenever its files do. */
const folder = computed(() => {
  const named = sample.value?.weights;
  if (!named) return null;
  const hub = `https://huggingface.co/${named.repository}/resolve/${named.revision}/`;
  return new URL(hostedCheckpoint?.folder ?? hub, document.baseURI).href;
});

const allowed = signal<string[]>([]);
/** The download that the open sample needs, until the visitor has asked for it. */
export const offer = computed(() => {
  if (!folder.value || allowed.value.includes(folder.value)) return null;
  const size = byteSize(hostedCheckpoint?.bytes ?? sample.value?.weights?.bytes ?? 0);
  return { size, host: new URL(folder.value).host };
});
/** How much of the weights is on the GPU, while they are being loaded. */
export const progress = signal<{ done: number; total: number } | null>(null);

export function allowDownload(address = folder.value): void {
  if (address) allowed.value = [...allowed.peek(), address];
}

// What an earlier visit downloaded needs no second question.
effect(() => {
  const address = folder.value;
  if (!address) return;
  globalThis.caches?.match(address + WEIGHTS, { cacheName: CACHE }).then(
    (found) => found && allowDownload(address),
    () => {},
  );
});

function allowedFolder(): string | null {
  if (!offer.value) return folder.value;
  const ways = `Press Download to fetch ${offer.value.size} from ${offer.value.host}, or drop`;
  throw new RunError("program", `The model is not here yet. ${ways} ${WEIGHTS} and ${TOKENIZER}.`);
}

type HasConstants = Pick<Program, "constants">;

/** The names of the weights that a program needs and its source does not hold. */
export function neededWeights(program: HasConstants): string[] {
  const holes = program.constants.filter(({ data }) => data === null);
  return [...new Set(holes.flatMap(({ resource }) => resource ?? []))];
}

/** What `load` takes to find them. */
export async function weightOptions(program: HasConstants, of: Snapshot) {
  const [held, missing] = [true, false].map((is) =>
    neededWeights(program).filter((name) => of.weights.has(name) === is),
  );
  const reads = held.map(async (name) => [name, await of.weights.get(name)?.bytes()]);
  const resources: NonNullable<LoadOptions["resources"]> = Object.fromEntries(
    await Promise.all(reads),
  );
  if (!missing.length) return { resources };
  const shards = of.checkpoint?.files.filter(({ name }) => name !== TOKENIZER);
  if (shards?.length) return { resources, weights: shards };
  const address = allowedFolder();
  if (address) return { resources, weights: address + WEIGHTS, cache: CACHE };
  const which = `${counted(missing.length, "weight tensor")}, first dense_resource<${missing[0]}>`;
  const advice = "Open the model's whole file, or its .safetensors: a link holds no weights";
  throw new RunError(
    "program",
    `The weights are missing (${which}). ${advice}, nor does elided text`,
  );
}

export async function tokenizerJson(of: Snapshot, signal: AbortSignal): Promise<object> {
  const dropped = of.checkpoint?.files.find(({ name }) => name === TOKENIZER);
  if (dropped) return new Response(dropped).json();
  const { reply, kept, forget } = await fetchCached(allowedFolder() + TOKENIZER, {
    signal,
    cache: CACHE,
  });
  const [json] = await Promise.all([reply.json(), kept]).catch(async (error) => {
    await forget();
    throw error;
  });
  return json;
}
