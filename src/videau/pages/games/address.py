"""What the address of My games asks for."""

from datetime import date
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Query
from pydantic import BaseModel, Field, model_validator

from videau.app.season import MatchKind, MatchOrder, MatchQuery, MatchResult
from videau.records import NAME_LIMIT

_Text = Annotated[str, Field(max_length=NAME_LIMIT)]


class ListAddress(BaseModel):
    q: _Text = ""
    opponent: _Text = ""
    event: _Text = ""
    first: date | None = Field(None, alias="from")
    last: date | None = Field(None, alias="to")
    kind: MatchKind | None = None
    result: MatchResult | None = None
    sort: MatchOrder | None = None
    page: Annotated[int, Field(ge=1, le=10**6)] = 1

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """A form sends its empty fields too."""
        return {name: value for name, value in fields.items() if value != ""}

    @property
    def filters(self) -> int:
        """How many are set, besides the words."""
        return sum(
            map(bool, (self.opponent, self.event, self.first, self.last, self.kind, self.result))
        )

    @property
    def is_asking(self) -> bool:
        return bool(self.q or self.filters or self.sort)

    def search(self, page: int | None = None) -> str:
        """The query string, with its question mark if it has anything to say."""
        wanted = self.model_copy(update={"page": page or self.page})
        fields = wanted.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        return f"?{urlencode(fields)}" if fields else ""

    def query(self, computer: str) -> MatchQuery:
        return MatchQuery(
            words=self.q,
            computer=computer,
            opponent=self.opponent,
            event=self.event,
            first=self.first,
            last=self.last,
            kind=self.kind,
            result=self.result,
            order=self.sort or MatchOrder.RECENT,
        )


ThisList = Annotated[ListAddress, Query()]
"""The pages that lead back to the list carry it in their own address."""
