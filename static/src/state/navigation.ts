// Opening what the menu or the address names, and making a link to what is open.

import { signal } from "@preact/signals";
import { getSample, listSamples, type SampleSummary } from "../compiler/index.ts";
import { NOTHING, readAttachments } from "../storage/attachments.ts";
import type { Draft } from "../storage/drafts.ts";
import { fromFragment, isShared, toFragment } from "../storage/link.ts";
import { BLANK, type Work } from "../storage/work.ts";
import { dismiss, messageOf, notify } from "./notices.ts";
import { preferTheBrowser } from "./place.ts";
import {
  attachments,
  discard,
  draftId,
  drafts,
  fetchedSample,
  open,
  plainAddress,
  reportStorageFailure,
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
    notify("address", "error", `The samples could not be listed. ${messageOf(error)}`, {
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
      work: {
        ...BLANK,
        source: found.source,
        function: found.function,
        arguments:
          (changes.function ?? found.function) === found.function ? found.arguments.join("\n") : "",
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

async function openDraft({ id, title, inBrowser, work: saved }: Draft): Promise<void> {
  const reading = readAttachments(id).catch((error) => {
    reportStorageFailure(error);
    return NOTHING;
  });
  const attached = await fetchEntry(draftEntry(id), reading);
  if (!attached) return;
  if (inBrowser) preferTheBrowser();
  open({ title, from: "draft", work: saved }, id, attached);
  history.replaceState({ draft: id }, "", plainAddress());
  await recallSample();
}

/** Opens an entry of the menu: a sample's name, or a `draftEntry`. */
export async function choose(entry: string): Promise<void> {
  dismiss("address");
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

export async function discardDraft(): Promise<void> {
  const id = draftId.value as string;
  const draft = drafts.value.find((listed) => listed.id === id) as Draft;
  if (!confirm(`Discard “${draft.title}”? This cannot be undone.`)) return;
  const next = sample.value?.name ?? samples.value[0]?.name;
  if (next) await choose(next);
  if (draftId.value === id) open({ ...UNTITLED });
  discard(id);
}

export async function share(): Promise<void> {
  const address = plainAddress();
  address.hash = await toFragment(work.value);
  const { weights, files } = attachments.value;
  const caveat = weights.size || files.size ? " It does not hold your weights or files." : "";
  const copied = await navigator.clipboard?.writeText(address.href).then(
    () => true,
    () => false,
  );
  const text = `${copied ? "The link is copied." : "Copy this link."}${caveat}`;
  notify("share", "info", text, { link: address.href });
}
