// Which argument each opened value goes to. All that are opened together are placed together, so
// that a name is heard before a guess is made.

export interface Candidate {
  /** Its name with no extension. */
  stem: string;
  /** The arguments that can take it. */
  fits: number[];
  /** The argument that already has a file of its name, if one does. */
  replaces?: number;
}

export interface Slot {
  name: string;
  hasFile: boolean;
}

const NUMBERED_INPUT = /^(?:in(?:put)?|arg|arr)_?(\d+)$/i;

/** Numbers count from 0, unless they make sense only from 1, as `input1, input2` do for two. */
export function firstNumber(numbered: { number: number; fits: number[] }[]): 0 | 1 {
  const holdFrom = (first: number) =>
    numbered.every(({ number, fits }) => fits.includes(number - first));
  return !holdFrom(0) && holdFrom(1) ? 1 : 0;
}

/** For each candidate its argument, or undefined where none is left for it. */
export function placeAll(candidates: Candidate[], slots: Slot[]): (number | undefined)[] {
  const numberOf = ({ stem }: Candidate) => Number(NUMBERED_INPUT.exec(stem)?.[1]);
  const first = firstNumber(
    candidates
      .map((candidate) => ({ ...candidate, number: numberOf(candidate) }))
      .filter(({ number }) => !Number.isNaN(number)),
  );
  const rules: ((candidate: Candidate, k: number) => boolean)[] = [
    ({ stem }, k) => slots[k].name === stem,
    ({ replaces }, k) => replaces === k,
    (candidate, k) => numberOf(candidate) - first === k,
    (_, k) => !slots[k].hasFile,
    () => true,
  ];
  const places: (number | undefined)[] = candidates.map(() => undefined);
  for (const rule of rules) {
    for (const [i, candidate] of candidates.entries()) {
      places[i] ??= candidate.fits.find((k) => !places.includes(k) && rule(candidate, k));
    }
  }
  return places;
}
