"""Writes a module whose buffers are assigned as a Program."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from functools import reduce

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation
from compiler_bridge.ir.core import Port, Signature, functions, kernels, launch_of
from compiler_bridge.ir.index import Atom, Expr, Index, Var
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, producer, users, yielded
from compiler_bridge.ir.types import Type
from compiler_bridge.program import format as program
from compiler_bridge.program.buffer_table import BufferTable
from compiler_bridge.program.format import Command, Program, Size
from compiler_bridge.wgsl.shader import print_shader

_MOST_RANGES = 12
_UNSHOWN = ("kind", "key", "candidate", "candidates")


def assemble(module: Op, compilation: Compilation) -> Program:
    assembler = _Assembler({op.sym_name: op for op in kernels(module)}, compilation)
    first, *others = map(assembler.function, functions(module))
    for kernel in assembler.kernels:
        kernel["lines"] = sorted(set(kernel["lines"]))
    table = assembler.buffers
    return Program(
        **first,
        features=assembler.features,
        assertions=assembler.assertions,
        status=table.status,
        buffers=table.buffers,
        constants=table.constants,
        kernels=assembler.kernels,
        setup=assembler.setup,
        version=compilation.program_version or 1,
        other_functions=others,
    )


def _line_ranges(lines: Sequence[int]) -> str:
    runs = itertools.groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0])
    spans = [[line for _, line in run] for _, run in runs]
    texts = [f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans]
    return ", ".join(texts[:_MOST_RANGES]) + ", ..." * (len(texts) > _MOST_RANGES)


class _Assembler:
    def __init__(self, definitions: Mapping[str, Op], compilation: Compilation) -> None:
        self.definitions, self.storage = definitions, compilation.storage
        self.is_version_2 = compilation.program_version == 2
        self.buffers = BufferTable(compilation, self._size)
        self.features: list[str] = []
        self.assertions: list[program.Assertion] = []
        self.kernels: list[program.Kernel] = []
        self.setup: list[Command] = []
        self._grids: dict[str, tuple[int, list[Index]]] = {}
        # These two belong to the function that is being written.
        self._sizes: dict[Var, int] = {}
        self._requirements: list[program.Requirement] = []

    def function(self, op: Op) -> program.Function:
        signature: Signature = op.attrs["signature"]
        self._sizes = {var: number for number, var in enumerate(signature.sizes)}
        self._requirements = []
        given = zip(signature.inputs, arguments(op.body), strict=True)
        donated = op.attrs.get("donated", ())
        inputs = [self._input(port, x, k in donated) for k, (port, x) in enumerate(given)]
        commands = self._commands(op.body)
        results = zip(signature.outputs, op.attrs["result_types"], yielded(op.body), strict=True)
        outputs = [self._output(*result) for result in results]
        count = len(outputs) - op.attrs.get("logs", 0)
        function: program.Function = {
            "function": op.sym_name,
            "inputs": inputs,
            "outputs": outputs[:count],
            "sizes": [{"input": number, "axis": axis} for number, axis in signature.sizes.values()],
            "requirements": self._requirements,
            "commands": commands,
        }
        if outputs[count:]:
            function["logs"], function["formats"] = outputs[count:], op.attrs["formats"]
        return function

    def _input(self, port: Port, x: Value, is_donated: bool) -> program.Input:
        shape = [n if isinstance(n, int) else None for n in x.type.shape]
        entry: program.Input = {
            "name": port.name,
            "dtype": port.dtype,
            "shape": shape,
            "buffer": None,
        }
        if x.type.container == "scalar":
            return entry
        if pieces := [user for user in users(x) if user.name == "core.piece"]:
            pieces.sort(key=lambda piece: piece.attrs["start"])
            entry["pieces"] = self.buffers.pieces([piece.result for piece in pieces])
        entry["buffer"] = entry["pieces"][0]["buffer"] if pieces else self.buffers.number(x)
        if self.is_version_2:
            entry["storage"] = self.storage
        if is_donated:
            entry["donated"] = True
        return entry

    def _output(self, port: Port, type: Type, x: Value) -> program.Tensor:
        maker = producer(x)
        pieces = maker.inputs if maker and maker.name == "core.join" else ()
        entry = self._tensor(type.with_dtype(port.dtype), pieces[0] if pieces else x)
        if pieces:
            entry["pieces"] = self.buffers.pieces(pieces)
        if self.is_version_2:
            entry["name"] = port.name
        return entry

    def _tensor(self, type: Type, x: Value) -> program.Tensor:
        shape = [self._size(extent) for extent in type.shape]
        entry: program.Tensor = {
            "dtype": type.dtype,
            "shape": shape,
            "buffer": self.buffers.number(x),
        }
        if self.is_version_2:
            entry["storage"] = self.storage
        return entry

    def _size(self, size: Index) -> Size:
        if isinstance(size, int):
            return size
        terms = [
            reduce(lambda a, b: ["*", a, b], [*map(self._atom, atoms), *[factor] * (factor != 1)])
            for atoms, factor in size.terms
        ]
        return reduce(lambda a, b: ["+", a, b], terms + [size.constant] * bool(size.constant))

    def _atom(self, atom: Atom) -> Size:
        if isinstance(atom, Var):
            return ["size", self._sizes[atom]]
        return [atom.operator, self._size(atom.left), self._size(atom.right)]

    def _commands(self, block: Block) -> list[Command]:
        commands: list[Command] = []
        for op in ops_of(block):
            inner = [self._commands(block) for block in op.blocks]
            match op.name:
                case "core.dispatch":
                    commands.append(self._dispatch(op))
                case "core.copy":
                    source, target = map(self.buffers.number, op.inputs)
                    size = self._size(op.bytes)
                    commands.append(
                        {"op": "copy", "source": source, "target": target, "bytes": size}
                    )
                case "core.repeat":
                    count = self._size(op.count)
                    commands.append({"op": "repeat", "count": count, "body": inner[0]})
                case "core.while":
                    flag = self.buffers.number(yielded(op.body)[0])
                    test, body = inner
                    commands.append({"op": "while", "test": test, "condition": flag, "body": body})
                case "core.if":
                    flag, (then, other) = self.buffers.number(op.inputs[0]), inner
                    commands.append(
                        {"op": "branch", "condition": flag, "then": then, "otherwise": other}
                    )
                case "core.choose":
                    size, (then, other) = self._size(op.size), inner
                    commands.append(
                        {"op": "choose", "size": size, "then": then, "otherwise": other}
                    )
                case "core.setup":
                    self.setup += inner[0]
                case "core.require":
                    size, message = self._size(op.size), op.message
                    self._requirements.append(
                        {"size": size, "message": message, "line": op.position.line}
                    )
        return commands

    def _dispatch(self, op: Op) -> program.Dispatch:
        if op.kernel not in self._grids:
            self._add_kernel(op)
        number, grid = self._grids[op.kernel]
        kernel, written = self.kernels[number], op.attrs["written"]
        kernel["lines"] += op.lines
        buffers = [self.buffers.number(x) for x in op.inputs]
        if len(buffers) < len(kernel["bindings"]):
            buffers.append(self.buffers.status_number())
        return {
            "op": "dispatch",
            "kernel": number,
            "buffers": buffers,
            "grid": [self._size(count) for count in grid],
            "push_constants": [
                {"size": self._size(word)}
                if isinstance(word, int | Expr)
                else {"input": word[0], "word": word[1]}
                for word in op.words
            ],
            "results": list(map(self._tensor, written, op.inputs[len(op.inputs) - len(written) :])),
            "line": op.position.line,
            "lines": list(op.lines),
            "flops": self._size(op.flops),
            "bytes": self._size(op.bytes),
        }

    def _add_kernel(self, dispatch: Op) -> None:
        kernel, words = self.definitions[dispatch.kernel], len(dispatch.words)
        schedule = launch_of(kernel).schedule
        details = ", ".join(
            f"{key} {value}" for key, value in schedule.items() if key not in _UNSHOWN
        )
        header = [
            f"{kernel.sym_name}, from source lines {_line_ranges(sorted(dispatch.lines))}",
            f"Schedule: {schedule['kind']} ({details.replace('_', ' ')})",
        ]
        shader = print_shader(kernel, header, words, self.assertions)
        self.features += [x for x in shader.features if x not in self.features]
        self._grids[dispatch.kernel] = (len(self.kernels), shader.grid)
        self.kernels.append(
            {
                "name": kernel.sym_name,
                "wgsl": shader.wgsl,
                "bindings": shader.bindings,
                "push_constants": words,
                "schedule": schedule,
                "lines": [],
            }
        )
