"""Reading the forms that pages post."""

from __future__ import annotations

from typing import Any, Self
from urllib.parse import parse_qsl

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError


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
