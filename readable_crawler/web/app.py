"""The web application: its routes for the tester page, the HTTP API and static files."""

from itertools import groupby
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from .._version import __version__
from .gate import Access, Gate
from .page import page_file
from .problems import MAX_BODY_BYTES, Problem, answer_http_error, answer_invalid_request
from .reader import reader_routes
from .schema import Error, ExtractRequest, Health, Record
from .service import Service


def create_app(service: Service, access: Access, archive: Path | None = None) -> FastAPI:
    app = FastAPI(
        title="readable-crawler",
        summary="A web page in, its article out.",
        version=__version__,
        docs_url=None,  # both viewers load from a CDN
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        middleware=[Middleware(Gate, access), Middleware(RequestBodyLimitMiddleware, MAX_BODY_BYTES)],
        exception_handlers={HTTPException: answer_http_error, RequestValidationError: answer_invalid_request},
    )
    # This only describes the token. The gate checks it, before a body is read.
    security = [Depends(HTTPBearer(auto_error=False))] if access.token else []

    @app.post("/extract", operation_id="extract", response_model=Record, responses=_errors(), dependencies=security)
    async def extract(request: ExtractRequest) -> Response:
        """Extract the article from a page that is sent, or from a URL with all its pages."""
        return Response(await service.record(request), media_type="application/json")

    @app.head("/health", include_in_schema=False)
    @app.get("/health", operation_id="health")
    async def health() -> Health:
        """Answers while the server runs, however busy its workers are. It needs no token."""
        return Health(status="ok", version=__version__)

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> Response:
        return page_file("reader.html" if archive else "tester.html")

    if archive:
        app.include_router(reader_routes(archive))

        @app.get("/tester", include_in_schema=False)
        async def tester() -> Response:
            return page_file("tester.html")

    @app.get("/static/{name}", include_in_schema=False)
    async def static(name: str) -> Response:
        return page_file(name)

    return app


def _errors() -> dict[int | str, dict[str, Any]]:
    elsewhere = (Problem.NOT_FOUND, Problem.METHOD_NOT_ALLOWED, Problem.ARCHIVE_UNREADABLE)
    possible = (problem for problem in Problem if problem not in elsewhere)
    return {
        status: {"model": Error, "description": "; ".join(f"`{each.code}`: {each.meaning}" for each in problems)}
        for status, problems in groupby(possible, lambda problem: problem.status)
    }
