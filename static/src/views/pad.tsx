// A pad to draw on, by pointer or by keyboard. Each stroke fills an argument and runs the function.

import { useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { typeName } from "../../runtime.js";
import type { Parameter, Sample } from "../compiler/index.ts";
import { argumentLines, setArguments, shapeOf, undoably } from "../state/arguments.ts";
import { follow } from "../state/execution.ts";
import { tab } from "../state/pointing.ts";
import { attachments } from "../state/workspace.ts";
import { parseValue } from "../values/index.ts";

const SIDE = 160;
const KEY_STEP = 10;
/** The pen's width, as a part of the drawing's longer side. */
const PEN = 0.14;

type Point = [x: number, y: number];
type Layout = NonNullable<Sample["pad"]>;

function trace(pen: CanvasPath & CanvasDrawPath & CanvasPathDrawingStyles, strokes: Point[][]) {
  pen.lineCap = pen.lineJoin = "round";
  pen.beginPath();
  for (const stroke of strokes) {
    pen.moveTo(stroke[0][0] - 0.01, stroke[0][1]);
    for (const point of stroke) pen.lineTo(...point);
  }
  pen.stroke();
}

/** The ink of each cell, with the drawing cropped, scaled to fit and centred. */
function cells(strokes: Point[][], { width, height, margin = 0 }: Layout): number[] {
  const pen = new OffscreenCanvas(width, height).getContext(
    "2d",
  ) as OffscreenCanvasRenderingContext2D;
  const [xs, ys] = [0, 1].map((axis) => strokes.flat().map((point) => point[axis]));
  const [left, right, top, bottom] = [xs, ys].flatMap((all) => [
    Math.min(...all),
    Math.max(...all),
  ]);
  const longest = Math.max(right - left, bottom - top, SIDE / 4);
  const scale = (Math.min(width, height) - 2 * margin) / (longest * (1 + PEN));
  pen.translate(width / 2, height / 2);
  pen.scale(scale, scale);
  pen.translate(-(left + right) / 2, -(top + bottom) / 2);
  pen.lineWidth = PEN * longest;
  trace(pen, strokes);
  const { data } = pen.getImageData(0, 0, width, height);
  return Array.from({ length: width * height }, (_, i) => Math.round(data[4 * i + 3] / 2.55) / 100);
}

/** Shows an argument that was not drawn here, such as the sample's own. */
function showValue(pen: CanvasRenderingContext2D, line: string, input: Parameter, pad: Layout) {
  const [across, down] = [SIDE / pad.width, SIDE / pad.height];
  try {
    for (const [i, ink] of parseValue(line, input, attachments.value.files).data.entries()) {
      pen.globalAlpha = Math.min(Math.max(Number(ink), 0), 1);
      pen.fillRect((i % pad.width) * across, Math.floor(i / pad.width) * down, across, down);
    }
  } catch {
    // A line that is being typed has nothing to show; Run says what is wrong with it.
  }
  pen.globalAlpha = 1;
}

export default function Pad({ pad, inputs }: { pad: Layout; inputs: Parameter[] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawing = useRef({ strokes: [] as Point[][], down: false, line: "" }).current;
  const nib = useSignal<Point>([SIDE / 2, SIDE / 4]);
  const input = inputs[pad.argument];

  // The line is read when the pad is painted: that of some earlier render may be strokes behind.
  useSignalEffect(() => {
    const line = argumentLines.value[pad.argument] ?? "";
    nib.value; // A stroke may be too small to change the line.
    const pen = canvas.current?.getContext("2d") as CanvasRenderingContext2D;
    pen.clearRect(0, 0, SIDE, SIDE);
    pen.lineWidth = SIDE * PEN * 0.6;
    if (drawing.strokes.length && line === drawing.line) trace(pen, drawing.strokes);
    else showValue(pen, line, input, pad);
  });

  const commit = () => {
    const values = drawing.strokes.length ? cells(drawing.strokes, pad).join(" ") : "0";
    drawing.line = `${typeName(shapeOf(input, pad.argument), input.dtype)}=${values}`;
    setArguments(inputs, new Map([[pad.argument, drawing.line]]));
    tab.value = "Results";
    follow();
  };
  const moveTo = (point: Point) => {
    nib.value = point;
    if (!drawing.down) return;
    drawing.strokes.at(-1)?.push(point);
    commit();
  };
  const press = (point: Point) => {
    if (argumentLines.value[pad.argument] !== drawing.line) drawing.strokes = [];
    drawing.down = true;
    drawing.strokes.push([]);
    moveTo(point);
  };
  const lift = () => {
    drawing.down = false;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[
      event.key
    ];
    const moved = (axis: number) =>
      Math.min(Math.max(nib.value[axis] + KEY_STEP * (step?.[axis] ?? 0), 0), SIDE);
    if (step) moveTo([moved(0), moved(1)]);
    else if (event.key !== " ") return;
    else if (drawing.down) lift();
    else press(nib.value);
    event.preventDefault();
  };
  const clear = () => {
    drawing.strokes = [];
    undoably(commit);
  };
  return (
    <div class="pad">
      <div class="picture">
        <canvas
          ref={canvas}
          width={SIDE}
          height={SIDE}
          role="img"
          aria-label="Drawing pad. The arrow keys move the pen; Space lowers and lifts it."
          tabIndex={0}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            press([event.offsetX, event.offsetY]);
          }}
          onPointerMove={(event) => drawing.down && moveTo([event.offsetX, event.offsetY])}
          onLostPointerCapture={lift}
          onBlur={lift}
          onKeyDown={onKeyDown}
        />
        <i class="marker" style={{ left: `${nib.value[0]}px`, top: `${nib.value[1]}px` }} />
      </div>
      <div class="row">
        <span class="muted">Draw here</span>
        <button type="button" class="end" onClick={clear}>
          Clear
        </button>
      </div>
    </div>
  );
}
