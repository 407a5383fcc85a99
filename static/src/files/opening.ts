// Opens the files that are dropped or picked: a module, and then the values for its arguments.

import { signal } from "@preact/signals";
import { assetUrl } from "../compiler/index.ts";
import { byteSize } from "../figures.ts";
import { compiled, signature } from "../state/compilation.ts";
import { dismiss, messageOf, notify } from "../state/notices.ts";
import { attachments, edit, open, opening } from "../state/workspace.ts";
import { BLANK } from "../storage/work.ts";
import { attachCheckpoint, isCheckpoint, refuseOtherFormats } from "./checkpoints.ts";
import { namedWeights, renameWeights } from "./weight-names.ts";
import type { Folded } from "./weights.ts";
import type { FoldReply, FoldRequest } from "./weights-worker.ts";

/** Past this, with the weights gone, the text is more than the editor and a compile can take. */
const LONGEST_SOURCE = 50e6;
const SHORTEST_PASTE_TO_FOLD = 100e3;

export const fileProgress = signal<{ name: string; fraction: number } | null>(null);

/** Files and pastes are read in turn. */
let opened: Promise<unknown> = Promise.resolve();

async function fold(name: string, request: FoldRequest) {
  const worker = new Worker(assetUrl("dist/weights-worker.js"), { type: "module" });
  fileProgress.value = { name, fraction: 0 };
  try {
    return await new Promise<Extract<FoldReply, { folded: Folded }>>((resolve, reject) => {
      worker.onerror = () => reject(new Error("its reader could not be fetched from the server"));
      worker.onmessage = ({ data }: MessageEvent<FoldReply>) => {
        if ("fraction" in data) fileProgress.value = { name, fraction: data.fraction };
        else if ("error" in data) reject(new Error(data.error));
        else if (data.folded.source.length <= LONGEST_SOURCE) resolve(data);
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

function openFolded(title: string, { source, weights }: Folded): void {
  open({ title, from: "file", work: { ...BLANK, source } });
  edit({}, weights.size ? { weights } : undefined);
}

async function openModule(file: File): Promise<void> {
  await refuseOtherFormats(file);
  openFolded(file.name, (await fold(file.name, { file, held: new Map() })).folded);
}

export function holdsWeights(text: string): boolean {
  return text.length >= SHORTEST_PASTE_TO_FOLD && text.includes('"0x');
}

/** `insert` is given the folded text, and what to make of the text that stays around it. */
export function foldPasted(
  text: string,
  insert: (folded: string, rewrite: (rest: string) => string) => void,
): void {
  const pastedInto = opening.value;
  const paste = async () => {
    const held = attachments.value.weights;
    const { folded, renamed } = await fold("the pasted text", { file: new Blob([text]), held });
    if (opening.value !== pastedInto) return openFolded("Pasted text", folded);
    const added = [...folded.weights].map(([name, bytes]) => [renamed.get(name) ?? name, bytes]);
    const weights = new Map([...(added as [string, Blob][]), ...held]);
    if (weights.size > held.size) edit({}, { weights });
    // A pasted block of resources alone gives new weights to the ops that are there.
    const usedInside = namedWeights(folded.source);
    const forTheRest = new Map([...renamed].filter(([name]) => !usedInside.has(name)));
    insert(renameWeights(folded.source, renamed), (rest) => renameWeights(rest, forTheRest));
  };
  opened = opened.then(() => reporting("the pasted text", paste));
}

const isValues = ({ name, type }: File) =>
  /\.(np[yz]|bin)$/i.test(name) || type.startsWith("image/");

/** Values that are dropped while a model is still being read wait for it. */
export function openFiles(files: File[]): void {
  opened = opened.then(() => openInTurn(files));
}

async function openInTurn(files: File[]): Promise<void> {
  dismiss("file");
  for (const file of files.filter((file) => !isValues(file) && !isCheckpoint(file))) {
    if (!(await reporting(file.name, () => openModule(file)))) return;
  }
  const checkpoint = files.filter(isCheckpoint);
  if (
    checkpoint.length &&
    !(await reporting(checkpoint[0].name, () => attachCheckpoint(checkpoint)))
  )
    return;
  const values = files.filter(isValues).sort((a, b) => a.name.localeCompare(b.name));
  if (!values.length) return;
  await reporting(values[0].name, async () => {
    const [{ giveValues }] = await Promise.all([import("./values.ts"), compiled()]);
    if (!signature.value) throw new Error("open a module that compiles first");
    const remarks = await giveValues(values, signature.value);
    if (remarks.length) notify("file", "error", remarks.join(" "));
  });
}
