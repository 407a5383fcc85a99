"""Changes that mostly keep a program readable, so that they reach past the parser."""

import re

_NUMBERS = ["0", "1", "-1", "2", "3", "7", "64", "65536", "2147483648", "-9223372036854775808"]
_DTYPES = ["i1", "i8", "ui16", "i32", "ui64", "i64", "index", "f16", "bf16", "f64", "complex<f32>"]
_ATTRIBUTES = ["[]", "[[]]", "1.5", '"x"', "true", "f32", "{}", "dense<0> : tensor<2xi64>", "-1"]
_TENSOR = r"tensor<[\w?]*>"
_CLASSES = [
    r"%\w+",
    r"\b[a-z_]+\.[a-z_]\w+",
    _TENSOR,
    r"\[[^\[\]\n]*\]",
    r"\b[A-Z_]{2,}\b",
    r".+\n",
]


def _replace_one(random, source, pattern, choices):
    matches = list(re.finditer(pattern, source))
    if not matches:
        return source
    match = random.choice(matches)
    return source[: match.start()] + random.choice(choices) + source[match.end() :]


def _swap(random, source):
    pattern = random.choice(_CLASSES)
    return _replace_one(random, source, pattern, re.findall(pattern, source))


def _number(random, source):
    return _replace_one(random, source, r"(?<![\w%#.])-?\d+(?![\w.])", _NUMBERS)


def _attribute(random, source):
    value = r"(?<=\w = )(\[[^\[\]]*\]|array<[^>]*>|\d+( : \w+)?|#[\w.]+<[^>]*>)"
    return _replace_one(random, source, value, _ATTRIBUTES)


def _deletion(random, source):
    return _replace_one(random, source, random.choice([r", -?\d+", r"\w+ = \S+, ", r".+\n"]), [""])


def _dtype_everywhere(random, source):
    old = random.choice(re.findall(r"[fi]\d\d?\b", source) or ["f32"])
    return re.sub(rf"u?{old}\b", random.choice(_DTYPES), source)


def _shape_everywhere(random, source):
    old = random.choice(re.findall(_TENSOR, source) or ["tensor<f32>"])
    new = _replace_one(random, old, r"\d+x|(?<=<)", ["", "0x", "1x", "?x", "5x", "2x3x", "4099x"])
    return source.replace(old, new)


def _extent_everywhere(random, source):
    old = random.choice(re.findall(r"(?<=[<x])(\d+)x", source) or ["1"])
    return re.sub(rf"(?<=[<x]){old}x", random.choice(["0x", "1x", "?x", "33x", "1030x"]), source)


_MUTATIONS = [
    *(_swap, _number, _attribute, _deletion),
    *(_dtype_everywhere, _shape_everywhere, _extent_everywhere),
]


def mutated(random, source):
    for _ in range(random.choice([1, 1, 2, 3])):
        source = random.choice(_MUTATIONS)(random, source)
    return source
