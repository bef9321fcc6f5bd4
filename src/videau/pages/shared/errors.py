"""Turns errors into answers: a page, JSON, or a last message on a socket."""

from typing import NotRequired

from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.requests import HTTPConnection
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1013_TRY_AGAIN_LATER
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket
from typing_extensions import TypedDict

from videau.app.allowance import QuotaError
from videau.app.errors import DamagedError, NotFoundError, StoreError
from videau.app.table import Refusal, TableError
from videau.locale import N_, Translator
from videau.pages.shared.context import render, visit_of
from videau.pages.shared.words import BODY_BYTES, TOO_MUCH
from videau.rules import RuleError, VideauError
from videau.rules.errors import excerpt

HANDLED = (VideauError, RequestValidationError, HTTPException)

_STATUS = {
    Refusal.NOT_FOUND: 404,
    Refusal.STALE: 409,
    Refusal.SEAT_TAKEN: 409,
    Refusal.NOT_YOUR_TURN: 403,
    Refusal.NOT_SEATED: 403,
    Refusal.UNAIDED: 403,
    Refusal.WRONG_KEY: 403,
}
_KINDS = {  # The first that fits gives the status, and the code for scripts.
    QuotaError: (429, "limit"),
    NotFoundError: (404, "invalid"),
    DamagedError: (422, "damaged"),
    StoreError: (503, "storage"),
    VideauError: (422, "invalid"),
}
_LIMITS = {
    "string_too_long": N_("“{field}” is too long: the limit is {limit} characters."),
    "too_long": N_("“{field}” is too long: the limit is {limit} items."),
    "less_than_equal": N_("“{field}” must be {limit} at most."),
    "greater_than_equal": N_("“{field}” must be {limit} at least."),
}


def _invalid(error: RequestValidationError | ValidationError) -> VideauError:
    """The first fault in a request, with the limit that it passes if there is one."""
    fault = error.errors()[0]
    path = [str(part) for part in fault["loc"]]
    field = excerpt(".".join(path[1:] if path[1:] and path[0] in ("body", "query") else path))
    bounds = fault.get("ctx", {})
    limit = next((bounds[key] for key in ("max_length", "le", "ge") if key in bounds), None)
    if fault["type"] in _LIMITS:
        return VideauError(_LIMITS[fault["type"]], field=field, limit=limit)
    return VideauError(N_("The value of “{field}” is not valid."), field=field)


class RefusalView(TypedDict):
    """`rule` is the one that was broken, and `wait` the seconds to let pass after a limit."""

    code: str
    message: str
    rule: str | None
    wait: NotRequired[int | None]


def _kind(error: VideauError) -> tuple[int, str]:
    if isinstance(error, TableError):
        return _STATUS.get(error.refusal, 422), error.refusal.name.lower()
    return next(answer for kind, answer in _KINDS.items() if isinstance(error, kind))


def classified(error: Exception, body_limit: int = BODY_BYTES) -> tuple[VideauError, int]:
    match error:
        case VideauError():
            return error, _kind(error)[0]
        case RequestValidationError() | ValidationError():
            return _invalid(error), 422
        case HTTPException() if error.status_code == 404:
            return NotFoundError(), 404
        case HTTPException() if error.status_code == 413:
            return VideauError(TOO_MUCH, limit=body_limit // 1024), 413
    return VideauError(N_("Videau cannot answer this request.")), getattr(error, "status_code", 400)


def refusal_view(_: Translator, error: VideauError) -> RefusalView:
    view: RefusalView = {"code": _kind(error)[1], "message": _.explain(error), "rule": None}
    if isinstance(error, RuleError):
        view |= {"code": error.reason.value, "rule": f"R{error.rule}" if error.rule else None}
    elif isinstance(error, QuotaError):
        view["wait"] = error.wait
    return view


async def close_with(socket: WebSocket, _: Translator, error: VideauError) -> None:
    await socket.send_json({"trouble": _.explain(error)})
    passing = _kind(error)[0] in (429, 503)
    await socket.close(WS_1013_TRY_AGAIN_LATER if passing else WS_1008_POLICY_VIOLATION)


def error_answer(connection: HTTPConnection, raised: Exception) -> ASGIApp:
    body_limit = connection.scope.get(MAX_BODY_SIZE_SCOPE_KEY, BODY_BYTES)
    (error, status), _ = classified(raised, body_limit), visit_of(connection).language
    if connection.scope["type"] == "websocket":

        async def refuse(scope: Scope, receive: Receive, send: Send) -> None:
            socket = WebSocket(scope, receive, send)
            await socket.accept()
            await close_with(socket, _, error)

        return refuse
    response: Response
    if connection.scope["path"].startswith(("/api/", "/health")):
        response = JSONResponse(refusal_view(_, error), status)
    else:
        too_late = isinstance(error, TableError) and error.refusal is Refusal.SEAT_TAKEN
        watch = connection.path_params.get("match_id") if too_late else None
        damaged = error.match_id if isinstance(error, DamagedError) else None
        values = {"message": _.explain(error), "watch": watch, "damaged": damaged}
        response = render(connection, "shared/templates/error.html", status, **values)
    if isinstance(error, QuotaError) and error.wait:
        response.headers["Retry-After"] = str(error.wait)
    if isinstance(raised, HTTPException):
        response.headers.update(raised.headers or {})
    return response
