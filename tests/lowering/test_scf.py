import numpy as np
import pytest

from tests.lowering.snippets import check, complaint, counting, function, whole

CONSTANTS = "\n".join(f"%c{n} = arith.constant {n} : index" for n in range(6)) + "\n"


@pytest.mark.parametrize(
    ("dtype", "start", "stop", "step"),
    [
        (np.int32, 1, 11, 3),
        (np.int32, 5, -5, 1),
        (np.int8, -100, 120, 50),
        (np.int64, -(2**31), 2**31 - 1, 2**30),
        (np.int32, -(2**31), 2**31 - 1, 2**30),
    ],
)
def test_for_visits_its_range_in_order(run, dtype, start, stop, step):
    body = """
        %r0, %r1 = scf.for %i = %a to %b step %c iter_args(%x = %c, %y = %b) -> (!a, !a) : !a {
          %next = arith.subi %i, %x : !a
          scf.yield %next, %i : !a, !a
        }
    """
    x, y = step, stop
    for i in range(start, stop, step):
        x, y = i - x, i
    check(run, body, [dtype(start), dtype(stop), dtype(step)], list(np.array([x, y]).astype(dtype)))


@pytest.mark.parametrize(("step", "last"), [(np.int8(50), -6), (np.int32(2**30), -(2**30))])
def test_an_unsigned_loop_passes_the_sign_bit(run, step, last):
    body = """
        %r0 = scf.for unsigned %i = %a to %b step %a iter_args(%last = %a) -> (!a) : !a {
          scf.yield %i : !a
        }
    """
    check(run, body, [step, type(step)(-1)], [type(step)(last)])


@pytest.mark.parametrize(
    ("bound", "a", "turns"), [("minui", -2, 5), ("remui", -2, 4), ("muli", 858993460, 4)]
)
def test_a_count_from_arguments_wraps_as_the_source_does(run, bound, a, turns):
    body = f"""
        %zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        %five = arith.constant 5 : i32
        %n = arith.{bound} %a, %five : i32
        %r0 = scf.for %i = %zero to %n step %one iter_args(%x = %b) -> (!b) : i32 {{
          %sum = arith.addi %x, %b : !b
          scf.yield %sum : !b
        }}
    """
    check(run, body, [np.int32(a), counting(3)], [counting(3) * (turns + 1)])


def test_a_loop_carries_tensors_that_swap(run):
    body = """
        %r0, %r1 = scf.for %i = %c0 to %c step %c1 iter_args(%x = %a, %y = %b) -> (!a, !a) {
          %sum = arith.addi %x, %y : !a
          scf.yield %y, %sum : !a, !a
        }
    """
    a, b = counting(2, 3), whole(2, 3, dtype=np.int32)
    check(run, CONSTANTS + body, [a, b, np.int64(5)], [3 * a + 5 * b, 5 * a + 8 * b], c="index")


@pytest.mark.parametrize("length", [9, 300])
def test_a_loop_reads_and_updates_elements(run, length):
    body = """
        %n = tensor.dim %a, %c0 : !a
        %r0 = scf.for %i = %c1 to %n step %c1 iter_args(%t = %a) -> (!a) {
          %before = arith.subi %i, %c1 : index
          %x = tensor.extract %t[%before] : !a
          %y = tensor.extract %t[%i] : !a
          %sum = arith.addf %x, %y : f32
          %new = tensor.insert %sum into %t[%i] : !a
          scf.yield %new : !a
        }
        %r1 = arith.addf %r0, %a : !a
    """
    a = whole(length)
    check(run, CONSTANTS + body, [a], [a.cumsum(), a.cumsum() + a])


def test_an_inner_loop_ends_at_the_outer_counter(run):
    body = """
        %zero = arith.constant 0 : i32
        %r0 = scf.for %i = %c0 to %c4 step %c1 iter_args(%outer = %zero) -> (i32) {
          %row = scf.for %j = %c0 to %i step %c1 iter_args(%inner = %outer) -> (i32) {
            %x = tensor.extract %a[%i, %j] : !a
            %sum = arith.addi %inner, %x : i32
            scf.yield %sum : i32
          }
          scf.yield %row : i32
        }
    """
    a = counting(4, 4)
    check(run, CONSTANTS + body, [a], [np.tril(a, -1).sum(dtype=np.int32)])


def test_a_tiled_loop_may_have_a_short_last_tile(run):
    body = """
        %n = tensor.dim %a, %c0 : !a
        %r0 = scf.for %i = %c0 to %n step %c4 iter_args(%t = %a) -> (!a) {
          %size = affine.min affine_map<(d0) -> (10 - d0, 4)>(%i)
          %tile = tensor.extract_slice %t[%i] [%size] [1] : !a to tensor<?xi32>
          %new = arith.muli %tile, %tile : tensor<?xi32>
          %put = tensor.insert_slice %new into %t[%i] [%size] [1] : tensor<?xi32> into !a
          scf.yield %put : !a
        }
    """
    check(run, CONSTANTS + body, [counting(10)], [counting(10) ** 2])


COLLATZ = """
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %three = arith.constant 3 : i32
    %steps, %last = scf.while (%x = %start, %n = %zero) : (i32, i32) -> (i32, i32) {
      %going = arith.cmpi ne, %x, %one : i32
      scf.condition(%going) %n, %x : i32, i32
    } do {
    ^bb0(%n: i32, %x: i32):
      %odd = arith.trunci %x : i32 to i1
      %next = scf.if %odd -> (i32) {
        %tripled = arith.muli %x, %three : i32
        %up = arith.addi %tripled, %one : i32
        scf.yield %up : i32
      } else {
        %down = arith.shrui %x, %one : i32
        scf.yield %down : i32
      }
      %more = arith.addi %n, %one : i32
      scf.yield %next, %more : i32, i32
    }
"""


