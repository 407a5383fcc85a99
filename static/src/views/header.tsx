// The bar at the top: what to open, where to compile it, and how to take it away.

import { useRef } from "preact/hooks";
import { assetUrl, isStaticSite } from "../compiler/index.ts";
import { openFiles } from "../files/opening.ts";
import { saveFile } from "../files/saving.ts";
import { weightOptions } from "../state/checkpoint.ts";
import { compiled } from "../state/compilation.ts";
import { hasAdapter } from "../state/device.ts";
import { draftId, drafts, heldDraft } from "../state/drafts.ts";
import { type Engine, engine, runOn } from "../state/engine.ts";
import { currentCompile } from "../state/job.ts";
import { editOf, kernelEdits } from "../state/kernel-edits.ts";
import { choose, discardDraft, draftEntry, fetching, samples } from "../state/navigation.ts";
import { dismiss, messageOf, notify } from "../state/notices.ts";
import { compileIn, type Place, place } from "../state/place.ts";
import { share } from "../state/sharing.ts";
import { edit, opening } from "../state/workspace.ts";
import { MenuSearch } from "./menu-search.tsx";

const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

function SampleMenu() {
  const { from, title, work } = opening.value;
  const open = draftId.value ? draftEntry(draftId.value) : from === "sample" ? work.sample : "";
  const isGone = draftId.value && !drafts.value.some(({ id }) => id === draftId.value);
  const isTwin = (name: string) => drafts.value.filter(({ title }) => title === name).length > 1;
  return (
    <span class="field sample">
      <label for="sample">Sample</label>
      <select
        id="sample"
        value={fetching.value ?? open ?? ""}
        onChange={(e) => choose(e.currentTarget.value)}
      >
        {(!open || isGone) && <option value={open ?? ""}>{heldDraft()?.title ?? title}</option>}
        {[...Map.groupBy(samples.value, ({ group }) => group)].map(([group, members]) => (
          <optgroup key={group} label={group}>
            {members.map(({ name, title }) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </optgroup>
        ))}
        {drafts.value.length > 0 && (
          <optgroup label="Your drafts">
            {drafts.value.map(({ id, title, saved }) => (
              <option key={id} value={draftEntry(id)}>
                {isTwin(title) ? `${title}, ${clock.format(saved)}` : title}
              </option>
            ))}
          </optgroup>
        )}
      </select>
      <MenuSearch />
      {draftId.value && (
        <button type="button" title="Delete this draft" onClick={discardDraft}>
          Discard
        </button>
      )}
    </span>
  );
}

function OpenButton() {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        title="MLIR, .npy, .npz or an image; or drop them on the page"
        onClick={() => picker.current?.click()}
      >
        Open…
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          openFiles([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </>
  );
}

async function download(): Promise<void> {
  dismiss("file");
  try {
    const [{ exportZip }] = await Promise.all([import("../export.ts"), compiled()]);
    if (!currentCompile.value) throw new Error("the source does not compile");
    const { of, program, unedited } = currentCompile.value;
    const inUse = unedited.kernels.map((kernel) => editOf(kernel, of.kernels));
    const unused = kernelEdits.value
      .filter((edit) => !inUse.includes(edit))
      .map(({ name, wgsl }, k) => [`unused-edits/${k}_${name.replace(/\W+/g, "_")}.wgsl`, wgsl]);
    const weights = await weightOptions(program, of);
    const zip = await exportZip(program, weights.resources, weights, Object.fromEntries(unused));
    saveFile(`${program.function}.zip`, zip);
  } catch (error) {
    notify("file", "error", `There is nothing to download: ${messageOf(error)}.`);
  }
}

/** A draft remembers where it is compiled. */
function switchCompiler(chosen: Place): void {
  compileIn(chosen);
  if (draftId.value) edit({});
}

export function Header() {
  return (
    <header>
      <h1>mlir-webgpu</h1>
      <SampleMenu />
      <span class="field end">
        <label for="compiler">Compiler</label>
        <select
          id="compiler"
          value={place.value}
          onChange={(e) => switchCompiler(e.currentTarget.value as Place)}
        >
          <option value="server" disabled={isStaticSite}>
            Server
          </option>
          <option value="browser">In browser</option>
        </select>
      </span>
      <span class="field">
        <label for="engine">Run on</label>
        <select
          id="engine"
          value={engine.value}
          onChange={(e) => runOn(e.currentTarget.value as Engine)}
        >
          <option value="gpu" disabled={!hasAdapter.value}>
            GPU
          </option>
          <option value="cpu">CPU</option>
        </select>
      </span>
      <span class="buttons">
        <OpenButton />
        <button type="button" title="Copy a link to this source and its settings" onClick={share}>
          Share
        </button>
        <button
          type="button"
          title="The compiled program as a folder of JavaScript and WGSL"
          onClick={download}
        >
          Download
        </button>
        <a href={assetUrl("dist/manual-page.html").href} target="_blank" rel="noopener">
          Manual
        </a>
      </span>
    </header>
  );
}
