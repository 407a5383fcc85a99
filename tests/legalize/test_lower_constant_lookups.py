import numpy as np
import pytest

from compiler_bridge import compile_mlir


def lookup(table, dtype):
    type = f"tensor<{table.shape[0]}x{table.shape[1]}x{dtype}>"
    return f"""func.func @main(%i: index, %j: index) -> {dtype} {{
      %table = arith.constant dense<{str(table.tolist()).lower()}> : {type}
      %v = tensor.extract %table[%i, %j] : {type}
      return %v : {dtype}
    }}"""


def test_a_small_table_is_declared_and_then_stored_to(filecheck):
    checks = """
    // CHECK:      [[STRIDE:%.*]] = arith.constant 3 : index
    // CHECK-NEXT: [[ROW:%.*]] = arith.muli %i, [[STRIDE]] : index
    // CHECK-NEXT: [[AT:%.*]] = arith.addi [[ROW]], %j : index
    // CHECK-NEXT: [[TABLE:%.*]] = kernel.alloc private : tensor<6xi32>
    // CHECK:      kernel.store [[TABLE]][0], {{.*}}
    // CHECK-NEXT: tensor.extract [[TABLE]]{{.}}[[AT]]]
    """
    filecheck(checks + lookup(np.arange(6).reshape(2, 3), "i32"), ["lower-constant-lookups"])


def test_a_small_table_has_no_initializer_and_a_large_one_is_a_buffer():
    tables = (np.arange(2 * n).reshape(2, n) ** 2 for n in (3, 50))
    small, large = (compile_mlir(lookup(table, "i32")) for table in tables)
    assert "var table: array<i32, 6>;" in small.kernels[0]["wgsl"]
    assert (len(small.constants), len(large.constants)) == (0, 1)


@pytest.mark.parametrize(
    ("dtype", "table"),
    [
        ("i1", [[True, False], [True, False]]),
        ("i8", [[1, 2], [-128, 4]]),
        ("i64", [[1, 2], [-(2**40), 4]]),
        ("f16", [[1.0, 2.0], [0.375, 4.0]]),
        ("f32", np.arange(100.0).reshape(2, 50)),
    ],
)
def test_lookups_give_the_element(execute, dtype, table):
    table = np.array(table)
    assert execute(lookup(table, dtype), np.int64(1), np.int64(0))[0] == table[1, 0]
