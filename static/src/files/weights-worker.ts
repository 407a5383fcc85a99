// Reads a file of MLIR and folds its weights, away from the page's thread.

import { freeNames } from "./weight-names.ts";
import { type Folded, foldWeights } from "./weights.ts";

export interface FoldRequest {
  file: Blob;
  /** The weights that the text will stand beside. */
  held: ReadonlyMap<string, Blob>;
}

export type FoldReply =
  { fraction: number } | { folded: Folded; renamed: Map<string, string> } | { error: string };

const BYTECODE_MAGIC = [0x4d, 0x4c, 0xef, 0x52];

const reply = (message: FoldReply) => postMessage(message);

self.onmessage = async ({ data: { file, held } }: MessageEvent<FoldRequest>) => {
  try {
    const text = new Uint8Array(await file.arrayBuffer());
    if (BYTECODE_MAGIC.every((byte, i) => text[i] === byte)) {
      throw new Error("it is MLIR bytecode. Print it as text first, for example with mlir-opt");
    }
    if (text.subarray(0, 4096).includes(0)) {
      throw new Error("it is not UTF-8 text. The page opens .mlir, .npy, .npz, .bin and images");
    }
    const folded = foldWeights(text, (fraction) => reply({ fraction }));
    reply({ folded, renamed: await freeNames(folded, held) });
  } catch (error) {
    reply({ error: (error as Error).message });
  }
};
