"""Puts the API together, with its documentation and the UI."""

import gc
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from threading import Event, Thread
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.openapi.docs import get_swagger_ui_html
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from lutsweep import resources
from lutsweep.api import (
    account_routes,
    annotation_routes,
    comparison_routes,
    core_history_routes,
    core_routes,
    detail_routes,
    error_handlers,
    health_routes,
    keeping_routes,
    literature_routes,
    report_routes,
    result_routes,
    sweep_routes,
    target_routes,
    user_routes,
    worker_routes,
)
from lutsweep.api.dependencies import authorise
from lutsweep.context import Context
from lutsweep.errors import NotFoundError
from lutsweep.services.searches import advance_until
from lutsweep.services.sweeper import sweep_until
from lutsweep.services.views import ErrorBody
from lutsweep.settings import Settings

PREFIX = "/api/v1"
MAX_BODY_BYTES = 16 * 2**20


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.context = Context.of(Settings())
    _ = app.state.context.toolchain.versions  # now, so that they are the workers' versions too
    gc.freeze()  # or a full collection would pause a request to walk every loaded module
    gc.set_threshold(50_000)  # a large sweep makes a million objects, and hardly any cycles
    stop = Event()
    for loop in (sweep_until, advance_until):
        Thread(target=loop, args=(stop, app.state.context), daemon=True).start()
    yield
    stop.set()


def create_app() -> FastAPI:
    app = FastAPI(
        title="lutsweep",
        version=version("lutsweep"),
        description="Sweep variants of FPGA cores, and read their area, Fmax and throughput.",
        openapi_url=f"{PREFIX}/openapi.json",
        docs_url=None,  # FastAPI's own pages load from a CDN
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        lifespan=_lifespan,
    )
    error_handlers.install(app)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY_BYTES)
    app.add_middleware(GZipMiddleware, compresslevel=4)

    error: dict[str, Any] = {"model": ErrorBody, "description": "Refused, with the reason"}
    api = APIRouter(dependencies=[Depends(authorise)])
    for routes in (
        core_routes,
        target_routes,
        sweep_routes,
        result_routes,
        detail_routes,
        core_history_routes,
        comparison_routes,
        report_routes,
        literature_routes,
        keeping_routes,
        annotation_routes,
        user_routes,
        worker_routes,
    ):
        api.include_router(routes.router)
    # An account's own routes are open to viewers too, and each names whom it needs.
    for router in (api, account_routes.router):
        app.include_router(router, prefix=PREFIX, responses={"default": error})
    app.include_router(health_routes.router)

    @app.get("/docs", include_in_schema=False)
    def docs() -> Response:
        return get_swagger_ui_html(
            openapi_url=f"{PREFIX}/openapi.json",
            title="lutsweep API",
            swagger_js_url="/swagger/swagger-ui-bundle.js",
            swagger_css_url="/swagger/swagger-ui.css",
            swagger_favicon_url="/favicon.svg",
            swagger_ui_parameters={"validatorUrl": None},
        )

    @app.get("/api/{path:path}", include_in_schema=False)
    def not_a_page(path: str) -> None:
        raise NotFoundError(f"There is nothing to GET at /api/{path}. The API is listed at /docs.")

    @app.middleware("http")
    async def finish_response(
        request: Request, answer: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = await answer(request)
        if response.status_code == 413:  # the limit's own answer is plain text
            message = f"The request is larger than the limit of {MAX_BODY_BYTES // 2**20} MiB."
            response = error_handlers.error_response(413, "too_large", message)
        hashed = request.url.path.startswith("/assets/") and response.status_code == 200
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if hashed else "no-cache"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["X-Frame-Options"] = "DENY"
        return response

    app.frontend("/", directory=resources.UI, fallback="index.html", check_dir=False)
    return app
