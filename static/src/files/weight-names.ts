// A weight's name never changes its meaning while a text is being edited, so every text that undo
// brings back finds its own weights. Pasted weights that differ from those held get new names.

import type { Folded } from "./weights.ts";

type Weights = ReadonlyMap<string, Blob>;

const USE = /dense_resource<("?)([^>"]+)\1>/g;

export const namedWeights = (source: string) =>
  new Set(Array.from(source.matchAll(USE), (use) => use[2]));

export function renameWeights(source: string, names: ReadonlyMap<string, string>): string {
  return source.replace(USE, (use, quote, name) =>
    names.has(name) ? `dense_resource<${quote}${names.get(name)}${quote}>` : use,
  );
}

async function isEqual(a: Blob, b: Blob): Promise<boolean> {
  if (a.size !== b.size) return false;
  const [x, y] = [new Uint8Array(await a.arrayBuffer()), new Uint8Array(await b.arrayBuffer())];
  return x.every((byte, i) => byte === y[i]);
}

/** For each folded weight whose name is taken by other bytes, a name that is not. */
export async function freeNames({ weights }: Folded, held: Weights): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  const given = new Set(weights.keys());
  for (const [name, bytes] of weights) {
    let free = name;
    const isOthers = async () => held.has(free) && !(await isEqual(held.get(free) as Blob, bytes));
    for (let n = 2; (free !== name && given.has(free)) || (await isOthers()); n++) {
      free = `${name}_v${n}`;
    }
    given.add(free);
    if (free !== name) names.set(name, free);
  }
  return names;
}
