// The samples, from the server or from the static site's files. docs/samples.md has the fields.

import { assetUrl, isStaticSite } from "./deployment.ts";
import { fetchText } from "./server.ts";
import { type CompileReply, type CompileRequest, CompilerUnavailable } from "./types.ts";

export interface SampleSummary {
  name: string;
  title: string;
  group: string;
  description: string;
  function: string;
  arguments: string[];
}

export interface ExpectedResult {
  value?: string;
  type?: string;
  elements?: Record<string, number>;
}

export interface Lesson {
  task: string;
  results: ExpectedResult[];
  most_dispatches?: number;
  keeps_source?: boolean;
  uses?: { text: string; times: number; advice: string };
  hint: string;
}

export interface OpReference {
  name: string;
  meaning: string;
  example: string;
}

export interface Chat {
  prompt: string;
  /** The text around the visitor's prompt. */
  before: string;
  after: string;
  /** The token that ends a reply, and the most tokens that the cache holds. */
  end: number;
  context: number;
}

export interface Training {
  function: string;
  steps: number;
}

export interface Sample extends SampleSummary {
  source: string;
  sliders?: { argument: number; label: string; min: number; max: number; step: number }[];
  feedback?: { result: number; argument: number }[];
  pictures?: (string | null)[];
  pad?: { argument: number; width: number; height: number; margin?: number };
  pattern?: { after: string; code: string[] };
  opt_level?: number;
  lesson?: Lesson;
  weights?: { repository: string; revision: string; bytes: number };
  chat?: Chat;
  training?: Training;
}

const fetchedBySource = new Map<string, Sample[]>();

async function fetchJson<T>(url: string | URL): Promise<T> {
  const { status, text } = await fetchText(url);
  if (status !== 200) {
    const reason = status === 404 ? "failed" : "unreachable";
    throw new CompilerUnavailable(reason, `The sample cannot be loaded (HTTP status ${status}).`);
  }
  return JSON.parse(text);
}

export function listSamples(): Promise<SampleSummary[]> {
  return fetchJson(isStaticSite ? assetUrl("samples.json") : "api/samples");
}

export function listOps(): Promise<OpReference[]> {
  return fetchJson(isStaticSite ? assetUrl("ops.json") : "api/ops");
}

export async function getSample(name: string): Promise<Sample> {
  const path = `samples/${encodeURIComponent(name)}`;
  const sample = await fetchJson<Sample>(isStaticSite ? assetUrl(`${path}.json`) : `api/${path}`);
  const twins = fetchedBySource.get(sample.source)?.filter((twin) => twin.name !== name) ?? [];
  fetchedBySource.set(sample.source, [...twins, sample]);
  return sample;
}

/**
 * The static site's stored reply, where the request is for a fetched sample as it stands. The
 * target does not count, since a Program for the default one runs on every adapter.
 */
export async function precompiledReply(request: CompileRequest): Promise<CompileReply | null> {
  const plain =
    (request.opt_level ?? 1) === 1 &&
    !request.assume_finite &&
    !request.parameters &&
    !request.tuning &&
    !request.input_types &&
    !request.pattern;
  const sample = fetchedBySource
    .get(request.source)
    ?.find((candidate) => candidate.function === request.function);
  if (!isStaticSite || !plain || !sample) return null;
  // A large model's IR is not stored.
  if (sample.weights && (request.stages || request.tensor_ir)) return null;
  const reply = await fetchJson<CompileReply>(assetUrl(`compiled/${sample.name}.json`));
  if (request.stages) reply.stages = await fetchJson(assetUrl(`stages/${sample.name}.json`));
  if (request.tensor_ir) {
    reply.tensor_ir = await fetchJson(assetUrl(`tensor_ir/${sample.name}.json`));
  }
  return reply;
}
