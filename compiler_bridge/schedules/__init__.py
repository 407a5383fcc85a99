"""A *schedule* says how threads share a kernel's work, and turns it into a `kernel.launch`.

Each module named in `selection.py` is one schedule. The others are what schedules build with.
"""
