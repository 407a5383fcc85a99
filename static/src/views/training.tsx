// The button of a sample that trains, and its loss curve.

import type { Training } from "../compiler/index.ts";
import { counted, rounded } from "../figures.ts";
import { resetState } from "../state/execution.ts";
import { loadedModule } from "../state/loaded-module.ts";
import { show } from "../state/pointing.ts";
import { history, train } from "../state/training.ts";

const [WIDTH, HEIGHT] = [240, 56];

function LossCurve({ losses, steps }: { losses: number[]; steps: number }) {
  const finite = losses.filter(Number.isFinite);
  const [highest, span] = [Math.max(...finite) || 1, Math.max(steps, losses.length)];
  const points = finite.map((loss, k) => `${(WIDTH * k) / span},${HEIGHT * (1 - loss / highest)}`);
  const summary = `Loss ${rounded(losses[losses.length - 1], 3)} after ${counted(losses.length, "step")}`;
  return (
    <>
      <svg id="loss-curve" role="img" aria-label="Loss at each step" width={WIDTH} height={HEIGHT}>
        <polyline points={points.join(" ")} fill="none" stroke="var(--accent)" />
      </svg>
      <span id="loss">{summary}</span>
    </>
  );
}

export default function TrainingPanel({ training }: { training: Training }) {
  const losses = history.value?.module === loadedModule.value ? history.value.losses : [];
  const start = () => {
    show("Results");
    train(training);
  };
  const forget = () => {
    history.value = null;
    resetState();
  };
  return (
    <div class="row wrapping aside">
      <button type="button" class="primary" onClick={start}>
        Train
      </button>
      <button type="button" disabled={!losses.length} onClick={forget}>
        Forget
      </button>
      {losses.length > 0 && <LossCurve losses={losses} steps={training.steps} />}
    </div>
  );
}
