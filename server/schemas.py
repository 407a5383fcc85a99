"""The bodies of the HTTP API: they check requests, and make up the OpenAPI document."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from compiler_bridge.profiles import PROFILES
from compiler_bridge.program.format import VERSIONS
from compiler_bridge.target import DEFAULT_LIMITS, FEATURES

_Side = Literal[4, 8, 16, 32, 64, 128]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Target(_Strict):
    """The adapter's optional features and limits, under WebGPU's names."""

    features: list[Annotated[str, Field(json_schema_extra={"enum": [*FEATURES]})]] = []
    limits: dict[str, int] = Field(
        default={},
        json_schema_extra={
            "properties": {
                name: {"type": "integer", "minimum": least}
                for name, least in DEFAULT_LIMITS.items()
            },
            "additionalProperties": False,
        },
    )
    profile: str = Field(default="discrete", json_schema_extra={"enum": [*PROFILES]})
    matrix_shapes: list[tuple[Literal["f16", "i8", "ui8"], _Side, _Side, _Side]] = Field(
        default=[("f16", 16, 16, 16), ("i8", 16, 16, 32), ("ui8", 16, 16, 32)],
        max_length=64,
        description="With `subgroup-matrix`: each type, M, N and K that the matrix units take.",
    )
    subgroup_size: _Side = 32


class Tuning(_Strict):
    """What `mlir-webgpu tune` writes. docs/tuning.md describes it."""

    version: int = Field(ge=1, le=1)
    adapter: str = ""
    profile: str = ""
    kernels: dict[str, str] = {}
    trial: int = Field(default=0, ge=0)


class CompileRequest(_Strict):
    """Exactly one of `source` and `sample` is given."""

    model_config = ConfigDict(
        json_schema_extra={
            "oneOf": [
                {"required": [name], "properties": {name: {"type": "string"}}}
                for name in ("source", "sample")
            ],
            "examples": [{"sample": "simple_abs"}],
        }
    )

    source: str | None = Field(default=None, description="MLIR text.")
    sample: str | None = Field(default=None, description="A sample's name.")
    function: str | None = Field(
        default=None, description="By default the sample's, the only public one, or `main`."
    )
    input_types: list[str] | None = Field(
        default=None, description="One type for each argument, such as `2x3xf32`; binds `?` sizes."
    )
    target: Target | None = None
    tuning: Tuning | None = None
    opt_level: int = Field(default=1, ge=0, le=1, description="0 is unfused, with plain schedules.")
    assume_finite: bool = Field(default=False, description="Fold tests for NaN and infinity.")
    stages: bool = Field(default=False, description="Also return the IR after each pass.")
    values: bool = Field(default=False, description="Also describe each value of the source.")
    tensor_ir: bool = Field(default=False, description="Also return what the CPU engine runs.")
    program_version: int | None = Field(
        default=None, ge=1, le=2, description="By default 1, unless the request needs 2."
    )
    functions: list[str] | None = Field(
        default=None, description="Several functions that share weights and state."
    )
    parameters: list[str] | None = Field(
        default=None, description="Names or glob patterns of arguments that are bound at load."
    )
    donate: list[str | int] | None = Field(
        default=None, description="Names or positions of arguments whose memory a result may take."
    )

    @model_validator(mode="after")
    def _has_one_program(self) -> Self:
        if (self.source is None) == (self.sample is None):
            raise ValueError("give either `source` or `sample`")
        return self


class Diagnostic(BaseModel):
    """Lines and columns count from 1. A fault of the whole request is at 1:1."""

    severity: Literal["error", "warning", "remark"]
    message: str
    line: int
    column: int


class Parameter(BaseModel):
    name: str
    dtype: str
    shape: list[int | None] = Field(description="A `?` extent is null.")
    scalar: bool = Field(description="Tells `f32` from `tensor<f32>`.")


class Signature(BaseModel):
    name: str
    public: bool
    inputs: list[Parameter]
    outputs: list[Parameter]


class Kernel(BaseModel):
    name: str
    wgsl: str
    bindings: list[dict[str, str]]
    push_constants: int
    schedule: dict[str, Any]
    lines: list[int]


class Program(BaseModel):
    """What `load` of /static/runtime.js takes. docs/program.md describes every part."""

    version: int = Field(json_schema_extra={"enum": [*VERSIONS]})
    function: str
    features: list[str]
    inputs: list[dict[str, Any]]
    outputs: list[dict[str, Any]]
    buffers: list[dict[str, Any]]
    constants: list[dict[str, Any]]
    kernels: list[Kernel]
    setup: list[dict[str, Any]]
    commands: list[dict[str, Any]]
    other_functions: list[dict[str, Any]] = []


class Stage(BaseModel):
    name: str
    ir: str


class SourceValue(BaseModel):
    """A `%name` of the source. A place is a line and a column."""

    name: str
    type: str
    at: list[int] = Field(description="Where it is defined.")
    since: list[int] = Field(description="Where its scope starts.")
    until: list[int] = Field(description="Where its scope ends.")
    uses: list[list[int]]
    non_finite: list[Literal["NaN", "infinity"]] = Field(description="What a small constant holds.")


class Refused(BaseModel):
    diagnostics: list[Diagnostic] = Field(min_length=1)
    functions: list[Signature] = Field(default=[], description="Where the module could be read.")
    tensor_ir: dict[str, Any] = Field(default={}, description="Where only the GPU is refused.")
    values: list[SourceValue] = Field(default=[], description="Where the request asked for them.")


class Compiled(BaseModel):
    program: Program
    diagnostics: list[Diagnostic] = Field(description="Warnings.")
    functions: list[Signature]
    values: list[SourceValue] = Field(default=[], description="Where the request asked for them.")
    tensor_ir: dict[str, Any] = Field(default={}, description="Where the request asked for it.")
    stages: list[Stage] = Field(default=[], description="Where the request asked for them.")


class SampleSummary(BaseModel):
    name: str
    title: str
    group: str
    description: str
    function: str
    arguments: list[str]


class Sample(SampleSummary):
    """Also has the other fields of the sample's JSON file: see docs/samples.md."""

    model_config = ConfigDict(extra="allow")

    source: str


class OpReference(BaseModel):
    name: str
    meaning: str
    example: str = Field(description="The text that may follow the name, or nothing.")


class Health(BaseModel):
    status: Literal["ok"]
    version: str
    workers: int = Field(description="Compile processes that are alive.")


class NotFound(BaseModel):
    detail: str
