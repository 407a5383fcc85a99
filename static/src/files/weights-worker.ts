// Reads a file of MLIR and folds its weights, away from the page's thread.

import { type Folded, foldWeights } from "./weights.ts";

export interface FoldRequest {
  file: Blob;
  firstName: number;
}

export type FoldReply = { fraction: number } | { folded: Folded } | { error: string };

const BYTECODE_MAGIC = [0x4d, 0x4c, 0xef, 0x52];

const reply = (message: FoldReply) => postMessage(message);

self.onmessage = async ({ data: { file, firstName } }: MessageEvent<FoldRequest>) => {
  try {
    const text = new Uint8Array(await file.arrayBuffer());
    if (BYTECODE_MAGIC.every((byte, i) => text[i] === byte)) {
      throw new Error("it is MLIR bytecode. Print it as text first, for example with mlir-opt");
    }
    if (text.subarray(0, 4096).includes(0)) {
      throw new Error("it is not UTF-8 text. The page opens .mlir, .npy, .npz, .bin and images");
    }
    reply({ folded: foldWeights(text, firstName, (fraction) => reply({ fraction })) });
  } catch (error) {
    reply({ error: (error as Error).message });
  }
};
