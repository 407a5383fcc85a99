"""The `mlir-webgpu` command. Each subcommand imports only what it needs, when it runs."""

from __future__ import annotations

import atexit
import gc
import importlib
import os
import sys
from collections.abc import Sequence

_NEW_OBJECTS = 200_000


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None and sys.argv[1:2] in (["compile"], ["opt"]):
        # The process ends after one compile, so it is spared searches for garbage among the
        # imports, and in the IR at exit.
        gc.set_threshold(_NEW_OBJECTS)
        atexit.register(gc.freeze)
    from server.cli.flags import parse_flags
    from server.cli.source import Failure

    flags = parse_flags(sys.argv[1:] if argv is None else argv)
    try:
        importlib.import_module(f"server.cli.{flags.command}").command(flags)
        sys.stdout.flush()
    except Failure as failure:
        print(failure, file=sys.stderr)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        print(f"mlir-webgpu: error: {_described(error)}", file=sys.stderr)
    else:
        return 0
    return 1


def _described(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    return f"internal error: {error!r}"
