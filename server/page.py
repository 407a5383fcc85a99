"""The page's HTML and its Content-Security-Policy, for the server and the static site alike."""

from __future__ import annotations

from jinja2 import Environment, PackageLoader, StrictUndefined

from compiler_bridge.pipeline import PASS_NAMES

POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self' 'wasm-unsafe-eval'",  # Pyodide is WebAssembly.
        "style-src 'self'",
        "img-src 'self' blob: data:",
        "connect-src 'self'",
        "worker-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
    ]
)


def render_page(assets: str, *, site: bool) -> str:
    """`assets` is the address of static/, relative to the page."""
    templates = Environment(
        loader=PackageLoader("server"), autoescape=True, undefined=StrictUndefined
    )
    page = templates.get_template("index.html")
    return page.render(assets=assets, site=site, policy=POLICY, passes=PASS_NAMES)
