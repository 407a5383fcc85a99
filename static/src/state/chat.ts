// Generates text with a language model: `prefill` reads the prompt in parts, and `decode` takes a
// token and its position and gives the next token. Their cache stays on the GPU.

import { signal } from "@preact/signals";
import { functionsOf, type Module, type Tensor } from "../../runtime.js";
import type { Chat } from "../compiler/index.ts";
import { tokenizerJson } from "./checkpoint.ts";
import { perform } from "./execution.ts";
import { gpuModuleFor } from "./loaded-module.ts";
import type { Answer } from "./snapshot.ts";

export interface Reply extends Answer {
  text: string;
  tokens: number[];
  /** Null until there are two tokens to time. */
  tokensPerSecond: number | null;
}

export const reply = signal<Reply | null>(null);

const integers = (shape: number[], values: number[]): Tensor => {
  const data = new Int32Array(shape[0] ?? 1);
  data.set(values);
  return { shape, dtype: "i32", data };
};

/** Each token is read back, since it is shown and may be the last. */
async function* tokensAfter(prompt: number[], module: Module, chat: Chat, signal: AbortSignal) {
  const prefill = functionsOf(module.program).find((each) => each.function === "prefill");
  const length = prefill?.inputs[0]?.shape[0];
  if (!length) throw new Error("The source no longer has @prefill and @decode as one program.");
  const context = prompt.slice(0, -1);
  for (let at = 0; at < context.length; at += length) {
    const inputs = [integers([length], context.slice(at, at + length)), integers([], [at])];
    await module.call(inputs, { function: "prefill", signal });
  }
  let token = prompt[context.length];
  for (let at = context.length; at < chat.context; at++) {
    const inputs = [integers([], [token]), integers([], [at])];
    const results = await module.call(inputs, { function: "decode", signal });
    const { data } = await results[0].read({ signal }).finally(() => {
      for (const result of results) result.destroy();
    });
    token = Number(data[0]);
    if (token === chat.end) return;
    yield token;
  }
}

export function generate(chat: Chat, question: string): Promise<void> {
  return perform("Generating", async ({ nextJob, signal }) => {
    reply.value = null;
    const job = await nextJob();
    const json = await tokenizerJson(job.of, signal);
    const tokenizer = new (await import("@huggingface/tokenizers")).Tokenizer(json, {});
    const prompt = tokenizer.encode(chat.before + question + chat.after).ids;
    if (prompt.length >= chat.context) {
      throw new Error(
        `The prompt has ${prompt.length} tokens, and the model's cache holds ${chat.context}.`,
      );
    }
    const tokens: number[] = [];
    let firstAt = 0;
    for await (const token of tokensAfter(prompt, await gpuModuleFor(job), chat, signal)) {
      firstAt ||= performance.now();
      const timed = tokens.push(token) - 1;
      const tokensPerSecond = timed ? (1000 * timed) / (performance.now() - firstAt) : null;
      // A character may take several tokens, and is left out until it is whole.
      const text = tokenizer
        .decode(tokens, { clean_up_tokenization_spaces: false })
        .replace(/\ufffd+$/, "");
      reply.value = { of: job.of, text, tokens, tokensPerSecond };
    }
  });
}
