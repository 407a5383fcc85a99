// What the work holds beside its text: folded weights, files, and expected results.

import { typeName } from "../../runtime.js";
import { byteSize, counted } from "../figures.ts";
import { attach, attachments } from "../state/workspace.ts";

function Removable({ name, detail, remove }: { name: string; detail: string; remove(): void }) {
  return (
    <span class="chip">
      {name} <span class="muted">{detail}</span>
      <button type="button" class="close" aria-label={`Remove ${name}`} onClick={remove}>
        ×
      </button>
    </span>
  );
}

export function Attached() {
  const { weights, files, expected } = attachments.value;
  if (!weights.size && !files.size && !expected.size) return null;
  const bytes = [...weights.values()].reduce((sum, { size }) => sum + size, 0);
  return (
    <div class="row wrapping" id="attached">
      {weights.size > 0 && (
        <span class="chip">
          {counted(weights.size, "weight tensor")}{" "}
          <span class="muted">{byteSize(bytes)}, folded out of the editor and never uploaded</span>
        </span>
      )}
      {[...files].map(([name, file]) => (
        <Removable
          key={name}
          name={name}
          detail={
            file instanceof Uint8Array ? byteSize(file.length) : typeName(file.shape, file.dtype)
          }
          remove={() => attach({ files: new Map([...files].filter(([other]) => other !== name)) })}
        />
      ))}
      {expected.size > 0 && (
        <Removable
          name={counted(expected.size, "expected result")}
          detail=""
          remove={() => attach({ expected: new Map() })}
        />
      )}
    </div>
  );
}
