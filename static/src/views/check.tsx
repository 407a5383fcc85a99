// What Check against the CPU has found.

import { type Check, check, checkUnfused, type Divergence } from "../state/checking.ts";
import { revealed } from "../state/pointing.ts";
import { Agreements, allAgree } from "./agreements.tsx";
import { linesText, useSelectedLines } from "./source-lines.ts";
import TensorView from "./tensor-view.tsx";

export { checkAgainstCpu } from "../state/checking.ts";

function FirstOp({ of, kernel, divergence }: Check & { divergence: Divergence }) {
  const { dispatch, inputs, gpu, cpu } = divergence;
  const { line, lines } = dispatch;
  const text = of.source.split("\n")[line - 1]?.trim() ?? "";
  const name = /(?<![\w%#!@])[a-z_]+\.[a-z_][\w.]*/i.exec(text)?.[0] ?? "the op";
  useSelectedLines(lines);
  return (
    <>
      <p class="failure">
        The first op that diverges is <b>{name}</b>, in the kernel {kernel}.{" "}
        <button type="button" class="link" onClick={() => (revealed.value = { line, column: 1 })}>
          Line {line}
        </button>
        <code class="quoted">{text}</code>
        {lines.length > 1 && of.options.optLevel > 0 && `The kernel holds ${linesText(lines)}. `}
        {lines.length > 1 && of.options.optLevel > 0 && !of.kernels.length && (
          <button type="button" class="link" onClick={checkUnfused}>
            Check op by op, with optimisation 0
          </button>
        )}
      </p>
      <div class="pair">
        <TensorView name="GPU" tensor={gpu} />
        <TensorView name="CPU" tensor={cpu} />
        {inputs.map((tensor, k) => (
          <TensorView
            key={k}
            name={`Input ${tensor.name ? `%${tensor.name}` : k}`}
            tensor={tensor}
          />
        ))}
      </div>
    </>
  );
}

export function CheckReport() {
  if (!check.value) return null;
  const { results, divergence } = check.value;
  const agrees = allAgree(results);
  return (
    <section id="check" aria-label="Check against the CPU">
      <div class={agrees ? "finding passed" : "finding"} role="status">
        <b>{agrees ? "The GPU agrees with the CPU." : "The GPU and the CPU differ."}</b>
        <Agreements results={results} />
        {!agrees && !divergence && "No one dispatch is far off: small errors have added up."}
      </div>
      {divergence && <FirstOp {...check.value} divergence={divergence} />}
    </section>
  );
}
