// The controls of a sample that generates text, and of the download that it needs.

import { useSignal } from "@preact/signals";
import type { Chat } from "../compiler/index.ts";
import { byteSize, counted, rounded } from "../figures.ts";
import { generate, reply } from "../state/chat.ts";
import { allowDownload, offer, progress } from "../state/checkpoint.ts";
import { changesSince } from "../state/snapshot.ts";
import { attachments, opening } from "../state/workspace.ts";

opening.subscribe(() => {
  reply.value = null;
});

function Loading() {
  if (!progress.value) return null;
  const { done, total } = progress.value;
  return (
    <label class="row muted">
      <progress value={done} max={total} /> {byteSize(done)} of {byteSize(total)} on the GPU
    </label>
  );
}

function Reply() {
  if (!reply.value) return null;
  const { text, tokens, tokensPerSecond } = reply.value;
  const isOutdated = changesSince(reply.value).some(
    (change) => change !== "arguments" && change !== "files",
  );
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <p id="generated" tabIndex={0}>
        {text}
      </p>
      <p class="muted" id="token-rate">
        {counted(tokens.length, "token")}
        {tokensPerSecond && `, ${rounded(tokensPerSecond, 3)} tokens a second`}
        {isOutdated && ", from before your last change"}
      </p>
    </>
  );
}

export default function ChatPanel({ chat }: { chat: Chat }) {
  const question = useSignal(chat.prompt);
  const download = (attachments.value.checkpoint?.files.length ?? 0) < 2 && offer.value;
  const submit = (event: Event) => {
    event.preventDefault();
    if (download) allowDownload();
    generate(chat, question.value);
  };
  return (
    <form class="column" onSubmit={submit}>
      <div class="labelled">
        <label for="prompt">Prompt</label>
        <input
          id="prompt"
          value={question}
          onInput={(e) => (question.value = e.currentTarget.value)}
        />
        <button type="submit" class="primary">
          {download ? `Download ${download.size} and generate` : "Generate"}
        </button>
      </div>
      <div class="column aside">
        {download && (
          <p class="muted">
            The weights and the tokeniser come from {download.host}, and this browser keeps them. Or
            drop model.safetensors and tokenizer.json on the page.
          </p>
        )}
        <Loading />
        <Reply />
      </div>
    </form>
  );
}
