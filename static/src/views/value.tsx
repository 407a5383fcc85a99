// The Value tab: the tensor of the value that was last clicked in the source.

import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { SourceValue } from "../compiler/index.ts";
import { counted } from "../figures.ts";
import { currentReply } from "../state/compilation.ts";
import { activity, failure } from "../state/execution.ts";
import { snapshot } from "../state/snapshot.ts";
import {
  isMemref,
  keyOf,
  placeOf,
  type Sighting,
  sightingAtCursor,
  watch,
  watched,
} from "../state/watching.ts";
import { opening } from "../state/workspace.ts";
import { formatValue } from "../values/index.ts";
import { useSelectedLines } from "./source-lines.ts";
import TensorView from "./tensor-view.tsx";
import { TextBlock } from "./text-block.tsx";

/** The arrow keys pass over many values on their way to one. */
const PAUSE_MS = 120;

function Watch({ sighting }: { sighting: Sighting }) {
  const { value } = sighting;
  const turn = useSignal(0);
  const seen = watched.value?.key === keyOf(sighting) ? watched.value : null;
  const isSeen = seen?.turn === turn.value;
  const isFree = !activity.value && !failure.value;
  // An animation or the like is not ended unasked.
  const isOccupied = ![null, "Running", "Inspecting"].includes(activity.value);
  useSelectedLines(useMemo(() => [value.at[0]], [value]));
  // Once for each thing that is asked, so that Stop has the last word.
  useEffect(() => {
    if (isSeen || isOccupied) return undefined;
    const timer = setTimeout(() => watch(sighting, turn.value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value, turn.value, snapshot.value]);
  const { tensor, turns = 0, refusal } = seen ?? {};
  return (
    <>
      <div class="toolbar">
        <b>{value.name}</b>
        <span class="muted name">
          <code>{value.type}</code>,{" "}
          {isMemref(value) ? `as it is before line ${placeOf(sighting)[0]}` : `line ${value.at[0]}`}
        </span>
        {(turns > 1 || turn.value > 0) && (
          <label>
            Turn
            <input
              type="number"
              class="count"
              min={0}
              max={turns - 1}
              defaultValue={turn.value}
              onInput={({ currentTarget: { value: typed } }) => {
                if (/^\d{1,9}$/.test(typed)) turn.value = +typed;
              }}
            />
            <span class="muted">of 0 to {turns - 1}</span>
          </label>
        )}
      </div>
      <div class="scrolling" id="value" data-outdated={!isSeen || undefined}>
        {!seen && (
          <p class="empty">
            {isFree || isOccupied ? (
              <button type="button" onClick={() => watch(sighting, turn.value)}>
                Compute it
              </button>
            ) : activity.value ? (
              "Computing…"
            ) : (
              "See the message below the arguments."
            )}
          </p>
        )}
        {refusal && <p class="empty">There is no tensor to show: {refusal}.</p>}
        {seen && !refusal && seen.turn >= turns && (
          <p class="empty">With these arguments it is computed {counted(turns, "time")}.</p>
        )}
        {seen && tensor && seen.turn < turns && (
          <>
            <TensorView
              name={turns > 1 ? `${value.name} on turn ${seen.turn}` : value.name}
              tensor={tensor}
            />
            <TextBlock>{formatValue(tensor)}</TextBlock>
          </>
        )}
      </div>
    </>
  );
}

export default function ValueTab() {
  const last = useSignal<(Sighting & { opened: unknown }) | null>(null);
  useSignalEffect(() => {
    if (sightingAtCursor.value) last.value = { ...sightingAtCursor.value, opened: opening.peek() };
  });
  // After an edit it is the value of that name that is nearest to where it was.
  const chosen = last.value?.opened === opening.value ? last.value.value : undefined;
  const distance = ({ at }: SourceValue) => Math.abs(at[0] - (chosen?.at[0] ?? 0));
  const [value] = (currentReply.value?.values ?? [])
    .filter(({ name }) => name === chosen?.name)
    .sort((a, b) => distance(a) - distance(b));
  const sighting = value && { value, use: last.value?.use ?? -1 };
  if (sighting && currentReply.value?.program)
    return <Watch key={keyOf(sighting)} sighting={sighting} />;
  return (
    <p class="empty">
      {chosen && !currentReply.value?.program
        ? "Nothing to show until the source compiles."
        : "Click a %value in the source, or move the cursor to one, to see its tensor."}
    </p>
  );
}
