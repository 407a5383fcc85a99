// What the work holds beside its text: folded weights, files, and expected results. Each file says
// where it is used, and can be moved.

import type { ComponentChildren } from "preact";
import { typeName } from "../../runtime.js";
import { byteSize, counted } from "../figures.ts";
import { namedWeights } from "../files/weight-names.ts";
import {
  argumentOf,
  argumentsThatTake,
  moveExpected,
  moveFile,
  removeFile,
} from "../state/attached.ts";
import { neededWeights } from "../state/checkpoint.ts";
import { program, signature } from "../state/compilation.ts";
import { unfinishedWrites } from "../state/drafts.ts";
import { attachments, edit, source } from "../state/workspace.ts";
import type { ValueFile } from "../storage/attachments.ts";

interface ChipProps {
  name: string;
  detail: string;
  isUsed: boolean;
  remove(): void;
  children?: ComponentChildren;
}

function Chip({ name, detail, isUsed, remove, children }: ChipProps) {
  return (
    <span class={isUsed ? "chip" : "chip unused"}>
      {name} <span class="muted">{detail}</span> {children}
      <button type="button" class="close" aria-label={`Remove ${name}`} onClick={remove}>
        ×
      </button>
    </span>
  );
}

interface PlaceProps {
  name: string;
  /** By position. */
  places: [number, string][];
  chosen: number;
  move(to: number): void;
}

function Place({ name, places, chosen, move }: PlaceProps) {
  const isUsed = places.some(([k]) => k === chosen);
  return (
    <select
      aria-label={`Use of ${name}`}
      value={isUsed ? chosen : -1}
      onChange={(e) => move(+e.currentTarget.value)}
    >
      {!isUsed && <option value={-1}>not used</option>}
      {places.map(([k, label]) => (
        <option key={k} value={k}>
          → {label}
        </option>
      ))}
    </select>
  );
}

function Weights() {
  const all = [...attachments.value.weights];
  const named = namedWeights(source.value);
  const [used, unused] = [true, false].map((is) => all.filter(([name]) => named.has(name) === is));
  const size = (weights: typeof all) => byteSize(weights.reduce((sum, [, b]) => sum + b.size, 0));
  return (
    <>
      {used.length > 0 && (
        <span class="chip">
          {counted(used.length, "weight tensor")}{" "}
          <span class="muted">{size(used)}, folded out of the editor and never uploaded</span>
        </span>
      )}
      {unused.length > 0 && (
        <Chip
          name="Earlier weights"
          detail={`${size(unused)}, not used but kept for undo`}
          isUsed={false}
          remove={() => edit({}, { weights: new Map(used) })}
        />
      )}
    </>
  );
}

const typeOf = (file: ValueFile) =>
  file instanceof Uint8Array ? byteSize(file.length) : typeName(file.shape, file.dtype);

export default function Attached() {
  const { weights, checkpoint, files, expected } = attachments.value;
  const { inputs = [], outputs = [] } = signature.value ?? {};
  return (
    <div class="row wrapping" id="attached">
      {weights.size > 0 && <Weights />}
      {checkpoint && (
        <Chip
          name={checkpoint.files.map(({ name }) => name).join(", ")}
          detail={`${counted(checkpoint.names.length, "tensor")}, never uploaded`}
          isUsed={(program.value ? neededWeights(program.value) : []).length > 0}
          remove={() => edit({}, { checkpoint: undefined })}
        />
      )}
      {[...files].map(([name, file]) => {
        const chosen = argumentOf(name);
        const takers = new Set([
          ...argumentsThatTake(file, inputs),
          ...(inputs[chosen] ? [chosen] : []),
        ]);
        const remove = () => removeFile(name, inputs);
        return (
          <Chip key={name} {...{ name, remove }} detail={typeOf(file)} isUsed={chosen in inputs}>
            <Place
              {...{ name, chosen }}
              places={[...takers].map((k) => [k, `%${inputs[k].name}`])}
              move={(to) => moveFile(name, to, inputs)}
            />
          </Chip>
        );
      })}
      {[...expected].map(([k, tensor]) => {
        const [name, remove] = [`expected result ${k}`, () => moveExpected(k, null)];
        return (
          <Chip key={k} {...{ name, remove }} detail={typeOf(tensor)} isUsed={k in outputs}>
            <Place
              name={name}
              chosen={k}
              places={outputs.map((_, to) => [to, `Result ${to}`])}
              move={(to) => moveExpected(k, to)}
            />
          </Chip>
        );
      })}
      {unfinishedWrites.value > 0 && <span class="muted">Saving…</span>}
    </div>
  );
}
