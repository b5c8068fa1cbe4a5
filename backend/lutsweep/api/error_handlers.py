"""Gives every error one shape: {"error": {"code", "message", "choices"}}."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from lutsweep.errors import DiskFullError, InvalidRequestError, LutsweepError, UnknownChoiceError
from lutsweep.services.views import ErrorBody, ErrorDetail

MAX_PROBLEMS_LISTED = 5


def error_response(
    status: int,
    code: str,
    message: str,
    choices: list[str] | None = None,
    headers: Mapping[str, str] | None = None,
) -> JSONResponse:
    body = ErrorBody(error=ErrorDetail(code=code, message=message, choices=choices))
    return JSONResponse(body.model_dump(), status, headers)


def install(app: FastAPI) -> None:
    @app.exception_handler(LutsweepError)
    def refused(_: Request, error: LutsweepError) -> JSONResponse:
        choices = error.choices if isinstance(error, UnknownChoiceError) else None
        challenge = {"WWW-Authenticate": "Bearer"} if error.http_status == 401 else None
        return error_response(error.http_status, error.code, str(error), choices, challenge)

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        problems = [
            f"{'.'.join(map(str, problem['loc'][1:] or problem['loc']))}: {problem['msg']}."
            for problem in error.errors()[:MAX_PROBLEMS_LISTED]
        ]
        return error_response(422, InvalidRequestError.code, " ".join(problems))

    @app.exception_handler(HTTPException)
    def http(_: Request, error: HTTPException) -> JSONResponse:
        code = HTTPStatus(error.status_code).name.lower()
        return error_response(error.status_code, code, error.detail, headers=error.headers)

    @app.exception_handler(OperationalError)
    def no_database(_: Request, error: OperationalError) -> JSONResponse:
        reason = str(error.orig).splitlines()[0]
        return error_response(503, "database_unavailable", f"PostgreSQL failed: {reason}")

    @app.exception_handler(Exception)
    def unexpected(_: Request, error: Exception) -> JSONResponse:
        if full := DiskFullError.behind(error):
            return error_response(full.http_status, full.code, str(full))
        return error_response(500, "internal_error", "The service failed. Its log has the cause.")
