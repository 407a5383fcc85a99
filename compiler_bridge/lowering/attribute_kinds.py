"""What kind of value each attribute holds, so that a rule can use it without looking first.

MLIR's generic syntax lets any attribute hold anything. StableHLO's rules check their integers
and lists as they read them.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from compiler_bridge.diagnostics import Refusal
from compiler_bridge.ir.dense import Dense
from compiler_bridge.ir.types import is_integer


class _Kind(NamedTuple):
    description: str
    holds: Callable[[Any], bool]


def _instance(description: str, *types: type) -> _Kind:
    return _Kind(description, lambda value: isinstance(value, types))


def _list_of(description: str, element: _Kind) -> _Kind:
    return _Kind(
        f"a list of {description}",
        lambda value: isinstance(value, list | tuple) and all(map(element.holds, value)),
    )


def _are_integers(value: Any) -> bool:
    if isinstance(value, Dense):
        return is_integer(value.dtype) and value.data is not None and value.count <= _LONGEST_LIST
    return _ARRAY.holds(value)


_LONGEST_LIST = 2**16
_INTEGER = _instance("an integer", int)
_NUMBER = _instance("a number", int, float)
_WORD = _instance("a name", str)
_FIELDS = _instance("a set of named fields", dict)
_MAP = _Kind("an affine map", lambda value: hasattr(value, "num_dims"))
_ARRAY = _list_of("integers", _INTEGER)
_INTEGERS = _Kind("a list of integers", _are_integers)
_MAPS = _list_of("affine maps", _MAP)
_WORDS = _list_of("names", _WORD)
_SEGMENTS = _Kind("a list of counts", lambda x: _ARRAY.holds(x) and min(x, default=-1) >= 0)
_PACKING = "inner_dims_pos outer_dims_perm static_inner_tiles"

_NAMES: dict[str, dict[_Kind, str]] = {
    "affine": {
        _INTEGER: "step",
        _ARRAY: "static_basis steps",
        _INTEGERS: "lowerBoundsGroups upperBoundsGroups",
        _MAP: "map lowerBoundMap upperBoundMap lowerBoundsMap upperBoundsMap "
        "src_map dst_map tag_map",
    },
    "bufferization": {},
    "core": {_INTEGER: "exponent_bits mantissa_bits"},
    "gpu": {
        _INTEGER: "offset width cluster_size cluster_stride workgroup_attributions",
        _WORD: "kernel dimension op mode broadcast_type",
    },
    "linalg": {
        _INTEGER: "dim dimension",
        _WORD: "cast fun kind",
        _WORDS: "iterator_types",
        _ARRAY: _PACKING,
        _INTEGERS: "permutation dimensions strides dilations",
        _MAPS: "indexing_maps",
    },
    "memref": {
        _ARRAY: "static_offsets static_sizes static_strides static_output_shape",
        _list_of("lists of integers", _ARRAY): "reassociation",
    },
    "ml_program": {_WORD: "global"},
    "scf": {_ARRAY: "staticLowerBound staticUpperBound staticStep", _INTEGERS: "cases"},
    "stablehlo": {
        _WORDS: "called_computations",
        _FIELDS: "dimension_numbers dot_dimension_numbers scatter_dimension_numbers "
        "composite_attributes mhlo.attributes mhlo.backend_config",
    },
    "tensor": {
        _INTEGER: "dim",
        _ARRAY: "static_offsets static_sizes static_strides static_low static_high "
        f"static_output_shape gather_dims scatter_dims {_PACKING}",
        _list_of("lists of integers", _ARRAY): "reassociation",
    },
    "tm_tensor": {_INTEGER: "dimension", _NUMBER: "scale", _ARRAY: "dimension_map"},
    "tosa": {
        _INTEGER: "axis input_zp output_zp",
        _NUMBER: "min_val max_val min_int max_int min_fp max_fp",
        _FIELDS: "quantization_info",
        _ARRAY: "multiplier",
        _Kind("an integer or a list", lambda x: _INTEGER.holds(x) or _ARRAY.holds(x)): "shift",
    },
    "util": {_WORD: "global"},
    "vector": {
        _WORD: "kind",
        _MAP: "permutation_map",
        _MAPS: "indexing_maps",
        _WORDS: "iterator_types",
        _ARRAY: "static_position",
        _INTEGERS: "offsets sizes mask permutation reduction_dims mask_dim_sizes",
    },
}
_KINDS = {
    dialect: {"operandSegmentSizes": _SEGMENTS}
    | {name: kind for kind, names in kinds.items() for name in names.split()}
    for dialect, kinds in _NAMES.items()
}


def check_kinds(dialect: str, attrs: Mapping[str, Any]) -> None:
    kinds = _KINDS.get(dialect, {})
    for name, value in attrs.items():
        if name in kinds and not kinds[name].holds(value):
            raise Refusal(f"the attribute `{name}` must be {kinds[name].description}")
