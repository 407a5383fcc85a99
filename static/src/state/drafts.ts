// The drafts, and the one that this tab is editing. Tabs share one storage, and keep to one rule:
// a tab writes or deletes a draft only where storage still holds what that tab last saw of it.
// Otherwise another tab has been there, and this tab's work goes on as a draft of its own.

import { signal } from "@preact/signals";
import {
  type Attachments,
  deleteAttachments,
  NOTHING,
  readAttachments,
  writeAttachments,
} from "../storage/attachments.ts";
import { type Draft, deleteDraft, isAsSeen, readDrafts, writeDraft } from "../storage/drafts.ts";
import { plainAddress } from "../storage/link.ts";
import { messageOf, notify } from "./notices.ts";

export const drafts = signal<Draft[]>([]);
export const draftId = signal<string | null>(null);
/** How many writes of weights and files are under way. */
export const unfinishedWrites = signal(0);

/** The open draft as this tab last read or wrote it. */
let held: { draft: Draft; attached: Attachments; isOwnEdit: boolean } | null = null;
/** Drafts that storage had no room for. They last as long as the tab. */
const unsaved = new Map<string, Draft>();

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

function reportFailure(error: unknown): void {
  const advice = "Your work is still in this tab, but may not survive a reload.";
  notify("storage", "error", `The browser's storage failed (${messageOf(error)}). ${advice}`);
}

export function holdDraft(draft: Draft | null, attached: Attachments): void {
  held = draft && { draft, attached, isOwnEdit: false };
  draftId.value = draft?.id ?? null;
}

export function loadDrafts(): void {
  try {
    drafts.value = [...unsaved.values(), ...readDrafts().filter(({ id }) => !unsaved.has(id))];
  } catch (error) {
    reportFailure(error);
  }
}

/** What is attached to a draft, and whether that is all that was attached when it was saved. */
export async function attachmentsOf(draft: Draft) {
  try {
    const { attached, revision } = await readAttachments(draft.id);
    return { attached, isWhole: !draft.attached || draft.attached === revision };
  } catch (error) {
    reportFailure(error);
    return { attached: NOTHING, isWhole: !draft.attached };
  }
}

function store(draft: Draft, attached: Attachments): void {
  const isNew = draft.id !== held?.draft.id;
  if (attached !== (isNew ? NOTHING : held?.attached)) {
    draft.attached = newId();
    unfinishedWrites.value++;
    writeAttachments(draft.id, attached, draft.attached)
      .catch(reportFailure)
      .finally(() => unfinishedWrites.value--);
  }
  try {
    draft.seen = writeDraft(draft);
    unsaved.delete(draft.id);
  } catch (error) {
    unsaved.set(draft.id, draft);
    reportFailure(error);
  }
  if (isNew) history.replaceState({ draft: draft.id }, "", plainAddress());
  held = { draft, attached, isOwnEdit: true };
  draftId.value = draft.id;
  drafts.value = [draft, ...drafts.value.filter(({ id }) => id !== draft.id)];
}

const asNewDraft = () => ({ id: newId(), seen: null, attached: undefined });

function tellOfCopy(): void {
  const text = "Another tab changed or discarded this draft, so this tab's work is now a new one.";
  notify("draft", "info", text);
}

export function saveDraft(
  content: Pick<Draft, "title" | "inBrowser" | "work">,
  attached: Attachments,
): void {
  const kept = held && isAsSeen(held.draft) ? held.draft : null;
  if (held && !kept) tellOfCopy();
  store({ ...(kept ?? asNewDraft()), ...content, saved: Date.now() }, attached);
}

/** Called when another tab has written. If that was over an edit of this tab's, both are kept. */
export function followOtherTabs(): void {
  loadDrafts();
  if (!held?.isOwnEdit || isAsSeen(held.draft)) return;
  const wasDiscarded = !drafts.value.some(({ id }) => id === held?.draft.id);
  if (wasDiscarded) return;
  tellOfCopy();
  store({ ...held.draft, ...asNewDraft() }, held.attached);
}

export const heldDraft = () => held?.draft;

/** Whether this tab already shows all that storage holds of that draft. */
export const isOpen = ({ id }: Draft) => held?.draft.id === id && isAsSeen(held.draft);

export function discard(draft: Draft): void {
  unsaved.delete(draft.id);
  if (isAsSeen(draft)) {
    deleteDraft(draft.id);
    deleteAttachments(draft.id).catch(reportFailure);
  }
  loadDrafts();
  if (!drafts.value.some(({ id }) => id === draft.id)) return;
  notify(
    "draft",
    "info",
    `Another tab has changed “${draft.title}” since, so its version is kept.`,
  );
}
