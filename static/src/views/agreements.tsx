// How far each result of one run is from that of another.

import { rounded } from "../figures.ts";
import type { Agreement } from "../values/agreement.ts";

export const allAgree = (results: Agreement[]) => results.every(({ agrees }) => agrees);

export function Agreements({ results }: { results: Agreement[] }) {
  return (
    <ul class="agreements">
      {results.map(({ error, index, agrees }, k) => (
        <li key={k} class={agrees ? undefined : "alarming"}>
          Result {k}: largest error {rounded(error, 3)}
          <span class="muted">
            {error === 0 ? " (identical)" : agrees ? " (rounding)" : `, at element ${index}`}
          </span>
        </li>
      ))}
    </ul>
  );
}
