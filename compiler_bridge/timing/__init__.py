"""Times a loaded program on its device."""

from compiler_bridge.timing.measurement import DispatchTime, Measurement, measure

__all__ = ["DispatchTime", "Measurement", "measure"]
