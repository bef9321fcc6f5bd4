"""The owner's key, a guest's recovery link, signing out, and a visitor's hold on their own data."""

from __future__ import annotations

import json
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import RedirectResponse, Response
from pydantic import field_validator

from videau.app import work
from videau.app.accounts import Account, Accounts, WrongKeyError, new_token
from videau.pages.games.files import download
from videau.pages.invitation.routes import _shared
from videau.pages.shared.context import AllTables, Language, Page, Render, ThisSite, Visitor
from videau.pages.shared.forms import Form
from videau.pages.shared.quotas import Cost, costs
from videau.server.identity import GUEST_COOKIE, cookie_header, owner_cookie
from videau.store import visitors

router = APIRouter()


class SignIn(Form):
    """`key` may be the whole link. `apart` keeps this browser's history out of the one opened."""

    key: str = ""
    apart: bool = False

    @field_validator("key")
    @classmethod
    def _end_of_link(cls, text: str) -> str:
        return text.rpartition("#")[2].strip()


async def _account(request: Request) -> Account:
    account: Account = request.scope["account"]
    return account


async def _accounts(request: Request) -> Accounts:
    accounts: Accounts = request.app.state.accounts
    return accounts


ThisAccount = Annotated[Account, Depends(_account)]
AllAccounts = Annotated[Accounts, Depends(_accounts)]


def _go(request: Request, path: str, cookie: str, token: str | None) -> Response:
    site = request.app.state.site
    headers = {} if token is None else {"Set-Cookie": cookie_header(request, site, cookie, token)}
    return RedirectResponse(path, 303, headers)


def _key_page(render: Page, name: str, account: Account, refusal: str = "") -> Response:
    return render(name, 403 if refusal else 200, own=account, refusal=refusal)


@router.get("/owner")
async def owner_page(render: Render, account: ThisAccount) -> Response:
    return _key_page(render, "account/owner.html", account)


@router.post("/owner", openapi_extra=SignIn.described())
async def become_owner(
    request: Request,
    render: Render,
    accounts: AllAccounts,
    account: ThisAccount,
    site: ThisSite,
    _: Language,
) -> Response:
    given = await SignIn.sent_in(request)
    try:
        token = await accounts.become_owner(account, given.key, apart=given.apart)
    except WrongKeyError as error:
        return _key_page(render, "account/owner.html", account, _.explain(error))
    return _go(request, "/", owner_cookie(site), token)


@router.get("/recover")
async def recover_page(render: Render, account: ThisAccount) -> Response:
    return _key_page(render, "account/recover.html", account)


@router.post("/recover", dependencies=costs(Cost.DEEP), openapi_extra=SignIn.described())
async def recover(
    request: Request, render: Render, accounts: AllAccounts, account: ThisAccount, _: Language
) -> Response:
    given = await SignIn.sent_in(request)
    try:
        token = await accounts.recover(account, given.key, apart=given.apart)
    except WrongKeyError as error:
        return _key_page(render, "account/recover.html", account, _.explain(error))
    return _go(request, "/matches", GUEST_COOKIE, token)


@router.get("/account")
async def account_page(render: Render, account: ThisAccount, alone: bool = False) -> Response:
    return render("account/devices.html", own=account, alone=alone)


@router.post("/api/account/link", dependencies=costs(Cost.GLANCE))
async def recovery_link(
    request: Request, render: Render, accounts: AllAccounts, account: ThisAccount, site: ThisSite
) -> dict[str, str]:
    """A script asks for it, so that no reload can replace the link that was just saved."""
    link = _shared(request, site, f"/recover#{await accounts.new_link(account)}")
    return {"html": bytes(render("account/recovery_link.html", link=link).body).decode()}


@router.post("/sign-out")
async def sign_out(
    request: Request, accounts: AllAccounts, account: ThisAccount, site: ThisSite
) -> Response:
    await accounts.sign_out(account)
    if account.is_owner:
        return _go(request, "/matches", owner_cookie(site), "")
    return _go(request, "/matches", GUEST_COOKIE, new_token())


@router.post("/sign-out/others", dependencies=costs(Cost.DEEP))
async def sign_out_others(accounts: AllAccounts, account: ThisAccount) -> Response:
    await accounts.sign_out_others(account)
    return RedirectResponse("/account?alone=1", 303)


@router.get("/export/progress", dependencies=costs(Cost.DEEP))
async def export_progress(tables: AllTables, visitor: Visitor) -> Response:
    def write() -> bytes:
        return json.dumps(visitors.progress(tables.store, visitor), indent=1).encode()

    return download("videau-progress.json", await work.blocking(write), "application/json")


@router.post("/forget", dependencies=costs(Cost.GLANCE))
async def forget(tables: AllTables, visitor: Visitor) -> Response:
    await tables.forget(visitor)
    tables.peers.tell_sign_out()
    return RedirectResponse("/matches", 303)
