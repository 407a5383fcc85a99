// Drafts in localStorage, each under a key of its own.

import { fromStored, toStored, type Work } from "./work.ts";

const PREFIX = "mlir-webgpu.draft.";

export interface Draft {
  id: string;
  title: string;
  /** Milliseconds since 1970. */
  saved: number;
  /** Whether it was last edited with the in-browser compiler. */
  inBrowser: boolean;
  /** The revision of its attachments. They are written later, so they may never arrive. */
  attached?: string;
  work: Work;
  /** The text under its key when this tab last read or wrote it. It is not stored. */
  seen: string | null;
}

/** Gives the text that it wrote. */
export function writeDraft({ id, work, seen: _, ...notes }: Draft): string {
  const text = JSON.stringify({ ...toStored(work), ...notes });
  localStorage.setItem(PREFIX + id, text);
  return text;
}

/** Whether no other tab has written or deleted it. None can have where storage is denied. */
export function isAsSeen({ id, seen }: Draft): boolean {
  try {
    return localStorage.getItem(PREFIX + id) === seen;
  } catch {
    return true;
  }
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

function readDraft(id: string, seen: string): Draft {
  const stored = JSON.parse(seen);
  return {
    id,
    title: `${stored.title}`,
    saved: +stored.saved,
    inBrowser: stored.inBrowser === true,
    attached: stored.attached,
    work: fromStored(stored),
    seen,
  };
}

/** Newest first. One that cannot be read is left in storage: a newer release may have made it. */
export function readDrafts(): Draft[] {
  const drafts = Object.entries(localStorage).flatMap(([key, text]) => {
    try {
      return key.startsWith(PREFIX) ? [readDraft(key.slice(PREFIX.length), text)] : [];
    } catch {
      return [];
    }
  });
  return drafts.sort((a, b) => b.saved - a.saved);
}
