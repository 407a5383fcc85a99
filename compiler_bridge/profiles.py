"""Every tuning number, for a class of device. `python -m benchmarks.fit` fits `TileCosts`.

None of these changes a result beyond the rounding of a sum.
"""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class TileCosts:
    """The weights of the cost model in `analysis/tiling.py`, in a core's cycles."""

    read: float = 0.4
    """A thread's read of one element of a tile."""
    fetch: float = 18
    """Its fetch of one element into a tile."""
    latency: float = 450
    """The wait in each step of the sum."""
    ramp: float = 0.8
    """The steps' worth of starting and ending a workgroup."""
    join: float = 7900
    """The second kernel of a split sum."""
    joined_per_cycle: float = 320


@dataclass(frozen=True)
class Profile:
    """The defaults are an H100's. A smaller GPU runs the same workgroups in more waves."""

    # The device.
    cores: int = 132
    busy_threads: int = 2**16
    """So many threads hide the memory's latency."""
    workgroup: int = 256
    dispatch_flops: int = 3 * 2**36
    """A longer dispatch is cut up, so that a laptop's GPU stays under its two-second watchdog."""

    # Fusion.
    repeated_work: int = 48
    """Ops for each element that a kernel may repeat, to spare a tensor's trip through memory."""
    most_readers: int = 3
    """A cheap generic is computed again in up to so many kernels."""
    kernel_ops: int = 1500
    """Drivers choke on very long shaders."""
    formula_ops: int = 120
    """A kernel that is short of bindings computes a tensor of indices with up to so many ops."""
    large_tensor: int = 2**22
    """Work is repeated a few times over to spare a tensor of so many elements."""
    many_dispatches: int = 12
    side_by_side_groups: int = 1024
    """Among many dispatches, or in a loop, kernels of no more workgroups run side by side."""
    fused_row: int = 16384
    many_rows: int = 256
    """One workgroup takes a whole row, so rows longer than `fused_row` must be this many."""

    # Unrolling. naga guards every loop, so inner loops are written out.
    unrolled_steps: int = 64
    unrolled_ops: int = 640
    unrolled_turns: int = 8
    """A row is kept in registers where each thread's share has no more turns."""
    unrolled_products: int = 2**26
    """In a smaller contraction, a short shader saves more in the driver than it costs."""

    # Contractions.
    tile_costs: TileCosts = field(default_factory=TileCosts)
    tiled_products: int = 2**16
    tiled_results: int = 128
    """A contraction with fewer products, or fewer results in a batch, gains nothing from tiles."""
    few_rows: int = 8
    """With no more rows or queries than this, tiles are wasted."""
    packed_reuse: int = 1024
    """An operand that changes with each call must be read this often to pay for repacking."""

    # Reductions.
    short_row: int = 32
    """One thread takes a row this short: a barrier would cost more."""
    open_row: int = 2**20
    """A row whose length is not known may be this long."""
    largest_window: int = 256
    many_windows: int = 1024
    """Each of so many small windows has one thread, since neighbours share their elements."""
    rows_workgroup: int = 128
    loads_in_flight: int = 4
    serial_join: int = 8
    """Up to so many partial results are joined in one stage."""

    # Blocked reductions.
    thin_side: int = 16
    thin_products: int = 2**24
    """A contraction with no more rows or columns, and products, is blocked and not tiled."""
    blocked_workgroup: int = 128
    blocked_groups: int = 128
    prologue_products: int = 2**22
    """A matvec with no more products computes its own vector, which saves a dispatch."""

    # Attention.
    attention_keys: int = 64
    """With fewer keys, three short shaders do as well as one long one."""
    attention_groups: int = 256
    part_keys: int = 1024
    """With fewer queries than cores, the keys are cut into parts of at least so many."""

    # Loops.
    scalar_work: int = 64
    """One thread does this much in less time than a dispatch takes."""
    thread_step_ops: int = 1500
    thread_step_work: int = 8000
    """A step's ops in one thread, as written and as run. Beyond these, dispatches are faster."""
    thread_scatter_work: int = 2**20
    """Every thread takes every step, even one that writes a row. This much costs a dispatch."""
    thread_loop_work: int = 2**32
    few_steps: int = 8
    """A loop with no more steps moves into threads whatever its work, and is written out."""
    few_threads: int = 256
    """A loop whose steps are not known moves into no more threads than this."""
    batched_turns: int = 16
    batched_work: int = 2**27
    """A `while` takes so many turns for a read-back, where a surplus turn has no more work.
    With four times the work it takes half as many."""

    # Sort, scan, scatter and FFT.
    algorithm_elements: int = 2048
    """A smaller tensor takes one dispatch's time in any form, and the plain one can be fused."""
    ranked_row: int = 16
    """Ranking each element of so short a row against all the others is as fast as a network."""
    sparse_selection: int = 32
    selected_entries: int = 2**20
    """Where one entry in so many is wanted, of so many in all, a pass to rule out most pays."""
    radix_rounds: tuple[int, int] = (4, 16)
    """The fewest and the most entries for a thread. More make fewer counts and workgroups."""
    radix_threads: int = 2**18
    scan_run_words: int = 16
    contiguous_run_words: int = 8
    """Along the last axis, longer runs put neighbouring threads' stores too far apart."""
    segment_chunk: int = 16
    private_updates: int = 16
    """A thread gathers at least so many updates in its workgroup's copy of a table."""

    # Vectors. With fewer elements, more threads hide more latency than vectors save.
    vector_elements: int = 2**16
    vector_reductions: int = 2**18
    vector_body_ops: int = 200
    transposed_body_ops: int = 24
    transposed_width: int = 8
    """A transposing workgroup's threads along the axis that it writes."""
    small_domain: int = 2**14
    small_workgroup: int = 64
    """A small domain has small workgroups, so that it still spreads over many cores."""


PROFILES = {
    "discrete": Profile(),
    # Scaled from the H100's by a typical laptop's cores and speed, and not measured on one.
    "integrated": Profile(
        cores=12,
        busy_threads=2**13,
        dispatch_flops=2**35,
        many_rows=32,
        blocked_groups=32,
        attention_groups=32,
        side_by_side_groups=256,
        prologue_products=2**20,
        unrolled_products=2**28,
        batched_work=2**23,
    ),
    # A CPU has few cores, pays dearly for a barrier, and takes long to build a long shader.
    "software": Profile(
        cores=4,
        busy_threads=2**8,
        workgroup=64,
        dispatch_flops=2**32,
        many_rows=8,
        blocked_workgroup=32,
        blocked_groups=8,
        attention_groups=8,
        rows_workgroup=64,
        prologue_products=0,
        unrolled_steps=16,
        unrolled_ops=200,
        unrolled_turns=2,
        unrolled_products=2**62,
        loads_in_flight=1,
        batched_work=2**17,
    ),
}
