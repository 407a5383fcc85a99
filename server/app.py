"""The routes. docs/http-api.md describes them."""

import asyncio
import json
from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, HTMLResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from compiler_bridge.reference import op_reference
from server import schemas
from server.catalogue import read_samples, summaries
from server.checkpoint import FILES, HostedCheckpoint
from server.compiles import Compiles
from server.documents import Document
from server.metrics import Metrics
from server.observing import CLIENT_LEFT, Observing
from server.page import policy, render_page
from server.pool import Pool
from server.resources import published_files
from server.settings import Settings
from server.uploads import Uploads

VERSION = version("mlir-webgpu")
Responses = dict[int | str, dict[str, Any]]

UNCHANGED: Responses = {304: {"description": "`If-None-Match` holds the current `ETag`."}}
NOT_FOUND: Responses = {404: {"model": schemas.NotFound, "description": "No such name."}}
REFUSALS: Responses = {
    408: {"model": schemas.Refused, "description": "The body was sent too slowly."},
    413: {"model": schemas.Refused, "description": "The body is too large."},
    422: {
        "model": schemas.Refused,
        "description": "The request is malformed, or its program is refused or past a limit.",
    },
    503: {
        "model": schemas.Refused,
        "description": "The queue is full, or the worker died. The same request may succeed later.",
        "headers": {"Retry-After": {"required": True, "schema": {"type": "integer"}}},
    },
}


def create_app(settings: Settings) -> FastAPI:
    metrics = Metrics()
    pool = Pool(settings, metrics)
    checkpoint = HostedCheckpoint.of(settings.checkpoint)
    app = FastAPI(
        title="mlir-webgpu",
        summary="Compiles MLIR to WGSL kernels, and the commands that run them.",
        version=VERSION,
        lifespan=lambda _: pool.running(),
        generate_unique_id_function=lambda route: route.name,
        # FastAPI's own viewers load their scripts from another origin.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.add_middleware(GZipMiddleware, compresslevel=1)
    app.add_middleware(Uploads, settings, metrics)
    app.add_middleware(Observing, metrics, policy(checkpoint))
    _add_page(app, checkpoint)
    if checkpoint:
        _add_checkpoint(app, checkpoint)
    _add_samples(app)
    _add_reference(app)
    _add_compile(app, Compiles(pool, settings, metrics))
    _add_operations(app, pool, metrics)
    _describe_request_bodies(app)
    return app


def _add_page(app: FastAPI, checkpoint: HostedCheckpoint | None) -> None:
    html = Document.of(
        render_page("static/", site=False, checkpoint=checkpoint).encode(), "text/html"
    )

    @app.head("/", include_in_schema=False)
    @app.get("/", response_class=HTMLResponse, responses=UNCHANGED)
    async def page(request: Request) -> Response:
        """The playground."""
        return html.response(request)

    @app.head("/static/{path:path}", include_in_schema=False)
    @app.get(
        "/static/{path:path}",
        response_class=Response,
        responses={200: {"content": {"*/*": {}}}, **UNCHANGED, **NOT_FOUND},
    )
    def static_file(path: str, request: Request) -> Response:
        """A file of the page. `runtime.js` is the module that runs a Program."""
        # The path is only ever a key, so no spelling of it can reach another file.
        if file := published_files().get(path):
            return Document.from_file(file).response(request)
        raise HTTPException(404, "there is no such file")


def _add_checkpoint(app: FastAPI, checkpoint: HostedCheckpoint) -> None:
    @app.get(f"/{checkpoint.address}{{name}}", include_in_schema=False)
    def checkpoint_file(name: str) -> Response:
        if name not in FILES:
            raise HTTPException(404, "there is no such file")
        # Weights hardly compress, and naming an encoding keeps them from being tried.
        return FileResponse(checkpoint.folder / name, headers={"content-encoding": "identity"})


def _add_samples(app: FastAPI) -> None:
    def document(content: object) -> Document:
        return Document.of(json.dumps(content).encode(), "application/json")

    samples = read_samples()
    listing = document(summaries(samples))
    documents = {name: document(sample) for name, sample in samples.items()}

    @app.head("/api/samples", include_in_schema=False)
    @app.get("/api/samples", response_model=list[schemas.SampleSummary], responses=UNCHANGED)
    async def list_samples(request: Request) -> Response:
        """Every sample, in the menu's order."""
        return listing.response(request)

    @app.head("/api/samples/{name}", include_in_schema=False)
    @app.get("/api/samples/{name}", response_model=schemas.Sample, responses=UNCHANGED | NOT_FOUND)
    async def get_sample(name: str, request: Request) -> Response:
        """One sample, with its source."""
        if name in documents:
            return documents[name].response(request)
        raise HTTPException(404, "there is no such sample")


def _add_reference(app: FastAPI) -> None:
    @cache
    def document() -> Document:
        return Document.of(json.dumps(op_reference()).encode(), "application/json")

    @app.get("/api/ops", response_model=list[schemas.OpReference], responses=UNCHANGED)
    def list_ops(request: Request) -> Response:
        """Every op that the compiler takes, with its meaning and an example of its syntax."""
        return document().response(request)


def _add_compile(app: FastAPI, compiles: Compiles) -> None:
    @app.post("/api/compile", response_model=schemas.Compiled, responses=REFUSALS)
    async def compile_program(request: Request) -> Response:
        """Compile one function of a module to a Program."""
        compiling = asyncio.create_task(compiles.reply_to(request.state.body))
        leaving = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([compiling, leaving], return_when=asyncio.FIRST_COMPLETED)
            if not compiling.done():
                return Response(status_code=CLIENT_LEFT)
        finally:
            compiling.cancel()
            leaving.cancel()
        reply = compiling.result()
        return Response(reply.body, reply.status, reply.headers)


def _add_operations(app: FastAPI, pool: Pool, metrics: Metrics) -> None:
    @app.head("/healthz", include_in_schema=False)
    @app.get("/healthz")
    async def health() -> schemas.Health:
        """Answers at once, whatever the workers are doing."""
        return schemas.Health(status="ok", version=VERSION, workers=len(pool.alive))

    @app.get("/metrics", response_class=PlainTextResponse)
    async def prometheus_metrics() -> Response:
        """Counters and gauges in Prometheus's text format."""
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)


def _describe_request_bodies(app: FastAPI) -> None:
    """FastAPI cannot see the compile request, because a worker parses it."""
    document = app.openapi()
    request = schemas.CompileRequest.model_json_schema(ref_template="#/components/schemas/{model}")
    document["components"]["schemas"].update(request.pop("$defs"), CompileRequest=request)
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/CompileRequest"}}}
    operation = document["paths"]["/api/compile"]["post"]
    operation["requestBody"] = {"required": True, "content": content}
    # FastAPI lists a 422 wherever there is a parameter, but any text is a valid path or name.
    for path in ("/static/{path}", "/api/samples/{name}"):
        del document["paths"][path]["get"]["responses"]["422"]
    for unused in ("HTTPValidationError", "ValidationError"):
        del document["components"]["schemas"][unused]
