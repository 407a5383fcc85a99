from __future__ import annotations

from argparse import Namespace

from server.checkpoint import HostedCheckpoint
from server.site import write_site


def command(flags: Namespace) -> None:
    write_site(flags.out, HostedCheckpoint.of(flags.checkpoint))
