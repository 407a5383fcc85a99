"""Writes the playground as plain files, for any static host and any sub-path.

Everything but the page and the service worker lies in static/RELEASE/, named by a hash of the
content, so no cache can mix two releases.
"""

from __future__ import annotations

import hashlib
import json
import shutil
from pathlib import Path

from compiler_bridge.limits import Limits
from compiler_bridge.reference import op_reference
from compiler_bridge.requests import answer
from server.catalogue import read_samples, summaries
from server.checkpoint import FILES, HostedCheckpoint
from server.page import render_page
from server.resources import published_files

RELEASE_DIGITS = 12
SERVICE_WORKER = "service-worker.js"
BUILT_FILES = ("dist/main.js", f"dist/{SERVICE_WORKER}", "pyodide/dist/sizes.json")


def write_site(folder: Path, checkpoint: HostedCheckpoint | None = None) -> None:
    """Replaces an earlier release in `folder`, and leaves other files there alone."""
    page_file = folder / "index.html"
    if page_file.exists() and b" data-site" not in page_file.read_bytes():
        raise FileExistsError(f"{page_file} is another page; choose an empty or new folder")
    files = {name: path.read_bytes() for name, path in published_files().items()}
    if not all(name in files for name in BUILT_FILES):
        raise FileNotFoundError("the page is not built: run `make build`")
    if checkpoint:
        (folder / checkpoint.address).mkdir(parents=True, exist_ok=True)
        for name in FILES:
            shutil.copyfile(checkpoint.folder / name, folder / checkpoint.address / name)
    write_release(folder, files | sample_files(), checkpoint)


def sample_files() -> dict[str, bytes]:
    samples = read_samples()
    contents: dict[str, object] = {"samples.json": summaries(samples), "ops.json": op_reference()}
    for name, sample in samples.items():
        contents[f"samples/{name}.json"] = sample
        request = {"source": sample["source"], "function": sample["function"], "values": True}
        # A large model's IR would be most of the site.
        request |= dict.fromkeys(("stages", "tensor_ir"), "weights" not in sample)
        reply = answer(request | {"program_version": 2}, Limits())
        contents[f"stages/{name}.json"] = reply.pop("stages", [])
        contents[f"tensor_ir/{name}.json"] = reply.pop("tensor_ir", None)
        contents[f"compiled/{name}.json"] = reply
    return {name: json.dumps(content).encode() for name, content in contents.items()}


def write_release(
    folder: Path, files: dict[str, bytes], checkpoint: HostedCheckpoint | None = None
) -> None:
    """`files` are by their path in static/."""
    digest = hashlib.sha256(render_page("", site=True, checkpoint=checkpoint).encode())
    for name, content in files.items():
        digest.update(name.encode() + hashlib.sha256(content).digest())
    release = digest.hexdigest()[:RELEASE_DIGITS]
    page = render_page(f"static/{release}/", site=True, checkpoint=checkpoint)
    stored = {f"static/{release}/{name}": content for name, content in files.items()}
    manifest = json.dumps({"id": release, "page": page, "files": list(stored)})
    # The page comes last, so that a folder that is being served never names a missing file.
    stored |= {
        "static/runtime.js": files["runtime.js"],
        SERVICE_WORKER: f"const RELEASE = {manifest};\n".encode() + files[f"dist/{SERVICE_WORKER}"],
        "index.html": page.encode(),
    }
    for name, content in stored.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for marker in list(folder.glob(f"static/{'[0-9a-f]' * RELEASE_DIGITS}/pyodide")):
        if marker.parent.name != release:
            shutil.rmtree(marker.parent)
