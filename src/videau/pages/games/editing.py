"""Putting right a match's names, date and event."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel, Field

from videau.app.allowance import Effort
from videau.app.season import NoSuchDayError, Particulars, particulars_of
from videau.pages.games.address import ThisList
from videau.pages.shared.context import Language, Render, TheApp, Visitor
from videau.pages.shared.quotas import costs
from videau.records import DETAILS, NAME_LIMIT
from videau.rules import Side

router = APIRouter()

_Text = Annotated[str, Field(max_length=NAME_LIMIT)]
_SIDES = {"white": Side.WHITE, "black": Side.BLACK}


class EditForm(BaseModel):
    white: _Text = ""
    black: _Text = ""
    date: _Text = ""
    event: _Text = ""
    round: _Text = ""
    site: _Text = ""
    own: Literal["white", "black", "neither"] = "neither"

    def particulars(self) -> Particulars:
        details = {name: getattr(self, name) for name in DETAILS}
        return Particulars((self.white, self.black), details, _SIDES.get(self.own))


@router.get("/matches/{match_id}/edit", dependencies=costs(Effort.GLANCE))
async def edit_page(
    match_id: str, address: ThisList, render: Render, app: TheApp, visitor: Visitor
) -> Response:
    return await _form(match_id, address, render, app, visitor)


@router.post("/matches/{match_id}/edit", dependencies=costs(Effort.GLANCE))
async def edit(
    match_id: str,
    form: Annotated[EditForm, Form()],
    address: ThisList,
    render: Render,
    app: TheApp,
    visitor: Visitor,
    _: Language,
) -> Response:
    try:
        await app.season.edit(visitor, match_id, form.particulars())
    except NoSuchDayError as error:
        refused = form.particulars(), _.explain(error)
        return await _form(match_id, address, render, app, visitor, *refused)
    return RedirectResponse(f"/matches{address.search()}#match-{match_id}", 303)


async def _form(
    match_id: str,
    address: ThisList,
    render: Render,
    app: TheApp,
    visitor: str,
    typed: Particulars | None = None,
    refusal: str = "",
) -> Response:
    record = await app.season.editable(visitor, match_id)
    opponents, events = await app.season.choices(visitor)
    return render(
        "games/edit.html",
        422 if refusal else 200,
        record=record,
        shown=typed or particulars_of(record),
        refusal=refusal,
        search=address.search(),
        opponents=opponents,
        events=events,
        limit=NAME_LIMIT,
    )
