"""What stands in for accounts: a browser holds a random token, which leads to one history."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from hmac import compare_digest

from videau.app import work
from videau.app.library import Library
from videau.app.table import Refusal, Tables
from videau.app.table.seats import hashed
from videau.locale import N_
from videau.records import LOCAL, NOBODY
from videau.rules import VideauError
from videau.store import ConflictError, sessions

_NOT_THE_KEY = N_("That is not the key of this server. Copy all of it, then try again.")
_OWNERS_BROWSER = N_("This browser holds the owner’s games. Sign it out first, in My games.")
_NO_LINK_FOR_OWNER = N_("The owner needs no recovery link: the key opens their games.")
_NO_WAY_BACK = N_("Make a recovery link first: without one, signing out would lose your games.")


class WrongKeyError(VideauError):
    """A key or a link that opens nothing."""


def new_token() -> str:
    return secrets.token_urlsafe(32)


@dataclass(frozen=True, slots=True)
class Account:
    """A history, as one browser holds it. `session` is what is stored of that browser's token."""

    visitor: str
    session: str = field(repr=False)
    has_link: bool = False
    has_history: bool = False

    @property
    def is_owner(self) -> bool:
        return self.visitor == LOCAL

    @property
    def mark(self) -> str:
        """Tells a page's scripts one history from another. Empty where it is not known who asks."""
        return "" if self.visitor == NOBODY else hashed(self.visitor)[:12]

    @property
    def at_risk(self) -> bool:
        """Whether something would be lost with this browser's cookies."""
        return self.has_history and not (self.has_link or self.is_owner)


class Accounts:
    def __init__(self, tables: Tables, library: Library) -> None:
        self._peers, self._store, self._library = tables.peers, tables.store, library
        self.owner_key = new_token()  # It opens nothing until a server puts its own in its place.

    @property
    def endings(self) -> int:
        """Rises whenever a session may have ended, on any server."""
        return self._peers.sign_outs

    def newcomer(self) -> tuple[Account, str]:
        """With their browser's token."""
        name = hashed(token := new_token())
        return Account(name, name), token

    async def guest(self, token: str) -> Account | None:
        """None if that browser has been signed out."""
        found = await work.blocking(sessions.holder, self._store, hashed(token))
        if found.visitor in (NOBODY, LOCAL):
            return None
        return Account(found.visitor, hashed(token), found.has_link, found.has_history)

    async def owner(self, token: str) -> Account | None:
        """The key itself is a token too, until the owner signs the other browsers out."""
        session = self._owner_session(token)
        visitor = (await work.blocking(sessions.holder, self._store, session)).visitor
        is_open = visitor == LOCAL or (self.is_owner_key(token) and visitor != NOBODY)
        return Account(LOCAL, session) if is_open else None

    async def without_server(self) -> Account:
        """Where the app runs in the browser itself, whoever holds the device is its owner."""
        found = await work.blocking(sessions.holder, self._store, LOCAL)
        return Account(LOCAL, LOCAL, has_history=found.has_history)

    def is_owner_key(self, text: str) -> bool:
        return compare_digest(hashed(text), hashed(self.owner_key))

    def _owner_session(self, token: str) -> str:
        """With the key mixed in, a new key ends every session of the old one."""
        return hashed(f"{self.owner_key} {token}")

    async def new_owner_token(self) -> str:
        token = new_token()
        await work.blocking(sessions.begin, self._store, self._owner_session(token), LOCAL)
        return token

    async def become_owner(self, account: Account, key: str, *, apart: bool = False) -> str | None:
        """The browser's new token, if it needs one. What it did as a guest is the owner's."""
        if not self.is_owner_key(key):
            raise WrongKeyError(_NOT_THE_KEY)
        if account.is_owner:
            return None
        await self._join(account, LOCAL, apart)
        return await self.new_owner_token()

    async def new_link(self, account: Account) -> str:
        """The secret of a guest's one recovery link, which replaces any earlier one."""
        if account.is_owner:
            raise VideauError(_NO_LINK_FOR_OWNER)
        while True:
            with suppress(ConflictError):  # Another page asked at the same moment.
                secret = new_token()
                await work.blocking(sessions.set_link, self._store, account.visitor, hashed(secret))
                return secret

    async def recover(self, account: Account, secret: str, *, apart: bool = False) -> str | None:
        """The browser's new token, if it needs one. What it held joins the link's history."""
        if account.is_owner:
            raise VideauError(_OWNERS_BROWSER)
        visitor = await work.blocking(sessions.linked_to, self._store, hashed(secret))
        if visitor is None:
            raise WrongKeyError(Refusal.WRONG_KEY.value)
        if visitor == account.visitor:
            return None
        await self._join(account, visitor, apart)
        token = new_token()
        await work.blocking(sessions.begin, self._store, hashed(token), visitor)
        return token

    async def sign_out(self, account: Account) -> None:
        if not (account.is_owner or account.has_link):
            raise VideauError(_NO_WAY_BACK)
        with suppress(ConflictError):  # Another page has just done it.
            await work.blocking(sessions.begin, self._store, account.session, NOBODY)
        self._peers.tell_sign_out()

    async def sign_out_others(self, account: Account) -> None:
        first = self._owner_session(self.owner_key) if account.is_owner else account.visitor
        with suppress(ConflictError):
            await work.blocking(
                sessions.end_others, self._store, account.session, account.visitor, first
            )
        self._peers.tell_sign_out()

    async def forget(self, visitor: str) -> None:
        """Delete all that the visitor has stored, with a guest's link and what it opened."""
        await self._library.forget(visitor)
        self._peers.tell_sign_out()

    async def _join(self, guest: Account, heir: str, apart: bool) -> None:
        """Only a history with a link of its own can be left apart: any other would be lost."""
        if apart and guest.has_link:
            return
        await self._library.hand_over(guest.visitor, heir)
        self._peers.tell_sign_out()
