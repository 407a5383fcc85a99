"""python -m benchmarks.tokens [native] [pytorch] [ort] [--tokens N]

Prints a line of JSON for each peer: the median time of a token by the host's clock, greedy sampling
and reading the token back included. Each peer runs in a process of its own.
"""

from __future__ import annotations

import argparse
import importlib
import json
import statistics
import subprocess
import sys
import time

from benchmarks.tokens import CONTEXT, random_weights

PEERS = ("native", "pytorch", "ort")
_PASSES = 3
"""The text is generated this often, and only the last time counts, so that the clocks are up."""


def measure(peer: str, count: int) -> dict[str, object]:
    step, details = importlib.import_module(f"benchmarks.tokens.{peer}").prepare(random_weights())
    for _ in range(_PASSES):
        tokens, seconds = [1], []
        for position in range(count):
            start = time.perf_counter()
            tokens.append(step(tokens[-1], position))
            seconds.append(time.perf_counter() - start)
    figures = {"token_ms": round(1e3 * statistics.median(seconds), 3), "first_tokens": tokens[1:5]}
    return {"peer": peer, **figures, **details()}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("peers", nargs="*", default=PEERS)
    parser.add_argument("--tokens", type=int, default=128, help=f"at most {CONTEXT}")
    flags = parser.parse_args()
    if len(flags.peers) == 1:
        print(json.dumps(measure(flags.peers[0], flags.tokens)), flush=True)
        return
    for peer in flags.peers:
        command = [sys.executable, "-m", __package__, peer, f"--tokens={flags.tokens}"]
        if subprocess.run(command).returncode:
            print(json.dumps({"peer": peer, "failed": True}), flush=True)


if __name__ == "__main__":
    main()
