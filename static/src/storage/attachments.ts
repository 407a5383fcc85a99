// What a draft holds beside its text, in IndexedDB: too large for localStorage or for a link.

import type { Tensor } from "../../runtime.js";

const VERSION = 1;
const STORE = "attachments";

export interface Attachments {
  /** The bytes of each `dense_resource` that was folded out of the source. */
  weights: ReadonlyMap<string, Blob>;
  /** What `@name` means in an argument: a tensor, or the raw bytes of a .bin file. */
  files: ReadonlyMap<string, Tensor | Uint8Array>;
  /** The results that an .npz file expects, by their index. */
  expected: ReadonlyMap<number, Tensor>;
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

export async function readAttachments(draft: string): Promise<Attachments> {
  return (await inStore((store) => store.get(draft))) ?? NOTHING;
}

export async function writeAttachments(draft: string, attachments: Attachments): Promise<void> {
  await inStore((store) => store.put(attachments, draft));
}

export async function deleteAttachments(draft: string): Promise<void> {
  await inStore((store) => store.delete(draft));
}
