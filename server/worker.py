"""A compile process. It reads request bodies on standard input, and writes replies.

Even the JSON is parsed here, so that all work on a stranger's bytes is under this process's
limits. A frame is its length, then its bytes. An empty frame says that the worker is ready; a
reply is a frame of JSON (status, outcome, and where the compiler failed, if it did), then its body.
"""

from __future__ import annotations

import gc
import importlib
import json
import pkgutil
import signal
import struct
import sys

from pydantic import ValidationError

import compiler_bridge
from compiler_bridge.parts import NATIVE_ONLY
from compiler_bridge.requests import answer
from server.catalogue import Sample, read_samples
from server.logs import describe_exception
from server.replies import Reply
from server.schemas import CompileRequest
from server.settings import Settings

FRAME_LENGTH = struct.Struct("<Q")
ORPHAN_GRACE_SECONDS = 5


def reply_to(body: bytes, samples: dict[str, Sample], settings: Settings) -> Reply:
    try:
        # Out of memory, json raises MemoryError, where pydantic's own parser ends the process.
        request = CompileRequest.model_validate(json.loads(body))
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = ".".join(map(str, ["request", *fault["loc"]]))
        return Reply.error(422, "malformed", f"{place[:100]}: {fault['msg']}")
    except (ValueError, RecursionError) as error:
        return Reply.error(422, "malformed", f"request: the body is not JSON: {error}")
    fields = request.model_dump()
    if request.sample is not None:
        if request.sample not in samples:
            message = f"request.sample: there is no sample named {request.sample[:100]!r}"
            return Reply.error(422, "malformed", message)
        sample = samples[request.sample]
        fields.update(source=sample["source"], function=request.function or sample["function"])
    content = answer(fields, settings.limits)
    if "program" in content:
        return Reply.of(200, "compiled", content)
    return Reply.of(422, "refused", content)


def import_compiler(package: str = compiler_bridge.__name__) -> None:
    """Import what the compiler would otherwise load during some visitor's request."""
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__, package + "."):
        if module.name.split(".")[1] in NATIVE_ONLY:
            continue
        if module.ispkg:
            import_compiler(module.name)
        else:
            importlib.import_module(module.name)


def confine(settings: Settings) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (settings.max_memory_bytes,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core file would hold the source.


def set_alarm(seconds: int) -> None:
    """The pool ends a compile that overruns. This ends one whose server was killed."""
    if sys.platform != "win32":
        signal.alarm(seconds)


def write_frames(*frames: bytes) -> None:
    # Under PYTHONUNBUFFERED, sys.stdout.buffer may write only a part of what it is given.
    with open(sys.stdout.fileno(), "wb", closefd=False) as replies:
        for frame in frames:
            replies.writelines([FRAME_LENGTH.pack(len(frame)), frame])


def serve_one(length: int, samples: dict[str, Sample], settings: Settings) -> None:
    # Made first, since there may be no room for it later.
    reply = Reply.over_limit(422, "the compile ran out of memory", "max_memory_bytes", settings)
    failure = None
    try:
        reply = reply_to(sys.stdin.buffer.read(length), samples, settings)
    except MemoryError:
        pass
    except Exception as error:
        failure = describe_exception(error)
        reply = Reply.error(500, "failed", f"the compiler failed with {type(error).__name__}")
    write_frames(json.dumps([reply.status, reply.outcome, failure]).encode(), reply.body)


def main(settings: Settings) -> None:
    # Ctrl+C reaches the whole process group, and the server lets running compiles finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    import_compiler()
    samples = read_samples()
    gc.freeze()
    confine(settings)
    write_frames(b"")
    while header := sys.stdin.buffer.read(FRAME_LENGTH.size):
        set_alarm(settings.max_compile_seconds + ORPHAN_GRACE_SECONDS)
        serve_one(FRAME_LENGTH.unpack(header)[0], samples, settings)
        set_alarm(0)
        gc.collect()  # IR is cyclic, so a request's weights would otherwise outlive it.


if __name__ == "__main__":
    main(Settings(**json.loads(sys.argv[1])))
