// What a draft holds beside its text, in IndexedDB: too large for localStorage or for a link.

import type { Tensor } from "../../runtime.js";

const VERSION = 1;
const STORE = "attachments";

/** A tensor, or the raw bytes of a .bin file. */
export type ValueFile = Tensor | Uint8Array;

export interface Attachments {
  /** The bytes of each `dense_resource` that was folded out of the source. */
  weights: ReadonlyMap<string, Blob>;
  /** Safetensors files and perhaps a tokeniser, and the names of the tensors in those files. */
  checkpoint?: { files: readonly File[]; names: readonly string[] };
  /** What `@name` means in an argument. */
  files: ReadonlyMap<string, ValueFile>;
  /** The results that an .npz file expects, by their index. */
  expected: ReadonlyMap<number, Tensor>;
  /** The files that came in the same .npz: the results are expected of those alone. */
  expectedOf?: readonly ValueFile[];
}

export const NOTHING: Attachments = { weights: new Map(), files: new Map(), expected: new Map() };

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function inStore<T>(act: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const opening = indexedDB.open("mlir-webgpu", VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await settled(opening);
  const transaction = database.transaction(STORE, "readwrite");
  const request = act(transaction.objectStore(STORE));
  database.close();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export async function readAttachments(draft: string) {
  const stored: (Attachments & { revision?: string }) | undefined = await inStore((store) =>
    store.get(draft),
  );
  const { revision, ...attached } = stored ?? {};
  return { attached: stored ? (attached as Attachments) : NOTHING, revision };
}

export async function writeAttachments(draft: string, attached: Attachments, revision: string) {
  await inStore((store) => store.put({ ...attached, revision }, draft));
}

export async function deleteAttachments(draft: string): Promise<void> {
  await inStore((store) => store.delete(draft));
}
