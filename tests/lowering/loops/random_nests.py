"""Random loop nests over views that alias, each with a plain evaluation of it in order.

A piece of a program is its text and a function of `values`, a dictionary from SSA names to what
they hold. A memref is a NumPy view, so aliasing is NumPy's. Elements are i32, so results are exact.
"""

import itertools
import random
from typing import NamedTuple

import numpy as np

SHAPES = {"%a": (6, 8), "%b": (8, 6), "%c": (48,)}


class View(NamedTuple):
    name: str
    shape: tuple
    type: str
    is_dense: bool = False


class Scope(NamedTuple):
    """What a block may use. A counter has its least and its greatest value."""

    counters: dict
    numbers: list
    views: list
    depth: int = 0


def memref_type(shape, layout=""):
    return f"memref<{''.join(f'{n}x' for n in shape)}i32{layout}>"


def wrapped(number):
    return (int(number) + 2**31) % 2**32 - 2**31


def in_order(steps):
    def run(values):
        for step in steps:
            step(values)

    return run


class Nest:
    def __init__(self, seed):
        self.random, self.lines, self.steps = random.Random(seed), [], []
        self.names = (f"%v{k}" for k in itertools.count())
        self.is_open = self.random.random() < 0.25
        """Whether sizes are `?`, so that the compiler must work with symbols."""
        self.prints = self.random.random() < 0.15
        self.is_regular = seed % 3 > 0
        """Whether it is like the nests that people write, of which more is parallel."""
        arguments = [
            View(name, shape, memref_type("?" * len(shape) if self.is_open else shape), True)
            for name, shape in SHAPES.items()
        ]
        self.sizes = {}
        for view, axis in ((arguments[0], 0), (arguments[0], 1)):
            size = f"memref.dim {view.name}, {self.constant(axis, 'index')} : {view.type}"
            self.sizes[view.shape[axis]] = self.define(size, lambda _, n=view.shape[axis]: n)
        views = [*arguments, *(self.view(self.random.choice(arguments)) for _ in range(3))]
        scope = Scope(
            {},
            [self.constant(3)],
            self.random.sample(views, self.random.randint(1 + self.is_regular, 5)),
        )
        for _ in range(self.random.randint(1, 2)):
            self.loop(scope)
        for view in arguments:
            # So that each argument is returned, whatever the loops do.
            self.lines.append(f"memref.copy {view.name}, {view.name} : {view.type} to {view.type}")
        taken = ", ".join(f"{view.name}: {view.type}" for view in arguments)
        body = "\n".join(self.lines)
        self.result = scope.numbers[-1]
        head = f"func.func @main({taken}, %n: index) -> i32"
        self.source = f"{head} {{\n{body}\nreturn {self.result} : i32\n}}"

    def inputs(self):
        numbers = np.random.default_rng(0)
        return [*(numbers.integers(-9, 10, s, np.int32) for s in SHAPES.values()), np.int64(5)]

    def evaluate(self):
        """The results, and the text that is printed."""
        values = dict(zip([*SHAPES, "%n"], self.inputs(), strict=True), printed=[])
        in_order(self.steps)(values)
        results = [np.int32(values[self.result]), *(values[name] for name in SHAPES)]
        return results, "".join(values["printed"])

    def do(self, text, step):
        self.lines.append(text)
        self.steps.append(step)

    def define(self, text, compute):
        name = next(self.names)
        self.do(f"{name} = {text}", lambda values: values.update({name: compute(values)}))
        return name

    def constant(self, number, dtype="i32"):
        return self.define(f"arith.constant {number} : {dtype}", lambda _: number)

    def view(self, whole):
        kind, name = self.random.choice(["strided", "window", "transposed"]), whole.name
        if kind == "transposed" and len(whole.shape) == 2:
            shape = whole.shape[::-1]
            layout = f", strided<[1, {'?' if self.is_open else shape[0]}]>"
            type = memref_type("??" if self.is_open else shape, layout)
            text = f"memref.transpose {name} (i, j) -> (j, i) : {whole.type} to {type}"
            return View(self.define(text, lambda v: v[name].T), shape, type)
        if kind == "strided":
            shape = (self.random.randint(3, 6), self.random.randint(3, 6))
            strides = self.random.choice([(shape[1], 1), (1, shape[0]), (1, 1), (6, 1), (2, 1)])
            offset = self.random.randint(0, 12)
            type = memref_type(shape, f", strided<{list(strides)}, offset: {offset}>")
            layout = f"offset: [{offset}], sizes: {list(shape)}, strides: {list(strides)}"
            text = f"memref.reinterpret_cast {name} to {layout}"

            def strided(values):
                flat = values[name].reshape(-1)[offset:]
                return np.lib.stride_tricks.as_strided(flat, shape, [4 * s for s in strides])

            return View(self.define(f"{text} : {whole.type} to {type}", strided), shape, type)
        steps = [self.random.choice([1, 1, 2]) for _ in whole.shape]
        starts = [self.random.randint(0, 1) for _ in whole.shape]
        slices = tuple(map(slice, starts, [None] * len(steps), steps))
        shape = np.empty(whole.shape)[slices].shape
        type = memref_type(shape, f", strided<[{', '.join('?' * len(shape))}], offset: ?>")
        text = f"memref.subview {name}{starts} {list(shape)} {steps} : {whole.type} to {type}"
        return View(self.define(text, lambda v: v[name][slices]), shape, type)

    def subscript(self, scope, extent, usual=None):
        """An index below the extent: affine where that fits, and else wrapped, or from data."""
        if self.random.random() < 0.06 and not self.is_regular:
            number, size = self.random.choice(scope.numbers), self.constant(extent)
            rest = self.define(
                f"arith.remui {number}, {size} : i32", lambda v: v[number] % 2**32 % extent
            )
            return self.define(f"arith.index_cast {rest} : i32 to index", lambda v: v[rest])
        count = min(self.random.choice([0, 1, 1, 1, 1, 1, 2]), len(scope.counters))
        used = self.random.sample(list(scope.counters), count)
        if self.is_regular and usual and self.random.random() < 0.8:
            count, used = 1, [usual]
        weights = [self.random.choice([1, 1, 1, 1, 1, -1, 2]) for _ in used]
        ends = [[w * end for end in scope.counters[x]] for x, w in zip(used, weights, strict=True)]
        low, high = sum(map(min, ends)), sum(map(max, ends))
        shift = (
            self.random.choice([0, 0, self.random.randint(0, max(extent - 1 - high + low, 0))])
            - low
        )
        formula = " + ".join([*(f"d{k} * {w}" for k, w in enumerate(weights)), str(shift)])
        formula = formula if high - low < extent else f"({formula}) mod {extent}"
        mapping = f"affine_map<({', '.join(f'd{k}' for k in range(count))}) -> ({formula})>"
        return self.define(
            f"affine.apply {mapping}({', '.join(used)})",
            lambda v: (sum(w * v[x] for x, w in zip(used, weights, strict=True)) + shift) % extent,
        )

    def place(self, scope, lanes=1):
        views = [
            view
            for view in scope.views
            if lanes == 1 or (view.is_dense and view.shape[-1] >= lanes)
        ]
        if not views:
            return None
        view = self.random.choice(views)
        extents = [*view.shape[:-1], view.shape[-1] - lanes + 1]
        usual = [*scope.counters, None, None]
        if len(scope.counters) > 2 and self.random.random() < 0.5:
            del usual[self.random.randint(0, 1)]
        indices = [self.subscript(scope, *pair) for pair in zip(extents, usual, strict=False)]

        def key(values):
            *rows, last = (values[x] for x in indices)
            return (*rows, last if lanes == 1 else slice(last, last + lanes))

        return view, f"{view.name}[{', '.join(indices)}]", key

    def load(self, scope, place=None):
        view, text, key = place or self.place(scope)
        name = self.define(f"memref.load {text} : {view.type}", lambda v: int(v[view.name][key(v)]))
        scope.numbers.append(name)
        return name

    def number(self, scope, first=None):
        x = first or self.load(scope)
        y = self.load(scope) if self.random.random() < 0.5 else self.random.choice(scope.numbers)
        name, compute = self.random.choice(
            [("addi", int.__add__)] * 3
            + [("subi", int.__sub__), ("muli", int.__mul__), ("maxsi", max)]
        )
        return self.define(f"arith.{name} {x}, {y} : i32", lambda v: wrapped(compute(v[x], v[y])))

    def store(self, scope, place=None):
        view, text, key = place = place or self.place(scope)
        x = self.number(scope, self.load(scope, place) if self.random.random() < 0.5 else None)
        self.do(
            f"memref.store {x}, {text} : {view.type}",
            lambda v: v[view.name].__setitem__(key(v), v[x]),
        )

    def vectors(self, scope):
        """A vector is loaded, memory changes, and then the vector is used."""
        if (source := self.place(scope, 2)) is None:
            return
        (view, text, key), (target, place, where) = source, self.place(scope, 2)
        x = self.define(
            f"vector.load {text} : {view.type}, vector<2xi32>",
            lambda v: v[view.name][key(v)].copy(),
        )
        if self.random.random() < 0.5:
            self.store(scope)
        y = self.define(f"arith.addi {x}, {x} : vector<2xi32>", lambda v: v[x] + v[x])
        self.do(
            f"vector.store {y}, {place} : {target.type}, vector<2xi32>",
            lambda v: v[target.name].__setitem__(where(v), v[y]),
        )

    def scratch(self, scope):
        type, first = memref_type((2,)), self.random.choice(scope.numbers)
        name = self.define(f"memref.alloca() : {type}", lambda _: np.zeros(2, np.int32))
        self.do(
            f"linalg.fill ins({first} : i32) outs({name} : {type})",
            lambda v: v[name].fill(v[first]),
        )
        scope.views.extend([View(name, (2,), type, True)] * 2)

    def show(self, scope):
        x = self.load(scope)
        self.do(f"vector.print {x} : i32", lambda v: v["printed"].append(f"{v[x]}\n"))

    def region(self, scope, counters, numbers=()):
        """A block's function and its scope. Its lines follow those so far."""
        inner = Scope(
            scope.counters | counters, [*scope.numbers, *numbers], [*scope.views], scope.depth + 1
        )
        outer, self.steps = self.steps, []
        kinds = [self.store] * 6 + [self.vectors, self.scratch, *[self.show] * self.prints]
        if inner.depth < 4:
            kinds += [self.loop] * (16 // inner.depth**2) + [self.branch] * 2 + [self.countdown]
        if self.is_regular and inner.depth < 3:
            kinds = (
                [self.loop] * (12 // inner.depth) + [self.store] * 2 + [self.branch, self.scratch]
            )
        for _ in range(self.random.choice([1, 1, 1, 2] if self.is_regular else [1, 1, 2, 3])):
            self.random.choice(kinds)(inner)
        result = self.number(inner, self.random.choice(numbers)) if numbers else None
        steps, self.steps = self.steps, outer
        return in_order(steps), result

    def branch(self, scope):
        if scope.counters and self.random.random() < 0.6:
            x, y, dtype = self.subscript(scope, 6), self.subscript(scope, 6), "index"
        else:
            x, y, dtype = self.load(scope), self.constant(0), "i32"
        predicate, test = self.random.choice(
            [("slt", int.__lt__), ("eq", int.__eq__), ("sge", int.__ge__)]
        )
        holds = self.define(
            f"arith.cmpi {predicate}, {x}, {y} : {dtype}", lambda v: test(int(v[x]), int(v[y]))
        )
        self.lines.append(f"scf.if {holds} {{")
        then, _ = self.region(scope, {})
        self.lines.append("} else {")
        otherwise = self.region(scope, {})[0] if self.random.random() < 0.4 else in_order([])
        self.do("}", lambda values: (then if values[holds] else otherwise)(values))

    def countdown(self, scope):
        """A while loop, whose steps data decides."""
        x, three, one, zero = self.load(scope), *map(self.constant, (3, 1, 0))
        first = self.define(f"arith.andi {x}, {three} : i32", lambda v: v[x] & 3)
        left, more, following = (next(self.names) for _ in range(3))
        self.lines += [
            f"scf.while ({left} = {first}) : (i32) -> i32 {{",
            f"{more} = arith.cmpi sgt, {left}, {zero} : i32",
            f"scf.condition({more}) {left} : i32\n}} do {{\n^bb0({left}: i32):",
        ]
        body, _ = self.region(scope, {})

        def run(values):
            for _ in range(values[first]):
                body(values)

        self.do(
            f"{following} = arith.subi {left}, {one} : i32\nscf.yield {following} : i32\n}}", run
        )

    def bounds(self, scope):
        """The start, the stop and the step, and the range of the counter."""
        kinds = ["plain"] * 5 + [
            "size",
            "argument",
            "data",
            *["triangle", "tile"] * bool(scope.counters),
        ]
        kind, first = self.random.choice(kinds), self.random.choice([0, 0, 0, 1])
        start, step = self.constant(first, "index"), self.random.choice([1, 1, 1, 2])
        last = self.random.choice([2, 3, 3, 5, 6] if self.is_regular else [2, 3, 5, 6, 8])
        stop = self.constant(last, "index")
        if kind == "size":
            last, stop = self.random.choice(list(self.sizes.items()))
        elif kind == "argument":
            last, stop = 5, "%n"
        elif kind == "data":
            last, stop = 5, self.subscript(scope._replace(counters={}), 6)
        elif kind == "triangle":
            stop = self.random.choice(list(scope.counters))
            last = scope.counters[stop][1]
        elif kind == "tile":
            start, step = list(scope.counters)[-1], 1
            first, last = scope.counters[start][0], scope.counters[start][1] + 1
            text = f"affine.min affine_map<(d0) -> (d0 + 2, {last})>({start})"
            stop = self.define(text, lambda v: min(v[start] + 2, last))
        return start, stop, self.constant(step, "index"), (first, max(last - 1, first))

    def loop(self, scope):
        start, stop, step, reach = self.bounds(scope)
        counter, carried, result = (next(self.names) for _ in range(3))
        first = self.random.choice(scope.numbers) if self.random.random() < 0.15 else None
        header = f"scf.for {counter} = {start} to {stop} step {step}"
        self.lines.append(
            f"{result} = {header} iter_args({carried} = {first}) -> i32 {{"
            if first
            else f"{header} {{"
        )
        body, following = self.region(scope, {counter: reach}, [carried] if first else [])

        def run(values):
            values[carried] = values.get(first)
            for k in range(values[start], values[stop], values[step]):
                values[counter] = k
                body(values)
                values[carried] = values.get(following)
            values[result] = values[carried]

        self.do(f"scf.yield {following} : i32\n}}" if first else "}", run)
        if first:
            scope.numbers.append(result)
