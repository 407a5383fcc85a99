// What is open in the page. The first edit turns it into a draft, which every later one saves.

import { batch, computed, signal } from "@preact/signals";
import type { Sample } from "../compiler/index.ts";
import {
  type Attachments,
  deleteAttachments,
  NOTHING,
  writeAttachments,
} from "../storage/attachments.ts";
import { type Draft, deleteDraft, readDrafts, writeDraft } from "../storage/drafts.ts";
import { BLANK, type Work } from "../storage/work.ts";
import { dismiss, messageOf, notify } from "./notices.ts";
import { place } from "./place.ts";

/** One opening of a sample, a link, a file or a draft. */
export interface Opening {
  title: string;
  from: "sample" | "link" | "file" | "draft";
  work: Work;
}

export const UNTITLED: Opening = { title: "Untitled", from: "file", work: BLANK };

export const opening = signal(UNTITLED);
export const work = signal(BLANK);
export const source = computed(() => work.value.source);
export const attachments = signal(NOTHING);
export const fetchedSample = signal<Sample | null>(null);
export const sample = computed(() =>
  fetchedSample.value?.name === work.value.sample ? fetchedSample.value : null,
);
/** The sample, for as long as its own function is the one chosen. */
export const calledSample = computed(() =>
  sample.value?.function === work.value.function ? sample.value : null,
);
export const drafts = signal<Draft[]>([]);
export const draftId = signal<string | null>(null);

export function reportStorageFailure(error: unknown): void {
  const advice = "Your work is still in this tab, but may not survive a reload.";
  notify("storage", "error", `The browser's storage failed (${messageOf(error)}). ${advice}`);
}

export function loadDrafts(): void {
  try {
    const stored = readDrafts();
    const unsaved = drafts.value.filter(({ id }) => unsavedIds.has(id));
    drafts.value = [...unsaved, ...stored.filter(({ id }) => !unsavedIds.has(id))];
  } catch (error) {
    reportStorageFailure(error);
  }
}

/** Drafts that storage had no room for. They last as long as the tab. */
const unsavedIds = new Set<string>();

export function open(opened: Opening, draft: string | null = null, attached = NOTHING): void {
  batch(() => {
    opening.value = opened;
    work.value = opened.work;
    attachments.value = attached;
    draftId.value = draft;
    dismiss("share");
  });
}

export function discard(id: string): void {
  drafts.value = drafts.value.filter((draft) => draft.id !== id);
  unsavedIds.delete(id);
  deleteDraft(id);
  deleteAttachments(id).catch(reportStorageFailure);
}

/** Trying other arguments on a sample reuses one draft, so that the menu does not fill up. */
const TRIAL = "trial-";

function nextDraftId(): string {
  const [id, now, opened] = [draftId.value, work.value, opening.value];
  if (id && !id.startsWith(TRIAL)) return id;
  const trying =
    (id || opened.from === "sample") &&
    now.source === opened.work.source &&
    now.pattern === opened.work.pattern &&
    attachments.value === NOTHING;
  if (trying) return TRIAL + now.sample;
  if (id) discard(id);
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

function draftTitle(): string {
  const { title, from, work: opened } = opening.value;
  if (opened.sample !== work.value.sample) return UNTITLED.title;
  return from === "sample" || from === "link" ? `${title} (edited)` : title;
}

function save(): void {
  const draft: Draft = {
    id: nextDraftId(),
    title: draftTitle(),
    saved: Date.now(),
    inBrowser: place.value === "browser",
    work: work.value,
  };
  if (draft.id !== draftId.value) history.replaceState({ draft: draft.id }, "", plainAddress());
  draftId.value = draft.id;
  drafts.value = [draft, ...drafts.value.filter(({ id }) => id !== draft.id)];
  try {
    writeDraft(draft);
    unsavedIds.delete(draft.id);
  } catch (error) {
    unsavedIds.add(draft.id);
    reportStorageFailure(error);
  }
}

/** The page's address, less all that names what to open. */
export function plainAddress(): URL {
  const address = new URL(location.href);
  for (const name of ["sample", "function", "arguments"]) address.searchParams.delete(name);
  address.hash = "";
  return address;
}

/** A change by the visitor. */
export function edit(changes: Partial<Work>): void {
  batch(() => {
    work.value = { ...work.value, ...changes };
    save();
    dismiss("share");
  });
}

/** Text that replaces all of a sample is no longer that sample, until that is undone. */
export function editSource(text: string, replacesAll: boolean): void {
  const opened = opening.value.work;
  const kept = replacesAll ? null : work.value.sample;
  edit({ source: text, sample: text === opened.source ? opened.sample : kept });
}

/** A change by the page, which makes no draft. */
export function adjust(changes: Partial<Work>): void {
  if (draftId.value) edit(changes);
  else work.value = { ...work.value, ...changes };
}

export function attach(changes: Partial<Attachments>): void {
  attachments.value = { ...attachments.value, ...changes };
  save();
  writeAttachments(draftId.value as string, attachments.value).catch(reportStorageFailure);
}
