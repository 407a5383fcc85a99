import numpy as np
import pytest

from compiler_bridge import CompileError
from compiler_bridge.compilation import Compilation
from compiler_bridge.pipeline import run_passes

PASS = ["replace-push-constants"]


def test_loads_share_one_buffer_of_vectors(filecheck):
    source = """
    // CHECK:      %[[BUFFER:.*]] = "hal.interface.binding.subspan"() {set = 3, binding = 0,
    // CHECK-SAME:   "uniform_buffer"} : () -> tensor<3xvector<4xi32>>
    // CHECK-NEXT: %[[ONE:.*]] = arith.constant 1 : index
    // CHECK-NEXT: %[[SECOND:.*]] = tensor.extract %[[BUFFER]][%[[ONE]]]
    // CHECK-NEXT: %[[WORD5:.*]] = vector.extract %[[SECOND]][1]
    // CHECK-NEXT: %size = arith.index_castui %[[WORD5]] : i32 to index
    // CHECK-NEXT: %word = vector.extract %[[SECOND]][0] : i32
    // CHECK-NEXT: %[[WORD7:.*]] = vector.extract %[[SECOND]][3]
    // CHECK-NEXT: %short = arith.trunci %[[WORD7]] : i32 to i16
    // CHECK-NEXT: %[[TWO:.*]] = arith.constant 2 : index
    // CHECK-NEXT: %[[THIRD:.*]] = tensor.extract %[[BUFFER]][%[[TWO]]]
    // CHECK-NEXT: %[[WORD8:.*]] = vector.extract %[[THIRD]][0]
    // CHECK-NEXT: %float = arith.bitcast %[[WORD8]] : i32 to f32
    // CHECK-NEXT: return %size, %word, %short, %float
    func.func @main() -> (index, i32, i16, f32) {
      %size = hal.interface.constant.load[5] alignment(16) : index
      %word = hal.interface.constant.load[4] : i32
      %short = hal.interface.constant.load[7] : i16
      %float = hal.interface.constant.load[8] : f32
      return %size, %word, %short, %float : index, i32, i16, f32
    }"""
    filecheck(source, PASS)


def test_each_function_has_a_buffer_of_its_own_or_none(filecheck):
    source = """
    // CHECK-LABEL: @none
    // CHECK-NEXT:    return %x
    func.func @none(%x: i32) -> i32 {
      return %x : i32
    }
    // CHECK-LABEL: @short
    // CHECK-NEXT:    tensor<1xvector<4xi32>>
    func.func @short() -> i32 {
      %0 = hal.interface.constant.load[3] : i32
      return %0 : i32
    }
    // CHECK-LABEL: @long
    // CHECK-NEXT:    tensor<2xvector<4xi32>>
    func.func @long() -> i64 {
      %0 = hal.interface.constant.load[3] : i64
      return %0 : i64
    }"""
    filecheck(source, PASS)


def test_a_push_constant_is_a_scalar():
    source = """func.func @main() -> tensor<2xi32> {
      %0 = hal.interface.constant.load[0] : tensor<2xi32>
      return %0 : tensor<2xi32>
    }"""
    with pytest.raises(CompileError, match=r"2:.*a push constant is a scalar number"):
        run_passes(source, PASS, Compilation())


def test_scalar_arguments_of_every_type_reach_a_kernel(execute):
    values = {
        "i1": np.True_,
        "i8": np.int8(-3),
        "i16": np.int16(-300),
        "i64": np.int64(-(2**40) + 2**31),
        "f16": np.float16(1.5),
        "bf16": np.float32(-2.5),
        "complex<f32>": np.complex64(1 - 2j),
        "index": np.int64(2**33),
        "i32": np.int32(-7),
        "f32": np.float32(-np.inf),
        "f64": np.float64(0.25),
    }
    types = ", ".join(f"tensor<2x{dtype}>" for dtype in values)
    arguments = ", ".join(f"%a{k}: {dtype}" for k, dtype in enumerate(values))
    source = f"""
    func.func @main({arguments}) -> ({types}) {{
      {" ".join(f"%r{k} = tensor.splat %a{k} : tensor<2x{t}>" for k, t in enumerate(values))}
      return {", ".join(f"%r{k}" for k in range(len(values)))} : {types}
    }}"""
    results = execute(source, *values.values())
    assert [result.tolist() for result in results] == [[value] * 2 for value in values.values()]
