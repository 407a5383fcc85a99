// Drafts in localStorage. Each has a key of its own, so that tabs do not overwrite one another's.

import { fromStored, toStored, type Work } from "./work.ts";

const PREFIX = "mlir-webgpu.draft.";

export interface Draft {
  id: string;
  title: string;
  /** Milliseconds since 1970. */
  saved: number;
  /** Whether it was last edited with the in-browser compiler. */
  inBrowser: boolean;
  work: Work;
}

export function writeDraft({ id, work, ...notes }: Draft): void {
  localStorage.setItem(PREFIX + id, JSON.stringify({ ...toStored(work), ...notes }));
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

/** Newest first. One that cannot be read is left in storage: a newer release may have made it. */
export function readDrafts(): Draft[] {
  const drafts = Object.entries(localStorage).flatMap(([key, text]) => {
    if (!key.startsWith(PREFIX)) return [];
    try {
      const stored = JSON.parse(text);
      const [id, title, saved] = [key.slice(PREFIX.length), `${stored.title}`, +stored.saved];
      return [{ id, title, saved, inBrowser: stored.inBrowser === true, work: fromStored(stored) }];
    } catch {
      return [];
    }
  });
  return drafts.sort((a, b) => b.saved - a.saved);
}
