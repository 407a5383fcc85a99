// Opening what the menu or the address names.

import { batch, signal } from "@preact/signals";
import { getSample, listSamples, type SampleSummary, type Stage } from "../compiler/index.ts";
import type { Draft } from "../storage/drafts.ts";
import { fromFragment, isShared, plainAddress } from "../storage/link.ts";
import { BLANK, type Work } from "../storage/work.ts";
import {
  attachmentsOf,
  discard,
  draftId,
  drafts,
  heldDraft,
  isOpen,
  loadDrafts,
} from "./drafts.ts";
import { dismiss, messageOf, notify } from "./notices.ts";
import { compileIn, place } from "./place.ts";
import { show } from "./pointing.ts";
import {
  attachments,
  edit,
  fetchedSample,
  open,
  opening,
  sample,
  UNTITLED,
  work,
} from "./workspace.ts";

export const samples = signal<SampleSummary[]>([]);

/** The menu entry that is being fetched. Only the last one asked for is opened. */
export const fetching = signal<string | null>(null);

export const draftEntry = (id: string) => `draft:${id}`;

export async function loadSamples(): Promise<void> {
  try {
    samples.value = await listSamples();
  } catch (error) {
    notify("samples", "error", `The samples could not be listed. ${messageOf(error)}`, {
      actions: { "Try again": loadSamples },
    });
  }
}

/** Resolves to null where another entry has been asked for since. */
async function fetchEntry<T>(entry: string, request: Promise<T>): Promise<T | null> {
  fetching.value = entry;
  try {
    const fetched = await request;
    return fetching.value === entry ? fetched : null;
  } finally {
    if (fetching.value === entry) fetching.value = null;
  }
}

/** Gives the description and the controls of a sample to work that grew from it. */
async function recallSample(): Promise<void> {
  const name = work.value.sample;
  if (!samples.value.some((listed) => listed.name === name)) return;
  const found = await getSample(name as string).catch(() => null);
  if (work.value.sample === name) fetchedSample.value = found;
}

async function openSample(name: string, changes: Partial<Work> = {}): Promise<boolean> {
  try {
    const found = await fetchEntry(name, getSample(name));
    if (!found) return false;
    const pattern = found.pattern && { ...found.pattern, code: found.pattern.code.join("\n") };
    fetchedSample.value = found;
    open({
      title: found.title,
      from: "sample",
      isAsBuiltIn: Object.keys(changes).length === 0,
      work: {
        ...BLANK,
        source: found.source,
        function: found.function,
        arguments:
          (changes.function ?? found.function) === found.function ? found.arguments.join("\n") : "",
        options: { ...BLANK.options, optLevel: found.opt_level ?? BLANK.options.optLevel },
        pattern: pattern ?? null,
        sample: name,
        ...changes,
      },
    });
    return true;
  } catch (error) {
    notify("address", "error", `“${name}” could not be opened. ${messageOf(error)}`, {
      actions: { "Try again": () => choose(name) },
    });
    return false;
  }
}

async function openDraft(draft: Draft): Promise<void> {
  const found = await fetchEntry(draftEntry(draft.id), attachmentsOf(draft));
  if (!found || isOpen(draft)) return;
  batch(() => {
    // What was kept from the server goes there only by a switch made while it is open.
    if (draft.inBrowser && place.value === "server") compileIn("browser");
    open({ title: draft.title, from: "draft", work: draft.work }, draft, found.attached);
  });
  history.replaceState({ draft: draft.id }, "", plainAddress());
  if (!found.isWhole) {
    const cause = "The last weights or files of this draft were not saved before its tab closed.";
    notify("draft", "error", `${cause} Open them again.`);
  }
  await recallSample();
}

/** Opens an entry of the menu: a sample's name, or a `draftEntry`. */
export async function choose(entry: string): Promise<void> {
  dismiss("address");
  loadDrafts();
  const draft = drafts.value.find(({ id }) => draftEntry(id) === entry);
  if (draft) await openDraft(draft);
  else if (await openSample(entry)) {
    const address = plainAddress();
    address.searchParams.set("sample", entry);
    history.replaceState(null, "", address);
  }
}

/** Resolves to whether the fragment held a link that could be read. */
export async function openLink(): Promise<boolean> {
  if (!isShared(location.hash)) return false;
  try {
    open({ title: "Shared link", from: "link", work: await fromFragment(location.hash) });
  } catch (error) {
    notify("address", "error", messageOf(error));
    history.replaceState({ draft: draftId.value }, "", plainAddress());
    return false;
  }
  dismiss("address");
  if (work.value.kernels?.length) {
    const text = "This link holds edited WGSL. It does not run until you switch it on.";
    notify("draft", "info", text, { actions: { "Read it": () => show("WGSL") } });
  }
  await recallSample();
  return true;
}

/** A link, else the sample asked for, else this tab's draft or the newest, else the first sample. */
export async function openAddress(): Promise<void> {
  const query = new URLSearchParams(location.search);
  if (await openLink()) return;
  const changes: Partial<Work> = {};
  for (const field of ["function", "arguments"] as const) {
    const value = query.get(field);
    if (value !== null) changes[field] = value;
  }
  const [asked, first] = [query.get("sample"), samples.value[0]?.name];
  if (asked && first && !samples.value.some(({ name }) => name === asked)) {
    notify("address", "error", `There is no sample named “${asked}”.`);
  } else if (asked || (first && Object.keys(changes).length)) {
    await openSample(asked || first, changes);
    return;
  }
  const draft = drafts.value.find(({ id }) => id === history.state?.draft) ?? drafts.value[0];
  if (draft) await openDraft(draft);
  else if (first) await openSample(first);
}

/** A stage's text is a source, and the compiler goes on from the pass that it has reached. */
export function openStage({ name, ir }: Stage): void {
  const [title, attached] = [`${opening.value.title}, after ${name}`, attachments.value];
  const staged = { ...work.value, source: ir, pattern: null, sample: null };
  open({ title, from: "file", work: staged }, null, attached);
  edit({});
}

export async function discardDraft(): Promise<void> {
  const draft = heldDraft();
  if (!draft || !confirm(`Discard “${draft.title}”? This cannot be undone.`)) return;
  const next = sample.value?.name ?? samples.value[0]?.name;
  if (next) await choose(next);
  if (draftId.value === draft.id) open({ ...UNTITLED });
  discard(draft);
}
