from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel, field_validator

from videau.app.accounts import WrongKeyError, new_token
from videau.app.allowance import Effort
from videau.locale import LANGUAGES
from videau.pages.shared.context import Render, TheApp, ThisVisit, Visitor
from videau.pages.shared.links import SecretLinkView, secret_link
from videau.pages.shared.quotas import costs

router = APIRouter()


class SignIn(BaseModel):
    """`key` may be the whole link. `apart` keeps this browser's history out of the one opened."""

    key: str = ""
    apart: bool = False

    @field_validator("key")
    @classmethod
    def _end_of_link(cls, text: str) -> str:
        return text.rpartition("#")[2].strip()


@router.get("/owner")
async def owner_page(render: Render) -> Response:
    return render("account/owner.html")


@router.post("/owner")
async def become_owner(
    given: Annotated[SignIn, Form()], render: Render, app: TheApp, visit: ThisVisit
) -> Response:
    try:
        if token := await app.accounts.become_owner(visit.account, given.key, apart=given.apart):
            visit.remember("owner", token)
    except WrongKeyError as error:
        return render("account/owner.html", 403, refusal=visit.language.explain(error))
    return RedirectResponse("/", 303)


@router.get("/recover")
async def recover_page(render: Render) -> Response:
    return render("account/recover.html")


@router.post("/recover", dependencies=costs(Effort.DEEP))
async def recover(
    given: Annotated[SignIn, Form()], render: Render, app: TheApp, visit: ThisVisit
) -> Response:
    try:
        if token := await app.accounts.recover(visit.account, given.key, apart=given.apart):
            visit.remember("guest", token)
    except WrongKeyError as error:
        return render("account/recover.html", 403, refusal=visit.language.explain(error))
    return RedirectResponse("/matches", 303)


@router.get("/account")
async def account_page(render: Render, alone: bool = False) -> Response:
    return render("account/devices.html", alone=alone)


@router.post("/api/account/link", dependencies=costs(Effort.GLANCE))
async def recovery_link(request: Request, app: TheApp, visit: ThisVisit) -> SecretLinkView:
    """A script asks for it, so that no reload can replace the link that was just saved."""
    secret = await app.accounts.new_link(visit.account)
    return secret_link(request, "account/recovery_link.html", f"/recover#{secret}")


@router.post("/sign-out")
async def sign_out(app: TheApp, visit: ThisVisit) -> Response:
    await app.accounts.sign_out(visit.account)
    if visit.account.is_owner:
        visit.remember("owner", "")
    else:
        visit.remember("guest", new_token())
    return RedirectResponse("/matches", 303)


@router.post("/sign-out/others", dependencies=costs(Effort.DEEP))
async def sign_out_others(app: TheApp, visit: ThisVisit) -> Response:
    await app.accounts.sign_out_others(visit.account)
    return RedirectResponse("/account?alone=1", 303)


@router.post("/forget", dependencies=costs(Effort.GLANCE))
async def forget(app: TheApp, visitor: Visitor) -> Response:
    await app.accounts.forget(visitor)
    return RedirectResponse("/matches", 303)


@router.get("/language/{language}")
async def switch_language(language: str, visit: ThisVisit, back: str = "/") -> Response:
    if language in LANGUAGES:
        visit.remember("language", language)
    local = back.startswith("/") and back[1:2] not in ("/", "\\") and back.isprintable()
    return RedirectResponse(back if local else "/", 303)
