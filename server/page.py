"""The page's HTML and its Content-Security-Policy, for the server and the static site alike."""

from __future__ import annotations

from jinja2 import Environment, PackageLoader, StrictUndefined

from compiler_bridge.pipeline import PASS_NAMES
from server.checkpoint import HostedCheckpoint

_HUB = "https://huggingface.co https://*.huggingface.co https://*.hf.co"
"""Where the language model comes from, once a visitor asks. The last two hold its files."""


def policy(checkpoint: HostedCheckpoint | None) -> str:
    directives = [
        "default-src 'none'",
        "script-src 'self' 'wasm-unsafe-eval'",  # Pyodide is WebAssembly.
        "style-src 'self'",
        "img-src 'self' blob: data:",
        "connect-src 'self'" if checkpoint else f"connect-src 'self' {_HUB}",
        "worker-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
    ]
    return "; ".join(directives)


def render_page(assets: str, *, site: bool, checkpoint: HostedCheckpoint | None = None) -> str:
    """`assets` is the address of static/, relative to the page."""
    templates = Environment(
        loader=PackageLoader("server"), autoescape=True, undefined=StrictUndefined
    )
    page = templates.get_template("index.html")
    return page.render(
        assets=assets,
        site=site,
        policy=policy(checkpoint),
        checkpoint=checkpoint,
        passes=PASS_NAMES,
    )
