"""Fuzz with atheris, which is installed apart: `pip install atheris`.

    python -m tests.fuzz.fuzz read|compile|stages|values FOLDER -max_total_time=600

FOLDER/corpus may hold further seeds. The run goes on past a fault, and leaves the shortest input
for each place that raised in FOLDER/findings. Keep each in tests/fuzz/findings, as a test.
"""

import signal
import sys
import traceback
from pathlib import Path
from random import Random

import atheris

_SECONDS_FOR_ONE_INPUT = 20


class TooSlow(BaseException):
    """Not an Exception, so that the compiler cannot take it for a fault of its own."""


def _time_out(number, frame):
    raise TooSlow


def _record(folder, text, error):
    frames = traceback.extract_tb(error.__traceback__)
    frame = ([frame for frame in frames if "compiler_bridge" in frame.filename] or frames)[-1]
    path = folder / f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}.txt"
    if not path.exists() or len(text.encode()) < path.stat().st_size:
        path.write_bytes(text.encode())


def main(name, folder, *flags):
    atheris.instrument_imports(include=["compiler_bridge"]).__enter__()
    from tests.fuzz.mutations import mutated
    from tests.fuzz.targets import TARGETS

    target, seeds = TARGETS[name]
    corpus, findings = Path(folder, "corpus"), Path(folder, "findings")
    corpus.mkdir(parents=True, exist_ok=True)
    findings.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed{number}").write_bytes(seed.encode())

    def run_one(data):
        text = data.decode(errors="replace")
        signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_FOR_ONE_INPUT)
        try:
            target(text)
        except (Exception, TooSlow) as error:
            _record(findings, text, error)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def mutate(data, longest, seed):
        random = Random(seed)
        if random.random() < {"read": 0.6, "compile": 0.05, "stages": 0.2, "values": 1}[name]:
            return atheris.Mutate(data, longest)
        return mutated(random, data.decode(errors="replace")).encode()[:longest]

    signal.signal(signal.SIGVTALRM, _time_out)
    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={findings}/", *flags]
    atheris.Setup(arguments, run_one, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
