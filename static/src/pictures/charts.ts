// Line and bar charts, and points in a plane.

import { rounded } from "../figures.ts";
import { cellAt, type Painter, type Painting, type Slice } from "./painter.ts";

const MARGIN = { left: 56, right: 8, top: 10, bottom: 20 };
const CHART_HEIGHT = 200;
const PLANE_SIDE = 420;
const MOST_LABELS = 16;
const MOST_POINTS = 100_000;

/** A canvas with a ruled vertical axis from `low` to `high`. */
function plot(canvas: HTMLCanvasElement, width: number, height: number, low: number, high: number) {
  if (!(high > low)) [low, high] = [(low || 0) - 1, (high || 0) + 1];
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const style = getComputedStyle(canvas);
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  const colour = (name: string) => {
    pen.fillStyle = pen.strokeStyle = style.getPropertyValue(name);
  };
  const inner = width - MARGIN.left - MARGIN.right;
  const x = (fraction: number) => MARGIN.left + fraction * inner;
  const y = (value: number) =>
    MARGIN.top + ((high - value) / (high - low)) * (height - MARGIN.top - MARGIN.bottom);
  const label = (text: string, left: number, top: number, align: CanvasTextAlign) => {
    colour("--muted");
    pen.textAlign = align;
    pen.fillText(text, left, top + 4);
  };
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${style.fontFamily}`;
  const zeroHasRoom = y(0) - y(high) > 14 && y(low) - y(0) > 14;
  for (const value of zeroHasRoom ? [low, 0, high] : [low, high]) {
    colour("--rule");
    pen.fillRect(x(0), Math.round(y(value)), inner, 1);
    label(rounded(value, 3), MARGIN.left - 6, y(value), "right");
  }
  return { pen, colour, label, x, y, inner };
}

/** The finite extremes of each of `columns` runs of elements: a million draw as fast as a few. */
function* envelope({ values }: Slice, columns: number) {
  for (let column = 0; column < columns; column++) {
    let [low, high, broken] = [Infinity, -Infinity, false];
    const end = Math.floor(((column + 1) * values.length) / columns);
    for (let i = Math.floor((column * values.length) / columns); i < end; i++) {
      if (!Number.isFinite(values[i])) broken = true;
      else {
        if (values[i] < low) low = values[i];
        if (values[i] > high) high = values[i];
      }
    }
    yield { middle: (column + 0.5) / columns, low, high, broken };
  }
}

function paintSeries(canvas: HTMLCanvasElement, slice: Slice, room: number, bars: boolean) {
  const { values, range } = slice;
  const count = values.length;
  const width = Math.min(room, MARGIN.left + MARGIN.right + count * 64);
  const [min, max] = bars
    ? [Math.min(range.min, 0), Math.max(range.max, 0)]
    : [range.min, range.max];
  const { pen, colour, label, x, y, inner } = plot(canvas, width, CHART_HEIGHT, min, max);
  const columns = Math.min(count, Math.floor(inner));
  const thickness = Math.max(1, (0.8 * inner) / columns);
  let joined = false;
  for (const { middle, low, high, broken } of envelope(slice, columns)) {
    const left = x(middle) - thickness / 2;
    if (broken) {
      colour("--non-finite");
      pen.fillRect(left, CHART_HEIGHT - MARGIN.bottom - 2, thickness, 5);
    }
    colour("--accent");
    if (low <= high && bars) {
      const top = y(Math.max(high, 0));
      pen.fillRect(left, top, thickness, Math.max(1, y(Math.min(low, 0)) - top));
    } else if (low <= high) {
      if (!joined) pen.moveTo(x(middle) - 0.5, y(low));
      pen.lineTo(x(middle), y(low));
      pen.lineTo(x(middle), y(high));
    }
    joined = low <= high;
  }
  pen.lineJoin = "round";
  pen.lineWidth = count > columns ? 1 : 1.5;
  pen.stroke();
  const middleOf = (element: number) => x((element + 0.5) / count);
  if (count <= MOST_LABELS) {
    for (let i = 0; i < count; i++) label(`${i}`, middleOf(i), CHART_HEIGHT - 8, "center");
  } else {
    label("0", x(0), CHART_HEIGHT - 8, "left");
    label(`${count - 1}`, x(1), CHART_HEIGHT - 8, "right");
  }
  return {
    elementAt: ([across]) => cellAt((across * width - MARGIN.left) / inner, count),
    placeOf: (i) => [
      middleOf(i) / width,
      y(Number.isFinite(values[i]) ? values[i] : min) / CHART_HEIGHT,
    ],
    steps: [1, Math.ceil(count / 20)],
  } satisfies Painting;
}

const lastAxis = (shape: number[]) => Math.min(shape.length, 1);

export const bar: Painter = {
  title: "Bar chart",
  axes: lastAxis,
  paint: (canvas, slice, width) => paintSeries(canvas, slice, width, true),
};

export const line: Painter = {
  title: "Line chart",
  axes: lastAxis,
  paint: (canvas, slice, width) => paintSeries(canvas, slice, width, false),
};

export const points: Painter = {
  title: "Points",
  axes: (shape) => (shape.length >= 2 && [2, 3, 4].includes(shape[shape.length - 1]) ? 2 : 0),
  paint(canvas, { values, shape: [count, columns] }, room) {
    const stride = columns * Math.ceil(count / MOST_POINTS);
    let furthest = 0;
    for (let i = 0; i < values.length; i += stride) {
      const distance = Math.max(Math.abs(values[i]), Math.abs(values[i + 1]));
      if (Number.isFinite(distance) && distance > furthest) furthest = distance;
    }
    // A power of two, so that the frame holds still while the points move.
    const reach = 2 ** Math.ceil(Math.log2(furthest || 1));
    const width = Math.min(room, PLANE_SIDE);
    const height = width - MARGIN.left - MARGIN.right + MARGIN.top + MARGIN.bottom;
    const { pen, colour, label, x, y } = plot(canvas, width, height, -reach, reach);
    const at = (i: number) => [x((values[i] / reach + 1) / 2), y(values[i + 1])];
    colour("--rule");
    pen.fillRect(Math.round(x(0.5)), y(reach), 1, y(-reach) - y(reach));
    label(rounded(-reach, 3), x(0), height - 8, "left");
    label(rounded(reach, 3), x(1), height - 8, "right");
    colour("--accent");
    const size = count > 2000 ? 1.5 : 3;
    for (let i = 0; i < values.length; i += stride) {
      const [left, top] = at(i);
      pen.fillRect(left - size / 2, top - size / 2, size, size);
    }
    return {
      elementAt([across, down]) {
        let [nearest, least] = [0, Infinity];
        for (let i = 0; i < values.length; i += stride) {
          const [left, top] = at(i);
          const distance = Math.hypot(left - across * width, top - down * height);
          if (distance < least) [nearest, least] = [i, distance];
        }
        return nearest;
      },
      placeOf(element) {
        const [left, top] = at(element - (element % columns));
        return [left / width, top / height];
      },
      steps: [1, columns],
    };
  },
};
