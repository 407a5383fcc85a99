import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from compiler_bridge.lowering.dialects.linalg import RULES
from tests.lowering.snippets import check, complaint, function, whole

SIZES = dict(zip("bmnkxyzcfgdhwDHW", [2, 3, 5, 4, 2, 3, 2, 3, 4, 2, 2, 3, 2, 2, 3, 4], strict=True))
STRIDES, DILATIONS = {"d": 1, "h": 2, "w": 3}, {"d": 2, "h": 1, "w": 2}


def named(name, attributes="", zero_points=False):
    ins = "%a, %b, %d, %e : !a, !b, i32, i32" if zero_points else "%a, %b : !a, !b"
    return f"%r0 = linalg.{name} {attributes} ins({ins}) outs(%c : !c) -> !c"


def check_product(run, name, formula, a, b, attributes="", windows=lambda image: image):
    """Quantised ops take i8 and zero points; the others f32."""
    quantized = name.endswith("_q") or name.startswith("quantized")
    zero_points = [np.int32(3), np.int32(-2)] if quantized else []
    x, y = (a - 3, b + 2) if quantized else (a, b)
    product = np.asarray(np.einsum(formula, windows(x), y))
    start = whole(*product.shape)
    if quantized:
        a, b, start = a.astype(np.int8), b.astype(np.int8), start.astype(np.int32)
    expected = np.asarray(start + product, start.dtype)
    check(run, named(name, attributes, quantized), [a, b, start, *zero_points], [expected])


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("dot", "k,k"),
        ("matvec", "mk,k"),
        ("vecmat", "k,kn"),
        ("matmul", "mk,kn"),
        ("matmul_transpose_a", "km,kn"),
        ("matmul_transpose_b", "mk,nk"),
        ("quantized_matmul", "mk,kn"),
        ("mmt4d", "mkxz,nkyz"),
        ("batch_matvec", "bmk,bk->bm"),
        ("batch_vecmat", "bk,bkn->bn"),
        ("batch_matmul", "bmk,bkn->bmn"),
        ("batch_matmul_transpose_a", "bkm,bkn->bmn"),
        ("batch_matmul_transpose_b", "bmk,bnk->bmn"),
        ("quantized_batch_matmul", "bmk,bkn->bmn"),
        ("batch_reduce_matmul", "bmk,bkn"),
        ("batch_mmt4d", "bmkxz,bnkyz->bmnxy"),
    ],
)
def test_products(run, name, formula):
    a, b = (whole(*map(SIZES.get, word)) for word in formula.split("->")[0].split(","))
    check_product(run, name, formula, a, b)


@pytest.mark.parametrize("name", ["matmul", "contract"])
def test_indexing_maps_transpose_and_broadcast(run, name):
    maps = ", ".join(f"affine_map<(m, n, k) -> ({m})>" for m in ("k, m", "n, k", "m, n"))
    check_product(run, name, "km,nk", whole(4, 3), whole(5, 4), f"indexing_maps = [{maps}]")


@pytest.mark.parametrize(
    ("attributes", "view"), [("", np.int8), ("{cast = #linalg.type_fn<cast_unsigned>}", np.uint8)]
)
@pytest.mark.parametrize("dtype", [np.int64, np.float32])
def test_inputs_are_cast_to_the_outputs_type(run, attributes, view, dtype):
    a, b, c = whole(3, 4, dtype=np.int8), whole(4, 2, dtype=np.int8), whole(3, 2, dtype=dtype)
    expected = c + a.view(view).astype(dtype) @ b.view(view).astype(dtype)
    check(run, named("matmul", attributes), [a, b, c], [expected])


@pytest.mark.parametrize("dtype", [np.bool_, np.complex64])
def test_products_of_truths_and_of_complex_numbers(run, dtype):
    a, b, c = (
        (x > 1 if dtype == np.bool_ else x + 1j * x[::-1]).astype(dtype)
        for x in (whole(3, 4), whole(4, 5), whole(3, 5))
    )
    check(run, named("matmul"), [a, b, c], [c + a @ b])