def test_while_on_scalars(run):
    body = COLLATZ.replace("%start", "%a").replace("%steps", "%r0")
    check(run, body, [np.int32(27)], [np.int32(111)])


def test_while_in_each_element(run):
    body = f"""
        %r0 = linalg.map ins(%a : !a) outs(%a : !a) (%start: i32) {{
          {COLLATZ}
          linalg.yield %steps : i32
        }}
    """
    check(run, body, [np.array([1, 6, 27], np.int32)], [np.array([0, 8, 111], np.int32)])


@pytest.mark.parametrize(("limit", "factor"), [(0, 2), (100, 128)])
def test_do_while_on_tensors(run, limit, factor):
    body = """
        %r0 = scf.while (%x = %a) : (!a) -> !a {
          %doubled = arith.addi %x, %x : !a
          %first = tensor.extract %doubled[%c0] : !a
          %going = arith.cmpi slt, %first, %b : i32
          scf.condition(%going) %doubled : !a
        } do {
        ^bb0(%x: !a):
          scf.yield %x : !a
        }
    """
    check(run, CONSTANTS + body, [counting(3), np.int32(limit)], [counting(3) * factor])


@pytest.mark.parametrize(("selector", "power"), [(2, 1), (-7, 2), (2**32 + 2, 3)])
def test_index_switch(run, selector, power):
    body = """
        %square = scf.execute_region -> !a {
          %product = arith.muli %a, %a : !a
          scf.yield %product : !a
        }
        %r0 = scf.index_switch %b -> !a
        case 2 { scf.yield %a : !a }
        case -7 { scf.yield %square : !a }
        default {
          %cube = arith.muli %square, %a : !a
          scf.yield %cube : !a
        }
    """
    check(run, body, [counting(4), np.int64(selector)], [counting(4) ** power], b="index")


def test_a_switch_may_have_more_cases_than_regions_may_nest(run):
    squares = "".join(f"%s{n} = arith.constant {n * n} : i32\n" for n in range(100))
    cases = "".join(f"case {n} {{ scf.yield %s{n} : i32 }}\n" for n in range(99, 0, -1))
    body = f"{squares}%r0 = scf.index_switch %a -> i32\n{cases}default {{ scf.yield %s0 : i32 }}"
    check(run, body, [np.int64(37)], [np.int32(37 * 37)], a="index")


def test_forall_writes_its_tiles(run):
    body = """
        %r0 = scf.forall (%i, %j) = (0, 0) to (4, 6) step (2, 3) shared_outs(%out = %a) -> (!a) {
          %tile = tensor.extract_slice %a[%i, %j] [2, 3] [1, 1] : !a to tensor<2x3xf32>
          %new = arith.negf %tile : tensor<2x3xf32>
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %new into %out[%i, %j] [2, 3] [1, 1]
              : tensor<2x3xf32> into !a
          }
        }
    """
    check(run, body, [whole(4, 6)], [-whole(4, 6)])


def test_parallel_reduces(run):
    body = """
        %r0 = scf.parallel (%i, %j) = (%c0, %c1) to (%c3, %c5) step (%c1, %c2) init (%b) -> i32 {
          %x = tensor.extract %a[%i, %j] : !a
          scf.reduce(%x : i32) {
          ^bb0(%left: i32, %right: i32):
            %sum = arith.addi %left, %right : i32
            scf.reduce.return %sum : i32
          }
        }
    """
    a = counting(3, 5)
    check(run, CONSTANTS + body, [a, np.int32(100)], [np.int32(100 + a[:, 1::2].sum())])


GUARDED = """
    scf.if %a {
      cf.assert %b, "b must hold"
    }
    %r0 = arith.xori %a, %b : i1
"""


def test_an_assertion_holds_only_where_it_is_reached(run):
    check(run, GUARDED, [np.False_, np.False_], [np.False_])
    with pytest.raises(Exception, match="b must hold"):
        check(run, GUARDED, [np.True_, np.False_], [np.True_])


def test_a_scalar_loop_stays_in_one_kernel(filecheck):
    body = "// CHECK: core.generic\n// CHECK: core.while\n// CHECK: core.if\n"
    body += COLLATZ.replace("%start", "%a").replace("%steps", "%r0")
    filecheck(function(body, [np.int32(1)], [np.int32(0)]), ["lower-to-core"])


def test_a_loop_over_tensors_is_counted(filecheck):
    body = """
        // CHECK-NOT: core.while
        // CHECK: core.for
        %many = arith.constant 50 : index
        %r0 = scf.for %i = %c0 to %many step %c1 iter_args(%x = %a) -> (!a) {
          %sum = arith.addi %x, %x : !a
          scf.yield %sum : !a
        }
    """
    filecheck(function(CONSTANTS + body, [counting(3)], [counting(3)]), ["thread-loops"])


def test_a_step_of_zero_is_refused(refusal):
    body = (
        "%r = scf.for %i = %c0 to %c5 step %c0 iter_args(%x = %a) -> (f32) { scf.yield %x : f32 }"
    )
    assert "step must be positive" in complaint(refusal, "%a: f32", CONSTANTS + body)
