"""What `run`, `bench` and `tune` share: from a file and `--input` flags to a loaded module."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from compiler_bridge.lowering.ports import matches
from compiler_bridge.pipeline import signatures
from compiler_bridge.runtime import Module, RunError, load
from compiler_bridge.runtime.device import MATRIX_FEATURE, default_device, has_feature, target_of
from compiler_bridge.runtime.elements import Array, type_name
from compiler_bridge.target import MATRIX_UNITS, Target
from compiler_bridge.values import parse_arguments
from server.cli.flags import compile_options, named_profile
from server.cli.source import Source


@contextmanager
def prepared_call(
    source: Source, flags: Namespace, missing: str | None = None
) -> Iterator[tuple[Module, list[Array]]]:
    """A module compiled for its arguments' sizes. `missing` stands in for those not given."""
    with (
        call_options(source, flags, missing) as (options, arrays),
        load(source.compile(**options), weights=flags.weights) as module,
    ):
        yield module, arrays


@contextmanager
def call_options(
    source: Source, flags: Namespace, missing: str | None
) -> Iterator[tuple[dict[str, Any], list[Array]]]:
    """The options to compile with for this adapter and these arguments, and the arguments."""
    # Without a desktop, Mesa prints an error each time it looks for one, unless given a full path.
    if "XDG_RUNTIME_DIR" not in os.environ:
        os.environ.setdefault("WAYLAND_DISPLAY", os.devnull)
    options = compile_options(flags, program_version=2)
    signature = _signature(source, options)
    inputs = [x for x in signature["inputs"] if not matches(x["name"], flags.parameters)]
    texts = list(flags.input)
    if missing:
        texts += [missing] * (len(inputs) - len(texts))
    try:
        arrays = parse_arguments(texts, signature["name"], inputs)
        if any(None in declared["shape"] for declared in inputs):
            pairs = zip(arrays, inputs, strict=True)
            options["input_types"] = [type_name(x.shape, each["dtype"]) for x, each in pairs]
        # With no adapter, the source's own faults are still the first to be reported.
        with suppress(RunError):
            own = target_of(default_device())
            profile = named_profile(flags) or own.profile
            has_units = has_feature(default_device(), MATRIX_FEATURE)
            features = tuple(name for name in flags.feature if name != MATRIX_UNITS or has_units)
            options["target"] = Target(features, own.limits, profile)
            _check_adapter(options["tuning"])
        yield options, arrays
    except RunError as error:
        raise source.failure(error.message, error.line) from error


def _check_adapter(tuning: dict[str, Any] | None) -> None:
    adapter = default_device().adapter.summary
    if tuning and tuning.get("adapter", adapter) != adapter:
        print(f"mlir-webgpu: warning: the tuning was not made on {adapter}", file=sys.stderr)


def _signature(source: Source, options: dict[str, Any]) -> dict[str, Any]:
    with source.reporting():
        functions = signatures(source.text, options["limits"])
    named = options["function"] or next(iter(options["functions"]), None)
    name = (named or "main").removeprefix("@")
    chosen = [each for each in functions if each["name"] == name]
    if not chosen and not named:
        chosen = [each for each in functions if each["public"]]
    if len(chosen) == 1:
        return chosen[0]
    # The compiler knows best what is wrong with the choice, or how to make it.
    program = source.compile(**options)
    return {"name": program.function, "inputs": program.inputs}
