import numpy as np
import pytest


def test_a_loop_carries_tuples_and_tokens(gives):
    state = "tuple<$b, tuple<$a, !stablehlo.token>>"
    inner = "tuple<$a, !stablehlo.token>"
    body = f"""
      %token = stablehlo.after_all : !stablehlo.token
      %pair = stablehlo.tuple %a, %token : {inner}
      %start = stablehlo.tuple %b, %pair : {state}
      %end = stablehlo.while(%state = %start) : {state}
      cond {{
        %n = stablehlo.get_tuple_element %state[0] : ({state}) -> $b
        %zero = stablehlo.constant dense<0> : $b
        %more = stablehlo.compare GT, %n, %zero : ($b, $b) -> tensor<i1>
        stablehlo.return %more : tensor<i1>
      }} do {{
        %n = stablehlo.get_tuple_element %state[0] : ({state}) -> $b
        %rest = stablehlo.get_tuple_element %state[1] : ({state}) -> {inner}
        %x = stablehlo.get_tuple_element %rest[0] : ({inner}) -> $a
        %one = stablehlo.constant dense<1> : $b
        %fewer = stablehlo.subtract %n, %one : $b
        %twice = stablehlo.add %x, %x : $a
        %new = stablehlo.tuple %twice, %token : {inner}
        %next = stablehlo.tuple %fewer, %new : {state}
        stablehlo.return %next : {state}
      }}
      %last = stablehlo.get_tuple_element %end[1] : ({state}) -> {inner}
      %result = stablehlo.get_tuple_element %last[0] : ({inner}) -> $a
      %r = stablehlo.optimization_barrier %result : $a"""
    gives(body, [np.float32([1, 3]), np.int32(4)], [np.float32([16, 48])])


@pytest.mark.parametrize(("index", "branch"), [(0, 0), (1, 1), (2, 2), (3, 2), (-1, 2)])
def test_case_takes_the_last_branch_for_any_other_index(gives, index, branch):
    body = """
      %r = "stablehlo.case"(%b) ({
        stablehlo.return %a : $a
      }, {
        %negated = stablehlo.negate %a : $a
        stablehlo.return %negated : $a
      }, {
        %twice = stablehlo.add %a, %a : $a
        stablehlo.return %twice : $a
      }) : ($b) -> $a"""
    x = np.float32([1, 2])
    gives(body, [x, np.int32(index)], [[x, -x, 2 * x][branch]])


def test_a_branch_within_a_map(gives):
    body = """
      %r = "stablehlo.map"(%a, %b) ({
        ^bb0(%flip: tensor<i1>, %x: tensor<f32>):
          %y = "stablehlo.if"(%flip) ({
            %negated = stablehlo.negate %x : tensor<f32>
            stablehlo.return %negated : tensor<f32>
          }, {
            stablehlo.return %x : tensor<f32>
          }) : (tensor<i1>) -> tensor<f32>
          stablehlo.return %y : tensor<f32>
      }) {dimensions = array<i64: 0>} : ($a, $b) -> $r"""
    gives(body, [np.bool_([1, 0]), np.float32([3, 4])], [np.float32([-3, 4])])


def test_a_condition_is_one_boolean(refuses):
    body = """%r = "stablehlo.if"(%a) ({ stablehlo.return %a : $a }, { stablehlo.return %a : $a })
                : ($a) -> $a"""
    refuses(body, "2xi1", "2xi1", "must be a tensor<i1>, not tensor<2xi1>")
