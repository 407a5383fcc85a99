from __future__ import annotations

from argparse import Namespace

from server.serving import serve
from server.settings import from_flags


def command(flags: Namespace) -> None:
    serve(from_flags(flags))
