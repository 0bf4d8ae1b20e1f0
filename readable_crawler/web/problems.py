"""Every way in which a request can fail, as a status, a stable code and a cause."""

import json
from collections.abc import Mapping
from enum import Enum

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from ..archive.errors import ArchiveError
from ..archive.reading import NoSuchArticleError
from ..extraction.errors import LimitError, NoContentError, NotHtmlError, UsageError
from ..fetching.errors import AddressRefusedError, BrowserUnavailableError, FetchError

MAX_BODY_BYTES = 48 * 2**20  # the largest page, in base64
BODY_TOO_LARGE = f"the request body is larger than {MAX_BODY_BYTES // 2**20} MiB"
_MOST_CAUSE_CHARACTERS = 1000


class Problem(Enum):
    """The name, in lower case, is the answer's `code`."""

    BAD_REQUEST = 400, "the JSON, a field, an option or a selector is wrong"
    UNAUTHORIZED = 401, "the token is missing or wrong"
    FORBIDDEN = 403, "`Host` or `Origin` names another site"
    PRIVATE_ADDRESS = 403, "the URL leads to a private address"
    NOT_FOUND = 404, "there is no such route"
    METHOD_NOT_ALLOWED = 405, "the route does not take this method"
    TOO_LARGE = 413, "the body, or the page in it, is too large"
    NOT_JSON = 415, "the body is not sent as `application/json`"
    NO_CONTENT = 422, "the page has no text and no picture"
    NOT_HTML = 422, "the page is binary data"
    LIMIT_EXCEEDED = 422, "the page is past a limit of size, nesting or time"
    INTERNAL_ERROR = 500, "a fault in the server"
    ARCHIVE_UNREADABLE = 500, "the archive cannot be read"
    FETCH_FAILED = 502, "the URL could not be fetched or rendered"
    NO_BROWSER = 503, "the page needs a browser, and the server has none"
    STOPPING = 503, "the server is stopping"

    def __init__(self, status: int, meaning: str) -> None:
        self.status = status
        self.meaning = meaning

    @property
    def code(self) -> str:
        return self.name.lower()


_PROBLEM_OF_ERROR: tuple[tuple[type[Exception], Problem], ...] = (  # subclasses first
    (UsageError, Problem.BAD_REQUEST),
    (NoSuchArticleError, Problem.NOT_FOUND),
    (ArchiveError, Problem.ARCHIVE_UNREADABLE),
    (NoContentError, Problem.NO_CONTENT),
    (NotHtmlError, Problem.NOT_HTML),
    (LimitError, Problem.LIMIT_EXCEEDED),
    (AddressRefusedError, Problem.PRIVATE_ADDRESS),
    (BrowserUnavailableError, Problem.NO_BROWSER),
    (FetchError, Problem.FETCH_FAILED),
)


class Refusal(Exception):
    def __init__(
        self,
        problem: Problem,
        cause: str,
        headers: Mapping[str, str] | None = None,
        upstream_status: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.problem = problem
        self._headers = headers
        self._upstream_status = upstream_status

    def response(self) -> Response:
        cause = str(self)
        if len(cause) > _MOST_CAUSE_CHARACTERS:  # it quotes the request; the reason stands at either end
            cause = f"{cause[: _MOST_CAUSE_CHARACTERS // 2]}…{cause[-_MOST_CAUSE_CHARACTERS // 2 :]}"
        body = {"error": cause, "code": self.problem.code, "upstream_status": self._upstream_status}
        return Response(json.dumps(body), self.problem.status, self._headers, "application/json")


def refusal_for(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    problem = next((problem for kind, problem in _PROBLEM_OF_ERROR if isinstance(error, kind)), None)
    if problem is None:
        return Refusal(Problem.INTERNAL_ERROR, f"{type(error).__name__}: {error}")
    hint = ", which this server fetches only if started with --allow-private"
    cause = f"{error}{hint if problem is Problem.PRIVATE_ADDRESS else ''}"
    return Refusal(problem, cause, upstream_status=error.status if isinstance(error, FetchError) else None)


async def answer_http_error(request: Request, error: HTTPException) -> Response:
    """The framework's own refusals, in our form."""
    match error.status_code:
        case 404:
            refusal = Refusal(Problem.NOT_FOUND, f"there is nothing at {request.url.path}; see /openapi.json")
        case 405:
            allowed = (error.headers or {}).get("Allow")
            cause = f"{request.url.path} takes {allowed}, not {request.method}"
            refusal = Refusal(Problem.METHOD_NOT_ALLOWED, cause, error.headers)
        case 413:
            refusal = Refusal(Problem.TOO_LARGE, BODY_TOO_LARGE)
        case _:
            refusal = Refusal(Problem.BAD_REQUEST, f"the body is not JSON in UTF-8: {error.__cause__ or error.detail}")
    return refusal.response()


async def answer_invalid_request(_: Request, invalid: RequestValidationError) -> Response:
    causes = []
    for error in invalid.errors():
        field = ".".join(map(str, error["loc"][1:]))
        if error["type"] == "json_invalid":
            causes.append(f"the body is not JSON: {error['ctx']['error']} (character {field})")
        elif error["type"] == "value_error":
            causes.append(str(error["ctx"]["error"]))
        elif error["type"] == "extra_forbidden":
            causes.append(f"unknown field {field}")
        else:
            causes.append(f"{field}: {error['msg']}" if field else "the body must be a JSON object with html or url")
    return Refusal(Problem.BAD_REQUEST, "; ".join(causes)).response()
