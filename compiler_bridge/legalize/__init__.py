"""The passes that remove what WGSL lacks. Each may leave work for those after it."""

from compiler_bridge.compilation import Pass
from compiler_bridge.legalize.emulate_types import EmulateTypes
from compiler_bridge.legalize.expand_extended_arithmetic import ExpandExtendedArithmetic
from compiler_bridge.legalize.expand_non_finite import ExpandNonFinite
from compiler_bridge.legalize.keep_float_order import KeepFloatOrder
from compiler_bridge.legalize.lower_constant_lookups import LowerConstantLookups
from compiler_bridge.legalize.polyfill_builtins import PolyfillBuiltins
from compiler_bridge.legalize.replace_push_constants import ReplacePushConstants

LEGALIZE: list[Pass] = [
    ReplacePushConstants(),
    LowerConstantLookups(),
    ExpandExtendedArithmetic(),
    KeepFloatOrder(),
    # From here on every number is an i32 or an f32, or a pair of them.
    EmulateTypes(),
    PolyfillBuiltins(),
    ExpandNonFinite(),
]
