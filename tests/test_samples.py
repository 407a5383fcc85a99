import json
import re
from pathlib import Path

import numpy as np
import pytest

from compiler_bridge import compile_mlir
from compiler_bridge.runtime import load
from compiler_bridge.values import parse_value
from server.catalogue import read_samples

SAMPLES = read_samples()
SELF_CONTAINED = [name for name, sample in SAMPLES.items() if "weights" not in sample]
"""tests/frameworks runs the others, whose weights must be downloaded."""

# Each digit as strokes through points of the pad, x before y.
DRAWN_DIGITS = [
    ["14,4 9,8 8,16 10,22 14,23 18,20 19,12 18,6 14,4"],
    ["14,4 14,23"],
    ["8,8 11,4 16,4 19,8 17,13 8,22 21,22"],
    ["9,5 16,4 18,8 13,13 19,16 18,21 13,23 8,21"],
    ["11,4 7,15 21,15", "17,6 17,23"],
    ["19,4 10,4 9,12 16,12 19,17 16,22 8,22"],
    ["17,4 11,9 9,17 11,23 17,22 19,17 15,14 9,17"],
    ["7,6 20,6 12,24"],
    ["14,13 9,8 13,4 18,7 14,13 9,18 13,23 18,20 14,13"],
    ["18,7 14,5 9,8 10,13 15,13 18,8 18,16 16,24"],
]


def loaded(name, **options):
    sample = SAMPLES[name]
    program = compile_mlir(sample["source"], function=sample["function"], **options)
    return load(program), [parse_value(text) for text in sample["arguments"]]


def assert_as_expected(result, entry):
    def close(found, wanted):
        np.testing.assert_allclose(found, wanted, entry.get("rtol", 1e-5), entry.get("atol", 1e-5))

    equal = close if result.dtype.kind == "f" else np.testing.assert_array_equal
    wanted = parse_value(entry.get("value") or entry["type"])
    assert (result.shape, result.dtype) == (wanted.shape, wanted.dtype)
    if "value" in entry:
        equal(result, wanted)
        return
    close(result.mean(dtype=np.float64), entry["mean"])
    equal([result.min(), result.max()], [entry["min"], entry["max"]])
    equal(result.ravel()[list(map(int, entry["elements"]))], list(entry["elements"].values()))


@pytest.mark.parametrize("name", SELF_CONTAINED)
def test_results_are_as_expected(name):
    module, arguments = loaded(name)
    results = module(*arguments)
    for result, entry in zip(results, SAMPLES[name]["expected"], strict=True):
        assert_as_expected(result, entry)
    assert module.printed == SAMPLES[name].get("printed", "")
    for pair in SAMPLES[name].get("feedback", ()):
        result, argument = results[pair["result"]], arguments[pair["argument"]]
        assert (result.shape, result.dtype) == (argument.shape, argument.dtype)
    for slider in SAMPLES[name].get("sliders", ()):
        assert slider["min"] <= arguments[slider["argument"]].item() <= slider["max"]


@pytest.mark.parametrize("name", SELF_CONTAINED)
@pytest.mark.parametrize("browser_name", ["chromium", "firefox"])
def test_results_are_as_expected_in_a_browser(request, browser_name, name):
    sample, run = SAMPLES[name], request.getfixturevalue(f"run_in_{browser_name}")
    arguments = map(parse_value, sample["arguments"])
    results = run(sample["source"], *arguments, function=sample["function"], program_version=2)
    for result, entry in zip(results, sample["expected"], strict=True):
        assert_as_expected(result, entry)


@pytest.mark.parametrize("name", SELF_CONTAINED)
def test_every_stage_that_holds_its_constants_compiles_on_to_the_same_results(name):
    sample = SAMPLES[name]
    options = {"function": sample["function"]}
    stages = compile_mlir(sample["source"], stages=True, **options).stages
    # Most stages lead to one Program, but for its source lines, and that is run once.
    programs = {}
    for text in (stage["ir"] for stage in stages if "__elided__" not in stage["ir"]):
        program = compile_mlir(text, **options)
        key = re.sub(r'//.*?\\n|"lines?": (\[.*?\]|\d+)', "", json.dumps(program.to_json()))
        programs[key] = program
    assert programs or "__elided__" in stages[0]["ir"]
    for program in programs.values():
        results = load(program)(*map(parse_value, sample["arguments"]))
        for result, entry in zip(results, sample["expected"], strict=True):
            assert_as_expected(result, entry)


def test_every_source_is_listed_once_and_names_no_absolute_path():
    sources = (Path(__file__).parent.parent / "samples").glob("*.mlir")
    assert {path.stem for path in sources} == set(SAMPLES)
    assert len({sample["order"] for sample in SAMPLES.values()}) == len(SAMPLES)
    assert not re.search(r'loc\(\\"/', json.dumps(SAMPLES))


def drawn(strokes, width):
    cells = np.arange(28) + 1j * np.arange(28)[:, None]
    distance = np.full(cells.shape, np.inf)
    for stroke in strokes:
        corners = [complex(*map(int, point.split(","))) for point in stroke.split()]
        path = np.interp(np.linspace(0, len(corners) - 1, 200), range(len(corners)), corners)
        distance = np.minimum(distance, np.abs(cells[..., None] - path).min(2))
    return np.clip(width / 2 + 0.5 - distance, 0, 1).astype(np.float32)


def test_the_classifier_reads_digits_drawn_with_thin_and_thick_pens():
    module, _ = loaded("digit_classifier")
    for width in (1.5, 3):
        read = [module(drawn(strokes, width))[0].argmax() for strokes in DRAWN_DIGITS]
        assert read == list(range(10))


def test_the_trained_classifier_reads_digits_that_it_has_not_seen():
    module, _ = loaded("train_classifier")
    losses = [module.call(function="train")[0] for _ in range(300)]
    # JAX's own first losses, as samples/tools/export_training.py prints them.
    wanted = [2.329913, 2.262982, 2.213342, 2.231705, 1.991235]
    np.testing.assert_allclose(list(map(float, losses[:5])), wanted, rtol=1e-3)
    cells = np.arange(16) * 1.65 + 1.6
    small = (
        drawn(strokes, 3.5)[np.ix_(*[cells.round().astype(int)] * 2)] for strokes in DRAWN_DIGITS
    )
    assert sum(module(image)[0].argmax() == digit for digit, image in enumerate(small)) >= 9


def test_training_lowers_the_loss():
    module, (*weights, rate) = loaded("jax_training_step")
    losses = []
    for _ in range(300):
        _, loss, *weights = module(*weights, rate)
        losses.append(loss)
    assert losses[-1] < losses[0] / 10


@pytest.mark.parametrize(("name", "shape"), [("blur", (5, 9, 3)), ("edges", (128, 128))])
def test_a_plain_picture_of_ones_own(run, name, shape):
    arguments = [np.full(shape, 0.5, np.float32), *([np.float32(2)] if name == "blur" else [])]
    [result] = run(SAMPLES[name]["source"], *arguments, function=name)
    np.testing.assert_allclose(result, 0.5 if name == "blur" else 0, atol=1e-6)


def test_the_pattern_does_what_its_sample_says():
    pattern, names = SAMPLES["write_a_pass"]["pattern"], {}
    exec("\n".join(pattern["code"]), names)
    module, [steps] = loaded("write_a_pass", patterns={pattern["after"]: names["TanhToSoftsign"]()})
    x = steps / 8 - 4
    np.testing.assert_allclose(module(steps)[0], x / (1 + np.abs(x)), atol=1e-6)
