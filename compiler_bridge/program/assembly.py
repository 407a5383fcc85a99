"""Writes a module whose buffers are assigned as a Program."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from functools import reduce

from xdsl.ir import Block

from compiler_bridge.compilation import Compilation
from compiler_bridge.ir.core import Signature, byte_size, functions, kernels, launch_of
from compiler_bridge.ir.index import Atom, Expr, Index, Var
from compiler_bridge.ir.ops import Op, Value, arguments, ops_of, parent, producer, users, yielded
from compiler_bridge.ir.types import Type
from compiler_bridge.program import format as program
from compiler_bridge.program.format import Command, Program, Size
from compiler_bridge.wgsl.shader import print_shader

_MOST_RANGES = 12


def assemble(module: Op, compilation: Compilation) -> Program:
    [function] = functions(module)
    return _Assembler(function, {op.sym_name: op for op in kernels(module)}).program


def _line_ranges(lines: Sequence[int]) -> str:
    runs = itertools.groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0])
    spans = [[line for _, line in run] for _, run in runs]
    texts = [f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans]
    return ", ".join(texts[:_MOST_RANGES]) + ", ..." * (len(texts) > _MOST_RANGES)


def _is_in_setup(op: Op) -> bool:
    owner = parent(op)
    return owner is not None and owner.name == "core.setup"


class _Assembler:
    def __init__(self, function: Op, definitions: Mapping[str, Op]) -> None:
        self.definitions = definitions
        signature: Signature = function.attrs["signature"]
        self.sizes = {var: number for number, var in enumerate(signature.sizes)}
        self.buffers: dict[Value, int] = {}
        self.kernels: dict[str, tuple[int, list[Index]]] = {}
        self.program = result = Program(
            function=function.attrs["sym_name"],
            features=[],
            inputs=[],
            outputs=[],
            sizes=[{"input": number, "axis": axis} for number, axis in signature.sizes.values()],
            requirements=[],
            assertions=[],
            status=None,
            buffers=[],
            constants=[],
            kernels=[],
            setup=[],
            commands=[],
        )
        for port, x in zip(signature.inputs, arguments(function.body), strict=True):
            shape = [n if isinstance(n, int) else None for n in x.type.shape]
            buffer = None if x.type.container == "scalar" else self._buffer(x)
            result.inputs.append(
                {"name": port.name, "dtype": port.dtype, "shape": shape, "buffer": buffer}
            )
        result.commands = self._commands(function.body)
        results = zip(function.attrs["result_types"], yielded(function.body), strict=True)
        for port, (type, x) in zip(signature.outputs, results, strict=True):
            result.outputs.append(self._tensor(type.with_dtype(port.dtype), x))
        for kernel in result.kernels:
            kernel["lines"] = sorted(set(kernel["lines"]))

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
            return ["size", self.sizes[atom]]
        return [atom.operator, self._size(atom.left), self._size(atom.right)]

    def _buffer(self, x: Value) -> int:
        if x not in self.buffers:
            op = producer(x)
            size = byte_size(x.type) if op is None else op.attrs.get("bytes", byte_size(x.type))
            buffer: program.Buffer = {"bytes": self._size(size), "role": "call"}
            if op is not None and op.attrs.get("fixed", True):
                buffer["role"] = "setup" if all(map(_is_in_setup, users(x))) else "constant"
            if op is not None and op.name == "core.constant":
                value = op.attrs["value"]
                buffer["constant"] = len(self.program.constants)
                self.program.constants.append(
                    {
                        "dtype": value.dtype,
                        "count": value.count,
                        "data": value.data,
                        "resource": value.resource,
                    }
                )
            self.buffers[x] = len(self.program.buffers)
            self.program.buffers.append(buffer)
        return self.buffers[x]

    def _tensor(self, type: Type, x: Value) -> program.Tensor:
        shape = [self._size(extent) for extent in type.shape]
        return {"dtype": type.dtype, "shape": shape, "buffer": self._buffer(x)}

    def _commands(self, block: Block) -> list[Command]:
        commands: list[Command] = []
        for op in ops_of(block):
            inner = [self._commands(block) for block in op.blocks]
            match op.name:
                case "core.dispatch":
                    commands.append(self._dispatch(op))
                case "core.copy":
                    source, target = map(self._buffer, op.inputs)
                    size = self._size(op.attrs["bytes"])
                    commands.append(
                        {"op": "copy", "source": source, "target": target, "bytes": size}
                    )
                case "core.repeat":
                    count = self._size(op.attrs["count"])
                    commands.append({"op": "repeat", "count": count, "body": inner[0]})
                case "core.while":
                    flag = self._buffer(yielded(op.body)[0])
                    test, body = inner
                    commands.append({"op": "while", "test": test, "condition": flag, "body": body})
                case "core.if":
                    flag, (then, other) = self._buffer(op.inputs[0]), inner
                    commands.append(
                        {"op": "branch", "condition": flag, "then": then, "otherwise": other}
                    )
                case "core.setup":
                    self.program.setup = inner[0]
                case "core.require":
                    size, message = self._size(op.attrs["size"]), op.attrs["message"]
                    self.program.requirements.append(
                        {"size": size, "message": message, "line": op.position.line}
                    )
        return commands

    def _status(self) -> int:
        if self.program.status is None:
            self.program.status = len(self.program.buffers)
            self.program.buffers.append({"bytes": 4, "role": "call"})
        return self.program.status

    def _dispatch(self, op: Op) -> program.Dispatch:
        if op.kernel not in self.kernels:
            self._add_kernel(op)
        number, grid = self.kernels[op.kernel]
        kernel, written = self.program.kernels[number], op.attrs["written"]
        kernel["lines"] += op.attrs["lines"]
        buffers = [self._buffer(x) for x in op.inputs]
        if len(buffers) < len(kernel["bindings"]):
            buffers.append(self._status())
        return {
            "op": "dispatch",
            "kernel": number,
            "buffers": buffers,
            "grid": [self._size(count) for count in grid],
            "push_constants": [
                {"size": self._size(word)}
                if isinstance(word, int | Expr)
                else {"input": word[0], "word": word[1]}
                for word in op.attrs["words"]
            ],
            "results": list(map(self._tensor, written, op.inputs[len(op.inputs) - len(written) :])),
            "line": op.position.line,
            "lines": op.attrs["lines"],
            "flops": self._size(op.attrs["flops"]),
            "bytes": self._size(op.attrs["bytes"]),
        }

    def _add_kernel(self, dispatch: Op) -> None:
        kernel, words = self.definitions[dispatch.kernel], len(dispatch.words)
        schedule = launch_of(kernel).schedule
        details = ", ".join(f"{key} {value}" for key, value in schedule.items() if key != "kind")
        header = [
            f"{kernel.sym_name}, from source lines {_line_ranges(sorted(dispatch.lines))}",
            f"Schedule: {schedule['kind']} ({details.replace('_', ' ')})",
        ]
        shader = print_shader(kernel, header, words, self.program.assertions)
        self.program.features += [x for x in shader.features if x not in self.program.features]
        self.kernels[dispatch.kernel] = (len(self.program.kernels), shader.grid)
        self.program.kernels.append(
            {
                "name": kernel.sym_name,
                "wgsl": shader.wgsl,
                "bindings": shader.bindings,
                "push_constants": words,
                "schedule": schedule,
                "lines": [],
            }
        )
