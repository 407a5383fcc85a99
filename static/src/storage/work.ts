// The visitor's work, and the versioned JSON in which links and drafts hold it.

const VERSION = 1;

export interface Options {
  optLevel: number;
  assumeFinite: boolean;
  /** These two ask for a feature even where the adapter lacks it. The next two decline one. */
  f16: boolean;
  subgroups: boolean;
  withoutF16?: boolean;
  withoutSubgroups?: boolean;
}

export interface Pattern {
  after: string;
  code: string;
}

/** A kernel's WGSL as the visitor wrote it, and as the compiler had. */
export interface KernelEdit {
  name: string;
  original: string;
  wgsl: string;
  /** Whether it runs in place of the compiler's. None that comes in a link does. */
  enabled: boolean;
}

export interface Work {
  source: string;
  function: string;
  arguments: string;
  options: Options;
  pattern: Pattern | null;
  /** The sample that it grew from, which gives it a description, sliders and the like. */
  sample: string | null;
  kernels?: KernelEdit[];
}

export const BLANK: Work = {
  source: "",
  function: "",
  arguments: "",
  options: { optLevel: 1, assumeFinite: false, f16: false, subgroups: false },
  pattern: null,
  sample: null,
};

export class NewerVersionError extends Error {}

export function toStored(work: Work): object {
  return { version: VERSION, ...work };
}

function hasFieldsOf(model: object, value: unknown): boolean {
  return Object.entries(model).every(
    ([name, field]) => typeof (value as Record<string, unknown> | null)?.[name] === typeof field,
  );
}

export function fromStored(stored: unknown): Work {
  const { version, ...work } = stored as Work & { version: unknown };
  if (typeof version === "number" && version > VERSION) {
    throw new NewerVersionError(`it is of version ${version}, and this page reads ${VERSION}`);
  }
  const {
    source,
    function: name,
    arguments: values,
    options,
    pattern,
    sample,
    kernels = [],
  } = work;
  const edit = { name: "", original: "", wgsl: "", enabled: true };
  const whole =
    version === VERSION &&
    [source, name, values, sample ?? ""].every((text) => typeof text === "string") &&
    hasFieldsOf(BLANK.options, options) &&
    kernels.every((each) => hasFieldsOf(edit, each)) &&
    (pattern === null || hasFieldsOf({ after: "", code: "" }, pattern));
  if (!whole) throw new Error("a field is missing");
  return {
    source,
    function: name,
    arguments: values,
    options,
    pattern,
    sample: sample ?? null,
    kernels,
  };
}
