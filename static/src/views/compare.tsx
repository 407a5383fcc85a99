// The Compare tab: a pinned compile beside the present one.

import { dispatches, evaluate, type Program } from "../../runtime.js";
import { byteSize, duration, rounded } from "../figures.ts";
import { everyDispatch } from "../runtime/inspect.ts";
import { type Profile, totalMicroseconds } from "../runtime/profile.ts";
import { pin, pinContest, pinned, timeBoth } from "../state/comparing.ts";
import { compileTime } from "../state/compilation.ts";
import { type Compiled, currentCompile } from "../state/job.ts";
import { changesSince, type Snapshot } from "../state/snapshot.ts";
import { Agreements } from "./agreements.tsx";
import { CompilerView } from "./compiler-view.tsx";

const CHANGES: Record<keyof Snapshot, string> = {
  source: "the source",
  function: "the function",
  arguments: "the arguments",
  files: "the files",
  checkpoint: "the checkpoint",
  weights: "the weights",
  options: "the switches",
  pattern: "the pattern",
  kernels: "the edited kernels",
  tuning: "the tuning",
  engine: "the engine",
};

/** Of the buffers that a loaded module holds. NaN where a `?` size has no argument to give it. */
function bytesHeld({ program, inputs }: Compiled, isConstant: boolean): number {
  try {
    const sizes = program.sizes.map(({ input, axis }) =>
      axis === null ? Number(inputs()[input].data[0]) : inputs()[input].shape[axis],
    );
    return program.buffers
      .filter(({ role }) => role !== "setup" && (role === "constant") === isConstant)
      .reduce((sum, { bytes }) => sum + evaluate(bytes, sizes), 0);
  } catch {
    return Number.NaN;
  }
}

interface Side {
  compiled: Compiled;
  compileTime: number | null;
  profile?: Profile;
}

const ROWS: [name: string, (side: Side) => number, (figure: number) => string][] = [
  ["Kernels", ({ compiled }) => compiled.program.kernels.length, String],
  ["Dispatches", ({ compiled }) => dispatches(compiled.program.commands).length, String],
  ["Memory for a call", ({ compiled }) => bytesHeld(compiled, false), byteSize],
  ["Memory for constants", ({ compiled }) => bytesHeld(compiled, true), byteSize],
  ["Time to compile", ({ compileTime }) => compileTime ?? Number.NaN, duration],
  [
    "Time of a call",
    ({ profile }) => (profile ? totalMicroseconds(profile.times.values()) / 1000 : Number.NaN),
    duration,
  ],
];

function Figures({ sides }: { sides: Side[] }) {
  return (
    <table id="comparison">
      <thead>
        <tr>
          <td />
          <th class="number">Pinned</th>
          <th class="number">Now</th>
          <th class="number">Now ÷ pinned</th>
        </tr>
      </thead>
      <tbody>
        {ROWS.map(([name, measure, write]) => {
          const [a, b = Number.NaN] = sides.map(measure);
          return (
            <tr key={name}>
              <th scope="row">{name}</th>
              {[a, b].map((figure, k) => (
                <td class="number" key={k}>
                  {Number.isNaN(figure) ? "–" : write(figure)}
                </td>
              ))}
              <td class="number muted">{a === b ? "same" : a && b ? rounded(b / a, 2) : "–"}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function KernelTable({
  title,
  program,
  profile,
}: {
  title: string;
  program: Program;
  profile?: Profile;
}) {
  const numbers = Map.groupBy(everyDispatch(program).entries(), ([, { kernel }]) => kernel);
  return (
    <table>
      <thead>
        <tr>
          <th>{title}</th>
          <th class="number">Time</th>
        </tr>
      </thead>
      <tbody>
        {program.kernels.map(({ name }, k) => {
          const own = numbers.get(k) ?? [];
          const times = own.flatMap(([number]) => profile?.times.get(number) ?? []);
          return (
            <tr key={name}>
              <td>
                {name} {own.length > 1 && <span class="muted">×{own.length}</span>}
              </td>
              <td class="number">
                {times.length ? duration(totalMicroseconds(times) / 1000) : "–"}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Comparison() {
  const [earlier, now, contest] = [pinned.value, currentCompile.value, pinContest.value];
  const pinButton = (
    <button type="button" disabled={!now} onClick={pin}>
      Pin this compile
    </button>
  );
  if (!earlier) {
    return (
      <div class="empty">
        <p>Pin a compile, then change the source or a switch, to see what that does.</p>
        <p class="spaced">{pinButton}</p>
      </div>
    );
  }
  const changes = changesSince(earlier).map((field) => CHANGES[field]);
  const sides = [
    { compiled: earlier, compileTime: earlier.compileTime, profile: contest?.profiles[0] },
    ...(now
      ? [{ compiled: now, compileTime: compileTime.value, profile: contest?.profiles[1] }]
      : []),
  ];
  return (
    <>
      <div class="toolbar">
        {pinButton}
        <button type="button" disabled={!now} onClick={timeBoth}>
          Time both
        </button>
        <span class="muted" role="status">
          Pinned: {earlier.title}.{" "}
          {changes.length ? `Changed since: ${changes.join(", ")}.` : "Nothing has changed since."}
        </span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="scrolling" aria-label="Both compiles" tabIndex={0}>
        <Figures sides={sides} />
        {contest?.results && (
          <div class="finding">
            <b>The results now, against the pinned ones</b>
            <Agreements results={contest.results} />
          </div>
        )}
        <div class="pair spaced">
          {sides.map(({ compiled, profile }, k) => (
            <KernelTable
              key={k}
              title={k ? "Kernel now" : "Pinned kernel"}
              program={compiled.program}
              profile={profile}
            />
          ))}
        </div>
      </section>
    </>
  );
}

export default function CompareTab() {
  return <CompilerView>{() => <Comparison />}</CompilerView>;
}
