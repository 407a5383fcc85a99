"""Ops that share a custom syntax, for the reader and the printer alike."""


def _named(dialect: str, names: str) -> tuple[str, ...]:
    return tuple(f"{dialect}.{name}" for name in names.split())


UNARY = (
    *_named("arith", "negf flush_denormals"),
    *_named("math", "absf absi ceil floor round roundeven trunc sqrt rsqrt cbrt ctlz cttz ctpop"),
    *_named("math", "exp exp2 expm1 log log2 log10 log1p erf erfc"),
    *_named("math", "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"),
    *_named("complex", "neg conj sign sqrt rsqrt exp expm1 log log1p sin cos tan tanh"),
    *_named("core", "quantize_to_f16 reduce_precision lgamma digamma erf_inv bessel_i1e"),
)
"""`%a : T`, with a result of that type."""

BINARY = (
    *_named("arith", "addf subf mulf divf remf maximumf minimumf maxnumf minnumf"),
    *_named("arith", "maximumnumf minimumnumf maxf minf"),
    *_named("arith", "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui"),
    *_named("arith", "andi ori xori shli shrsi shrui maxsi maxui minsi minui"),
    *_named("math", "atan2 copysign powf ipowi"),
    *_named("complex", "add sub mul div pow atan2"),
    *_named("core", "zeta polygamma next_after"),
)
"""`%a, %b : T`, with a result of that type."""

CLASSIFIERS = _named("math", "isnan isinf isfinite isnormal")
"""`%a : T`, with an i1 for each element."""

PARTS = _named("complex", "re im abs angle")
"""`%a : complex<T>`, with a result of type T."""

CONVERSIONS = (
    *_named("arith", "extf truncf convertf extsi extui trunci fptosi fptoui sitofp uitofp"),
    *_named("arith", "bitcast index_cast index_castui"),
    *_named("complex", "bitcast"),
    *_named("tensor", "cast bitcast"),
    *_named("vector", "broadcast shape_cast bitcast extract_strided_slice"),
)
"""`%a : T to U`"""
