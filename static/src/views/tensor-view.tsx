// One tensor: its statistics, and the picture that suits it, slice by slice.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { lengthOf, type Tensor, typeName } from "../../runtime.js";
import { rounded } from "../figures.ts";
import { saveFile } from "../files/saving.ts";
import { bar, line, points } from "../pictures/charts.ts";
import type { Painter } from "../pictures/painter.ts";
import { heatmap, image } from "../pictures/rasters.ts";
import { numbersOf, type Statistics, statisticsOf } from "../pictures/statistics.ts";
import { formatElement, writeNpy } from "../values/index.ts";
import { isComplex } from "../values/numbers.ts";
import { Picture } from "./picture.tsx";

const PAINTERS: Record<string, Painter> = { bar, line, heatmap, image, points };
const MOST_BARS = 64;
const SMALLEST_IMAGE = 16 * 16 * 3;

const product = (shape: number[]) => lengthOf(shape, "i1");

function suitedPicture(shape: number[]): string {
  const length = shape.at(-1) ?? 1;
  if (product(shape) === length) return length <= MOST_BARS ? "bar" : "line";
  const coloured = shape.length >= 3 && ([3, 4].includes(length) || shape.at(-3) === 3);
  return coloured && product(shape.slice(-3)) >= SMALLEST_IMAGE ? "image" : "heatmap";
}

function coordinates(index: number, shape: number[]): number[] {
  return shape.map((extent, axis) => Math.floor(index / product(shape.slice(axis + 1))) % extent);
}

function Summary({ range, dtype }: { range: Statistics; dtype: string }) {
  const figure = (name: string, value: number, alarming = false) => (
    <span class={alarming ? "alarming" : undefined}>
      <span class="muted">{name}</span> {rounded(value)}{" "}
    </span>
  );
  return (
    <p class="statistics">
      {isComplex(dtype) && <span class="muted">magnitudes: </span>}
      {figure("min", range.min)}
      {figure("max", range.max)}
      {figure("mean", range.mean)}
      {figure("NaN", range.nans, range.nans > 0)}
      {range.infinities > 0 && figure("infinite", range.infinities, true)}
    </p>
  );
}

interface Props {
  name: string;
  tensor: Tensor;
  picture?: string | null;
  children?: ComponentChildren;
}

export default function TensorView({ name, tensor, picture, children }: Props) {
  const { shape, dtype } = tensor;
  const chosen = useSignal(picture);
  const wanted = useSignal<Record<number, number>>({});
  const numbers = useMemo(() => numbersOf(tensor), [tensor]);
  const range = useMemo(() => statisticsOf(numbers), [numbers]);

  const kinds = Object.keys(PAINTERS).filter(
    (kind) => numbers.length && PAINTERS[kind].axes(shape),
  );
  const kind = kinds.find((kind) => kind === chosen.value) ?? suitedPicture(shape);
  const leading = shape.slice(0, shape.length - PAINTERS[kind].axes(shape));
  const indices = leading.map((extent, axis) => Math.min(wanted.value[axis] ?? 0, extent - 1));
  const start = indices.reduce(
    (sum, index, axis) => sum + index * product(shape.slice(axis + 1)),
    0,
  );
  const slice = useMemo(() => {
    const shown = shape.slice(leading.length);
    return { values: numbers.subarray(start, start + product(shown)), shape: shown, dtype, range };
  }, [numbers, leading.length, start]);
  const describe = (element: number) =>
    `[${coordinates(start + element, shape).join(", ")}] = ${formatElement(tensor, start + element)}`;

  return (
    <div class="tensor">
      <div class="heading">
        <h2>{name}</h2>
        <code>
          {typeName(shape, dtype)}
          {shape.length === 0 && ` = ${formatElement(tensor, 0)}`}
        </code>
        <span class="end" />
        {kinds.length > 0 && (
          <select
            aria-label={`Picture of ${name}`}
            value={kind}
            onChange={(e) => (chosen.value = e.currentTarget.value)}
          >
            {kinds.map((kind) => (
              <option key={kind} value={kind}>
                {PAINTERS[kind].title}
              </option>
            ))}
          </select>
        )}
        <button
          type="button"
          aria-label={`Save .npy of ${name}`}
          onClick={() => saveFile(`${name.toLowerCase().replace("%", "")}.npy`, writeNpy(tensor))}
        >
          Save .npy
        </button>
      </div>
      {kinds.length > 0 && <Summary range={range} dtype={dtype} />}
      {children}
      {leading.map(
        (extent, axis) =>
          extent > 1 &&
          kinds.length > 0 && (
            <div class="slider" key={axis}>
              <label>
                <span>Axis {axis}</span>
                <input
                  type="range"
                  max={extent - 1}
                  value={indices[axis]}
                  onInput={(e) =>
                    (wanted.value = { ...wanted.value, [axis]: +e.currentTarget.value })
                  }
                />
              </label>
              <code>{indices[axis]}</code>
            </div>
          ),
      )}
      {kinds.length > 0 && <Picture {...{ name, slice, describe }} painter={PAINTERS[kind]} />}
    </div>
  );
}
