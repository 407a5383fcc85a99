// What the first sample says below its result: what this page is, and where to go next.

import { lessons, openLesson } from "../state/lessons.ts";
import { choose, samples } from "../state/navigation.ts";

const SHOWN = ["mandelbrot", "digit_classifier", "heat", "jax_attention"];

export default function Welcome() {
  const [first] = lessons.value;
  return (
    <section class="welcome" aria-label="Where to go next">
      <h2>MLIR in, your GPU's answer out</h2>
      <p>
        Paste MLIR on the left, or drop a model exported from JAX or PyTorch. It is compiled to WGSL
        as you type, and the tabs above show every step on the way.
      </p>
      <p class="row wrapping">
        {first && (
          <button type="button" class="primary" onClick={() => openLesson(first.name)}>
            Start the course
          </button>
        )}
        <span class="muted">or try</span>
        {samples.value
          .filter(({ name }) => SHOWN.includes(name))
          .map(({ name, title }) => (
            <button type="button" key={name} onClick={() => choose(name)}>
              {title}
            </button>
          ))}
      </p>
    </section>
  );
}
