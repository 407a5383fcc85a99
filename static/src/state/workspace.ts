// What is open in the page. The first edit turns it into a draft, which every later one saves.

import { batch, computed, signal } from "@preact/signals";
import type { Sample } from "../compiler/index.ts";
import { type Attachments, NOTHING } from "../storage/attachments.ts";
import type { Draft } from "../storage/drafts.ts";
import { BLANK, type Work } from "../storage/work.ts";
import { draftId, holdDraft, saveDraft } from "./drafts.ts";
import { dismiss } from "./notices.ts";
import { place } from "./place.ts";

/** One opening of a sample, a link, a file or a draft. */
export interface Opening {
  title: string;
  from: "sample" | "link" | "file" | "draft";
  work: Work;
  /** Whether it is a sample with nothing of it replaced by the address. */
  isAsBuiltIn?: boolean;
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

export function open(opened: Opening, draft: Draft | null = null, attached = NOTHING): void {
  batch(() => {
    opening.value = opened;
    work.value = opened.work;
    attachments.value = attached;
    holdDraft(draft, attached);
    dismiss("share");
    dismiss("draft");
    dismiss("function");
  });
}

function draftTitle(): string {
  const { title, from, work: opened } = opening.value;
  if (opened.sample !== work.value.sample) return UNTITLED.title;
  return from === "sample" || from === "link" ? `${title} (edited)` : title;
}

/** A change by the visitor, to the work, to what is attached to it, or to both at once. */
export function edit(changes: Partial<Work>, attached?: Partial<Attachments>): void {
  batch(() => {
    work.value = { ...work.value, ...changes };
    if (attached) attachments.value = { ...attachments.value, ...attached };
    const inBrowser = place.value === "browser";
    saveDraft({ title: draftTitle(), inBrowser, work: work.value }, attachments.value);
    dismiss("share");
  });
}

/** Text that replaces all of a sample is no longer that sample, until that is undone.
 * In a lesson it is an answer. */
export function editSource(text: string, replacesAll: boolean): void {
  const opened = opening.value.work;
  const kept = replacesAll && !sample.value?.lesson ? null : work.value.sample;
  edit({ source: text, sample: text === opened.source ? opened.sample : kept });
}

/** A change by the page, which makes no draft. */
export function adjust(changes: Partial<Work>): void {
  const fields = Object.keys(changes) as (keyof Work)[];
  if (fields.every((field) => changes[field] === work.value[field])) return;
  if (draftId.value) edit(changes);
  else work.value = { ...work.value, ...changes };
}
