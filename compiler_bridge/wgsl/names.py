"""Names for a shader's variables: as near to the IR's as WGSL allows, and all different."""

from __future__ import annotations

import re
from functools import lru_cache

from compiler_bridge.wgsl import library

_KEYWORDS = """
alias break case const const_assert continue continuing default diagnostic discard else enable false
fn for if let loop override requires return struct switch true var while
"""
_RESERVED = """
abstract active alignas alignof as asm asm_fragment async attribute auto await become binding_array
cast catch class co_await co_return co_yield coherent column_major common compile compile_fragment
concept const_cast consteval constexpr constinit crate debugger decltype delete demote
demote_to_helper do dynamic_cast enum explicit export extends extern external fallthrough filter
final finally friend from fxgroup get goto groupshared highp impl implements import inline
instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable
namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null
nullptr of operator package packoffset partition pass patch pixelfragment precise precision premerge
priv protected pub public readonly ref regardless register reinterpret_cast require resource
restrict self set shared sizeof smooth snorm static static_assert static_cast std subroutine super
target template this thread_local throw trait try type typedef typeid typename typeof union unless
unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield
"""
# What the printer and the library spell out, which a variable of the same name would hide.
_IN_USE = """
abs all any array atomic bitcast bool ceil clamp dot exp exp2 floor fma fract function group_id
ldexp local_id log log2 main max min opaque_zero private probe push_constants read read_write round
row_major col_major select sign sqrt status storage subgroup_id subgroup_lane subgroup_size
trunc uniform workgroup loop_status
"""
_TAKEN = frozenset(f"{_KEYWORDS} {_RESERVED} {_IN_USE}".split())
# A type, or a builtin in camel case.
_PREDECLARED = re.compile(r"[fiu]\d\d|vec\d.?|mat\dx\d.?|.*[A-Z].*|(un)?pack\d.*|subgroup_matrix.*")
_LONGEST = 32


class Names:
    def __init__(self, outer: Names | None = None) -> None:
        self._counts: dict[str, int] = dict(outer._counts) if outer else {}
        self._taken: set[str] = set(outer._taken) if outer else set()

    def fresh(self, hint: str) -> str:
        """The hint itself where it is free, and else the hint with a number."""
        count = self._counts.get(hint, 0)
        stem = _stem(hint)
        while True:
            name = f"{stem}_{count}" if count else stem
            count += 1
            if name not in self._taken and (count > 1 or _is_free(name)):
                self._counts[hint] = count
                self._taken.add(name)
                return name


@lru_cache(maxsize=1024)
def _stem(hint: str) -> str:
    words = re.findall(r"[A-Za-z0-9]+", hint[:_LONGEST])
    return "_".join(words if words and words[0][0].isalpha() else ["v", *words])


@lru_cache(maxsize=1024)
def _is_free(name: str) -> bool:
    return not (name in _TAKEN or name in library.functions() or _PREDECLARED.fullmatch(name))
