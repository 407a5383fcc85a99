"""Programs written by hand, so that the runtimes are tested apart from the compiler."""

from compiler_bridge.program.format import Program

N = ["size", 0]
PUSH_CONSTANTS = "@group(3) @binding(0) var<uniform> push: array<vec4<i32>, 2>;"


def kernel(body, element="i32", push_constants=0, header="", **bindings):
    """One workgroup for each `i`. Each keyword is a binding and its access."""
    declarations = [
        f"@group(0) @binding({k}) var<storage, {access}> {name}: array<{element}>;"
        for k, (name, access) in enumerate(bindings.items())
    ]
    entry = "@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u)"
    lines = [header, *declarations, PUSH_CONSTANTS * bool(push_constants)]
    return {
        "name": "tested",
        "wgsl": "\n".join([*lines, f"{entry} {{ let i = id.x; {body} }}"]),
        "bindings": [{"name": name, "access": access} for name, access in bindings.items()],
        "push_constants": push_constants,
        "schedule": {},
        "lines": [7],
    }


def tensor(buffer, shape, dtype="i32"):
    return {"dtype": dtype, "shape": shape, "buffer": buffer}


def argument(buffer, shape, dtype="i32"):
    return {"name": "x", **tensor(buffer, shape, dtype)}


def dispatch(kernel, buffers, count=1, push_constants=(), results=(), line=7):
    return {
        "op": "dispatch",
        "kernel": kernel,
        "buffers": buffers,
        "grid": [count, 1, 1],
        "push_constants": list(push_constants),
        "results": list(results),
        "line": line,
        "lines": [line],
        "flops": count,
        "bytes": ["*", 8, count],
    }


def repeat(count, *body):
    return {"op": "repeat", "count": count, "body": list(body)}


def program(buffers, **fields):
    """A buffer that is given as its size alone is a `call` buffer."""
    lists = "features inputs outputs sizes requirements assertions constants kernels setup commands"
    defaults = {name: [] for name in lists.split()} | {"function": "main", "status": None}
    buffers = [b if isinstance(b, dict) else {"bytes": b, "role": "call"} for b in buffers]
    return Program(**defaults | fields, buffers=buffers)


def copying(count, source, target, words):
    """Copies device words from an input of one type to a result of another."""
    return program(
        [4 * words] * 2,
        inputs=[argument(0, [count], source)],
        outputs=[tensor(1, [count], target)],
        commands=[{"op": "copy", "source": 0, "target": 1, "bytes": 4 * words}],
    )


def holding(dtype, count, data=None, resource=None):
    """Returns a constant."""
    return program(
        [{"bytes": 8 * count, "role": "constant", "constant": 0}],
        constants=[{"dtype": dtype, "count": count, "data": data, "resource": resource}],
        outputs=[tensor(0, [count], dtype)],
    )


def scaling(most=1000):
    """(x: ?xf32, factor: f32) -> x * factor + len(x), where x has at most `most` elements."""
    body = "y[i] = x[i] * bitcast<f32>(push[1].x) + f32(push[0].x);"
    words = [{"size": N}] * 4 + [{"input": 1, "word": 0}]
    result = tensor(1, [N], "f32")
    return program(
        [["*", 4, N]] * 2,
        inputs=[argument(0, [None], "f32"), argument(None, [], "f32")],
        outputs=[result],
        sizes=[{"input": 0, "axis": 0}],
        requirements=[{"size": ["+", most, ["*", -1, N]], "message": "x is too long", "line": 3}],
        kernels=[kernel(body, "f32", 5, x="read", y="read_write")],
        commands=[dispatch(0, [0, 1], N, words, [result])],
    )


def counting():
    """(x: i32, n: i32) -> x + 100 * n, in place, by two nested counted loops."""
    return program(
        [4],
        inputs=[argument(0, []), argument(None, [])],
        outputs=[tensor(0, [])],
        sizes=[{"input": 1, "axis": None}],
        kernels=[kernel("x[0] += 1;", x="read_write")],
        commands=[repeat(N, repeat(100, dispatch(0, [0], results=[tensor(0, [])])))],
    )


def collatz():
    """The steps that x takes to reach 1. For 0 it never ends."""
    both = {"x": "read_write", "flag": "read_write"}
    bodies = ["flag[0] = i32(x[0] != 1);", "flag[0] = x[0] & 1;", "x[0] = 3 * x[0] + 1;"]
    bodies += ["x[0] /= 2;", "x[0] = 0;", "x[0] += 1;"]
    branch = {"op": "branch", "condition": 1, "then": [dispatch(2, [0, 1])]}
    body = [
        dispatch(1, [0, 1]),
        {**branch, "otherwise": [dispatch(3, [0, 1])]},
        dispatch(5, [2, 1]),
    ]
    loop = {"op": "while", "test": [dispatch(0, [0, 1])], "condition": 1, "body": body}
    return program(
        [4, 4, 4],
        inputs=[argument(0, [])],
        outputs=[tensor(2, [])],
        kernels=[kernel(body, **both) for body in bodies],
        commands=[dispatch(4, [2, 1]), loop],
    )


def asserting():
    """Returns x, and asserts that it is not negative."""
    return program(
        [4, 4],
        inputs=[argument(0, [])],
        outputs=[tensor(0, [])],
        status=1,
        assertions=[{"message": "other", "line": 1}, {"message": "x is negative", "line": 4}],
        kernels=[kernel("if x[0] < 0 { status[0] = 2; }", x="read", status="read_write")],
        commands=[dispatch(0, [0, 1])],
    )


def weighted(data=None):
    """(x: 2xf32) -> (x + 2 * w, 2 * x + 4 * w). Setup doubles the resource w."""
    weights = {"bytes": 8, "role": "setup", "constant": 0}

    def add(a, b, target, line):
        return dispatch(0, [a, b, target], 2, results=[tensor(target, [2], "f32")], line=line)

    return program(
        [weights, {"bytes": 8, "role": "constant"}, 8, 8, 8],
        inputs=[argument(2, [2], "f32")],
        outputs=[tensor(3, [2], "f32"), tensor(4, [2], "f32")],
        constants=[{"dtype": "f32", "count": 2, "data": data, "resource": "w"}],
        kernels=[kernel("c[i] = a[i] + b[i];", "f32", a="read", b="read", c="read_write")],
        setup=[add(0, 0, 1, line=1)],
        commands=[add(1, 2, 3, line=2), add(3, 3, 4, line=3)],
    )
