// The graph of a call's dispatches and buffers. Buttons lie over a drawing of the edges.

import { useMemo } from "preact/hooks";
import { dispatches, type Program } from "../../runtime.js";
import { duration } from "../figures.ts";
import { type GraphNode, layOut } from "../pictures/dataflow.ts";
import type { Dispatch } from "../runtime/program.ts";
import { inspect, inspected, numberOf, timings } from "../state/inspection.ts";
import { isPointedAt, lighting } from "../state/pointing.ts";
import { scrollTo } from "./scrolling.ts";

const MOST_DISPATCHES = 400;
const [COLUMN, ROW, NODE_WIDTH, NODE_HEIGHT, PADDING] = [220, 46, 204, 26, 16];

/** What makes a button stand for a dispatch. */
export function dispatchButton(dispatch: Dispatch) {
  const number = numberOf(dispatch);
  const isInspected = inspected.value?.number === number;
  return {
    type: "button",
    "aria-current": isInspected,
    ref: isInspected ? scrollTo : undefined,
    "data-lit": isPointedAt(dispatch.lines) || undefined,
    onClick: () => inspect(number),
    ...lighting(dispatch.lines),
  } as const;
}

function NodeBox({ node, left, top }: { node: GraphNode; left: number; top: number }) {
  const { kind, label, dispatch } = node;
  const time = dispatch && timings.value?.times.get(numberOf(dispatch));
  const detail = time ? duration(time.microseconds / 1000) : node.detail;
  const box = {
    class: `node ${kind}`,
    title: `${label} ${detail}`,
    style: {
      left: `${left}px`,
      top: `${top}px`,
      width: `${NODE_WIDTH}px`,
      height: `${NODE_HEIGHT}px`,
    },
    children: (
      <>
        <span class="name">{label}</span> <span class="muted">{detail}</span>
      </>
    ),
  };
  return dispatch ? <button {...box} {...dispatchButton(dispatch)} /> : <div {...box} />;
}

export function Graph({ program }: { program: Program }) {
  const nodes = useMemo(() => layOut(program, MOST_DISPATCHES), [program]);
  const first = Math.min(...nodes.map(({ column }) => column));
  const left = ({ column }: GraphNode) => PADDING + (column - first) * COLUMN;
  const top = ({ row }: GraphNode) => PADDING + row * ROW;
  const edge = (from: GraphNode, to: GraphNode) => {
    const [x0, y0] = [left(from) + NODE_WIDTH / 2, top(from) + NODE_HEIGHT];
    const [x1, y1] = [left(to) + NODE_WIDTH / 2, top(to)];
    if (to.row === from.row + 1) return `M${x0} ${y0}C${x0} ${y1} ${x1} ${y0} ${x1} ${y1}`;
    // An edge that skips rows runs down the gap beside its source, clear of the nodes between.
    const gap = x0 + (x1 > x0 ? COLUMN : -COLUMN) / 2;
    const leave = `M${x0} ${y0}q0 8 ${(gap - x0) / 2} 8T${gap} ${y0 + 20}`;
    return `${leave}V${y1 - 20}q0 12 ${(x1 - gap) / 2} 12T${x1} ${y1}`;
  };
  const width = Math.max(0, ...nodes.map(left)) + NODE_WIDTH + PADDING;
  const height = Math.max(0, ...nodes.map(top)) + NODE_HEIGHT + PADDING;
  return (
    <>
      {dispatches(program.commands).length > MOST_DISPATCHES && (
        <p class="outdated">
          The graph ends after {MOST_DISPATCHES} dispatches. The table has all.
        </p>
      )}
      <div class="graph" style={{ width: `${width}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          <path
            d={nodes.flatMap((node) => node.sources.map((source) => edge(source, node))).join("")}
          />
        </svg>
        {nodes.map((node, i) => (
          <NodeBox key={i} node={node} left={left(node)} top={top(node)} />
        ))}
      </div>
    </>
  );
}