class Window:
    """An image in a layout such as "nhwc", and the windows over it."""

    def __init__(self, layout, has_steps=True):
        self.spatial = "".join(letter for letter in layout if letter in "dhw")
        self.axes = [layout.index(letter) for letter in self.spatial]
        self.places = "".join(x.upper() if x in "dhw" else x for x in layout)
        self.strides, self.dilations = (
            [steps[x] if has_steps else 1 for x in self.spatial] for steps in (STRIDES, DILATIONS)
        )
        self.spans = [
            (SIZES[x] - 1) * step + 1 for x, step in zip(self.spatial, self.dilations, strict=True)
        ]
        shape = [SIZES[letter] for letter in self.places]
        for axis, stride, span in zip(self.axes, self.strides, self.spans, strict=True):
            shape[axis] = (shape[axis] - 1) * stride + span
        self.image = whole(*shape)
        type = f"tensor<{len(self.axes)}xi64>"
        steps = f"strides = dense<{self.strides}> : {type}, "
        steps += f"dilations = dense<{self.dilations}> : {type}"
        self.attributes = f"{{{steps}}}" if has_steps else ""

    def __call__(self, image):
        steps = [1] * image.ndim + self.dilations
        for axis, stride in zip(self.axes, self.strides, strict=True):
            steps[axis] = stride
        every = sliding_window_view(image, self.spans, self.axes)
        return every[tuple(slice(None, None, step) for step in steps)]


def names_with(word):
    return [name.removeprefix("linalg.") for name in RULES if word in name]


@pytest.mark.parametrize("name", names_with("conv_"))
def test_convolutions_have_the_layouts_in_their_names(run, name):
    words = name.removeprefix("depthwise_").removesuffix("_q").split("_")
    layout, kernel = words[2:] or ["dhw"[-int(words[1][0]) :]] * 2
    window = Window(layout, has_steps=len(words) > 2)
    output = window.places.replace("c", "f") if "f" in kernel else window.places
    formula = f"{window.places}{window.spatial},{kernel}->{output}{'m' * ('m' in kernel)}"
    weights = whole(*map(SIZES.get, kernel))
    check_product(run, name, formula, window.image, weights, window.attributes, window)


@pytest.mark.parametrize("name", names_with("pooling_"))
def test_poolings_take_only_the_shape_of_their_window(run, name):
    _, layout, kind, *unsigned = name.split("_")
    window = Window(layout)
    dtype, view = (np.int32, np.uint32) if unsigned else (np.float32, np.float32)
    image, combine = (
        window.image.astype(dtype),
        {"sum": np.add, "max": np.maximum, "min": np.minimum}[kind],
    )
    pooled = combine.reduce(window(image.view(view)), tuple(range(-len(window.axes), 0)))
    start = whole(*pooled.shape, dtype=dtype)
    ignored = np.full([SIZES[letter] for letter in window.spatial], np.nan, np.float32)
    expected = combine(pooled, start.view(view)).view(dtype)
    check(run, named(name, window.attributes), [image, ignored, start], [expected])


def test_a_matmul_is_a_sum_in_any_order(filecheck):
    checks = "// CHECK: core.reduce\n// CHECK: arith.mulf\n// CHECK: arith.addf\n"
    inputs = [whole(2, 3), whole(3, 4), whole(2, 4)]
    filecheck(function(checks + named("matmul"), inputs, inputs[2:]), ["lower-to-core"])


def test_an_image_too_small_for_its_output_is_refused(refusal):
    body = named("conv_1d").replace("%r0", "%r")
    for alias in ("!a", "!b", "!c"):
        body = body.replace(alias, "tensor<3xf32>")
    signature = ", ".join(f"%{name}: tensor<3xf32>" for name in "abc")
    assert "index beyond dimension 0 of operand 0" in complaint(refusal, signature, body)
