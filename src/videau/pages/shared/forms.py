"""Reading the forms that pages post."""

from __future__ import annotations

from typing import Any, Self
from urllib.parse import parse_qsl

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError

from videau.locale import N_
from videau.rules import VideauError
from videau.rules.errors import excerpt

_LIMITS = {
    "string_too_long": N_("“{field}” is too long: the limit is {limit} characters."),
    "too_long": N_("“{field}” is too long: the limit is {limit} items."),
    "less_than_equal": N_("“{field}” must be {limit} at most."),
    "greater_than_equal": N_("“{field}” must be {limit} at least."),
}


def invalid(error: RequestValidationError | ValidationError) -> VideauError:
    """The first fault in a request, with the limit that it passes if there is one."""
    fault = error.errors()[0]
    path = [str(part) for part in fault["loc"]]
    field = excerpt(".".join(path[1:] if path[1:] and path[0] in ("body", "query") else path))
    bounds = fault.get("ctx", {})
    limit = next((bounds[key] for key in ("max_length", "le", "ge") if key in bounds), None)
    if fault["type"] in _LIMITS:
        return VideauError(_LIMITS[fault["type"]], field=field, limit=limit)
    return VideauError(N_("The value of “{field}” is not valid."), field=field)


class Form(BaseModel):
    @classmethod
    async def sent_in(cls, request: Request) -> Self:
        fields = parse_qsl((await request.body()).decode(errors="replace"))
        try:
            return cls.model_validate(dict(fields))
        except ValidationError as error:
            raise RequestValidationError(error.errors()) from None

    @classmethod
    def described(cls) -> dict[str, Any]:
        """A route's `openapi_extra`."""
        schema = cls.model_json_schema()
        shared = schema.pop("$defs", {})
        for name, field in schema["properties"].items():
            schema["properties"][name] = shared.get(field.get("$ref", "").rpartition("/")[2], field)
        content = {"application/x-www-form-urlencoded": {"schema": schema}}
        return {"requestBody": {"content": content}}
