"""Rounding up, as the cost models do."""


def ceiling(a: int, b: int) -> int:
    return -(-a // b)


def power_of_two(at_least: int) -> int:
    return 1 << max(at_least - 1, 0).bit_length()
