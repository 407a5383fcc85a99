// Makes a link to what is open. A link that will not do what its sender expects is not copied
// until they have been told why.

import { byteSize } from "../figures.ts";
import { plainAddress, toFragment } from "../storage/link.ts";
import { notify } from "./notices.ts";
import { snapshot } from "./snapshot.ts";
import { work } from "./workspace.ts";

/** Firefox opens no address over 1 MiB, and Chromium none over 2. */
const LONGEST_LINK = 2 ** 20;

async function copy(link: string, caveat = ""): Promise<void> {
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  notify("share", "info", `${copied ? "The link is copied." : "Copy this link."}${caveat}`, {
    link,
  });
}

export async function share(): Promise<void> {
  const { source, weights, checkpoint, files } = snapshot.value;
  const address = plainAddress();
  address.hash = await toFragment(work.value);
  const link = address.href;
  if (link.length > LONGEST_LINK) {
    const size = `The link would be ${byteSize(link.length)}, which is too long for a browser`;
    notify("share", "error", `${size} to open, so none was copied. Send the file instead.`);
    return;
  }
  const lacking = [
    ...(checkpoint || (weights.size && source.includes("dense_resource<")) ? ["weights"] : []),
    ...(files.some(Boolean) ? ["files"] : []),
  ].join(" or ");
  if (!lacking) return copy(link);
  const caveat = ` It does not hold your ${lacking}, so it will not run unless you send those too.`;
  notify("share", "error", `The link is not copied yet.${caveat}`, {
    link,
    actions: { "Copy anyway": () => copy(link, caveat) },
  });
}
