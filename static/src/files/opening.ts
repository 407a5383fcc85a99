// Opens the files that are dropped or picked: a module, and then the values for its arguments.

import { signal } from "@preact/signals";
import { assetUrl } from "../compiler/index.ts";
import { byteSize } from "../figures.ts";
import { compiled, signature } from "../state/compilation.ts";
import { dismiss, messageOf, notify } from "../state/notices.ts";
import { attach, attachments, edit, open } from "../state/workspace.ts";
import { BLANK } from "../storage/work.ts";
import type { Folded } from "./weights.ts";
import type { FoldReply, FoldRequest } from "./weights-worker.ts";

/** Past this, with the weights gone, the text is more than the editor and a compile can take. */
const LONGEST_SOURCE = 50e6;
const SHORTEST_PASTE_TO_FOLD = 100e3;

export const fileProgress = signal<{ name: string; fraction: number } | null>(null);

async function fold(name: string, request: FoldRequest): Promise<Folded> {
  const worker = new Worker(assetUrl("dist/weights-worker.js"), { type: "module" });
  fileProgress.value = { name, fraction: 0 };
  try {
    return await new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error("its reader could not be fetched from the server"));
      worker.onmessage = ({ data }: MessageEvent<FoldReply>) => {
        if ("fraction" in data) fileProgress.value = { name, fraction: data.fraction };
        else if ("error" in data) reject(new Error(data.error));
        else if (data.folded.source.length <= LONGEST_SOURCE) resolve(data.folded);
        else reject(new Error(`without its weights it is still over ${byteSize(LONGEST_SOURCE)}`));
      };
      worker.postMessage(request);
    });
  } finally {
    worker.terminate();
    fileProgress.value = null;
  }
}

async function reporting(name: string, task: () => Promise<void>): Promise<boolean> {
  try {
    await task();
    return true;
  } catch (error) {
    notify("file", "error", `Cannot open ${name}: ${messageOf(error)}.`);
    return false;
  }
}

async function openModule(file: File): Promise<void> {
  const { source, weights } = await fold(file.name, { file, firstName: 0 });
  open({ title: file.name, from: "file", work: { ...BLANK, source } });
  if (weights.size) attach({ weights });
  else edit({});
}

export function holdsWeights(text: string): boolean {
  return text.length >= SHORTEST_PASTE_TO_FOLD && text.includes('"0x');
}

export function foldPasted(text: string, insert: (folded: string) => void): void {
  reporting("the pasted text", async () => {
    const held = attachments.value.weights;
    const request = { file: new Blob([text]), firstName: held.size };
    const { source, weights } = await fold("the pasted text", request);
    attach({ weights: new Map([...held, ...weights]) });
    insert(source);
  });
}

const isValues = ({ name, type }: File) =>
  /\.(np[yz]|bin)$/i.test(name) || type.startsWith("image/");

let opened = Promise.resolve();

/** Values that are dropped while a model is still being read wait for it. */
export function openFiles(files: File[]): void {
  opened = opened.then(() => openInTurn(files));
}

async function openInTurn(files: File[]): Promise<void> {
  dismiss("file");
  for (const file of files.filter((file) => !isValues(file))) {
    if (!(await reporting(file.name, () => openModule(file)))) return;
  }
  const values = files.filter(isValues).sort((a, b) => a.name.localeCompare(b.name));
  for (const file of values) {
    await reporting(file.name, async () => {
      const [{ giveValues }] = await Promise.all([import("./values.ts"), compiled()]);
      if (!signature.value) throw new Error("open a module that compiles first");
      await giveValues(file, signature.value.inputs);
    });
  }
}
