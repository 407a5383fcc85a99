"""Work out with NumPy each lesson's results: as it opens, and once its task is done."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from references import Array, Results, floats
from sample_files import arguments, write_expected, write_lesson_results


def newton(x: Array, turns: int) -> Array:
    return x if turns == 0 else (newton(x, turns - 1) + x / newton(x, turns - 1)) / 2


def exchanged(x: Array) -> Array:
    return x + np.roll(x, -1)


def workarounds(n: Array, x: Array) -> tuple[Results, Results]:
    before, after = (
        [("i64", n * n), ("f32", shown), ("i1", np.isnan(x))] for shown in (x, np.nan_to_num(x))
    )
    return list(before), list(after)


LESSONS: dict[str, Callable[..., tuple[Results, Results]]] = {
    "scalars": lambda x: (floats(x * x), floats(x * x + 1)),
    "tensors": lambda x: (floats(np.maximum(x, 0)), floats(np.clip(x, 0, 6))),
    "maps": lambda m, v: (floats(m + v), floats(m + v[:, None])),
    "reductions": lambda m: (floats(m.sum(1)), floats(m.max(1))),
    "loops": lambda x: (floats(newton(x, 2)), floats(np.sqrt(x))),
    "fusion": lambda x: (floats(x / (1 + np.exp(-x))),) * 2,
    "tiling": lambda a, b: (floats(a @ b), floats(a @ b.T)),
    "barriers": lambda x: (floats(exchanged(x)), floats(exchanged(exchanged(x)))),
    "workarounds": workarounds,
    "wgsl": lambda x: (floats(3 * x), floats(5 * x)),
}

if __name__ == "__main__":
    for topic, lesson in LESSONS.items():
        name = f"course_{topic}"
        given = [x.astype(np.float64) if x.dtype.kind == "f" else x for x in arguments(name)]
        opened, done = lesson(*given)
        write_expected(name, opened)
        write_lesson_results(name, done)
