"""The released name of `compiler_bridge.timing`."""

from compiler_bridge.timing import DispatchTime, Measurement, measure

__all__ = ["DispatchTime", "Measurement", "measure"]
