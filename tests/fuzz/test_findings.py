"""Inputs with which the fuzzer once got an exception other than a refusal."""

from pathlib import Path
from random import Random

import pytest

from tests.fuzz.mutations import mutated
from tests.fuzz.targets import TARGETS, compile_whole, program_seeds, stage_seeds

FINDINGS = sorted(Path(__file__).parent.glob("findings/*/*"))


@pytest.mark.parametrize("path", FINDINGS, ids=lambda path: path.stem)
def test_a_finding_compiles_or_is_refused(path):
    target, _ = TARGETS[path.parent.name]
    target(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("seeds", [program_seeds, stage_seeds])
def test_mutated_programs_compile_or_are_refused_at_a_line(seeds):
    for seed in seeds():
        compile_whole(mutated(Random(seed), seed))
