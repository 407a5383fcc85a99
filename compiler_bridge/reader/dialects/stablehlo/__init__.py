"""StableHLO. An op that is not listed has only the generic syntax."""

from __future__ import annotations

from compiler_bridge.reader.dialects.stablehlo import dimensions, regions, simple
from compiler_bridge.reader.parser import Syntax
from compiler_bridge.reader.syntax import family, functional, terminator

_ELEMENTWISE = """
    abs add and atan2 cbrt ceil clamp convert cosine count_leading_zeros divide exp2 exponential
    exponential_minus_one floor fma imag log log2 log_plus_one logistic maximum minimum multiply
    negate not or popcnt power real remainder round_nearest_afz round_nearest_even rsqrt shift_left
    shift_right_arithmetic shift_right_logical sign sine sqrt subtract tan tanh uniform_dequantize
    uniform_quantize xor
"""
_TOKENS_AND_IDS = "after_all create_token partition_id replica_id"
_FUNCTIONAL = """
    bitcast_convert dynamic_pad dynamic_reshape dynamic_update_slice is_finite real_dynamic_slice
    reshape
"""
# For each op, the attribute that each `word = value` after its operands sets.
_KEYWORDS = {
    "broadcast": {"sizes": "broadcast_sizes"},
    "broadcast_in_dim": {"dims": "broadcast_dimensions"},
    "cholesky": {"lower": "lower"},
    "concatenate": {"dim": "dimension"},
    "dot": {"precision": "precision_config"},
    "dynamic_broadcast_in_dim": {"dims": "broadcast_dimensions"},
    "dynamic_iota": {"dim": "iota_dimension"},
    "dynamic_slice": {"sizes": "slice_sizes"},
    "einsum": {"config": "einsum_config"},
    "fft": {"type": "fft_type", "length": "fft_length"},
    "get_dimension_size": {"dim": "dimension"},
    "iota": {"dim": "iota_dimension"},
    "pad": {"low": "edge_padding_low", "high": "edge_padding_high", "interior": "interior_padding"},
    "reverse": {"dims": "dimensions"},
    "rng": {"distribution": "rng_distribution"},
    "rng_bit_generator": {"algorithm": "rng_algorithm"},
    "set_dimension_size": {"dim": "dimension"},
    "transpose": {"dims": "permutation"},
    "unary_einsum": {"config": "einsum_config"},
}
_OTHERS: dict[str, Syntax] = {
    "compare": simple.compare,
    "complex": simple.complex_number,
    "composite": regions.composite,
    "constant": simple.constant,
    "convolution": dimensions.convolution,
    "custom_call": simple.custom_call,
    "dot_general": dimensions.dot_general,
    "get_tuple_element": simple.get_tuple_element,
    "optimization_barrier": simple.optimization_barrier,
    "reduce": regions.reduce,
    "reduce_precision": simple.reduce_precision,
    "return": terminator,
    "select": simple.select,
    "slice": dimensions.slice_ranges,
    "tuple": simple.tuple_of,
    "while": regions.while_loop,
}
SYNTAX: dict[str, Syntax] = {
    **family("stablehlo", _ELEMENTWISE + _TOKENS_AND_IDS, simple.with_keywords({})),
    **family("stablehlo", _FUNCTIONAL, functional),
    **{f"stablehlo.{name}": simple.with_keywords(words) for name, words in _KEYWORDS.items()},
    **{f"stablehlo.{name}": syntax for name, syntax in _OTHERS.items()},
}
ATTRIBUTES = {
    "stablehlo.conv": dimensions.convolution_attribute,
    "stablehlo.dot": dimensions.struct(dimensions.DOT_FIELDS),
    "stablehlo.gather": dimensions.struct(
        "offset_dims collapsed_slice_dims operand_batching_dims start_indices_batching_dims "
        "start_index_map index_vector_dim"
    ),
    "stablehlo.scatter": dimensions.struct(
        "update_window_dims inserted_window_dims input_batching_dims "
        "scatter_indices_batching_dims scatter_dims_to_operand_dims index_vector_dim"
    ),
}
