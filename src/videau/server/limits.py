"""What one guest may ask of a server, so that the others can play on. See docs/hosting.md."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from videau.app.accounts import Account
from videau.app.allowance import Allowance, QuotaError, Quotas
from videau.locale import N_

SOCKET_MESSAGE_BYTES = 2 * 1024

_TOO_FAST = N_("Too many requests: the limit is {rate} a second. Try again in {wait} s.")
_WORKED_OUT = N_("You have used your share of the engine for now. Try again in {wait} s.")
_TOO_MANY_PAGES = N_("Too many boards are open: the limit is {limit}. Close some, then reload.")
_TOO_MANY_JOBS = N_("Too much is under way: the limit is {limit} at once. Try again in {wait} s.")
_TOO_MANY_LOOKS = N_("This server runs {limit} of your rollouts at a time. Stop one, or wait.")
_ONE_UPLOAD = N_("This server imports one of your files at a time. Try again in {wait} s.")
_BUSY = N_("The server is busy with other work. Try again in {wait} s.")


class Rate(NamedTuple):
    a_second: float
    at_once: float


@dataclass(frozen=True, kw_only=True)
class Limits(Quotas):
    """For each guest. Cookies cost nothing, so all the guests of one address share `crowd` times
    the rates and the counts of things at once.
    """

    requests: Rate = Rate(20, 200)  # noqa: RUF009 - a tuple
    work: Rate = Rate(1, 120)  # noqa: RUF009
    jobs: int = 4
    looks: int = 2
    sockets: int = 12
    crowd: int = 20
    # For everyone together.
    spectators: int = 100
    all_jobs: int = 32
    all_sockets: int = 5000


_Shares = dict[str, int]
"""Each account that a visitor draws on, with its size in guests."""


class _Buckets:
    """A token bucket for each account, kept as the moment at which it will be full again."""

    def __init__(self, rate: Rate, complaint: str) -> None:
        self._rate, self._complaint = rate, complaint
        self._full_at: dict[str, float] = {}
        self._sweep_at = 1000

    def take(self, shares: _Shares, cost: float) -> None:
        now, (a_second, at_once) = time.monotonic(), self._rate
        after = {
            account: max(self._full_at.get(account, now), now) + cost / (a_second * size)
            for account, size in shares.items()
        }
        if (early := max(after.values(), default=now) - now - at_once / a_second) > 1e-6:
            raise QuotaError(self._complaint, wait=math.ceil(early), rate=f"{a_second:g}")
        self._full_at |= after
        if len(self._full_at) > self._sweep_at:
            self._full_at = {account: at for account, at in self._full_at.items() if at > now}
            self._sweep_at = 1000 + 2 * len(self._full_at)


class _Places:
    """Counts what each account holds at once."""

    def __init__(self, each: int, in_all: int, complaint: str) -> None:
        self._each, self._in_all, self._complaint = each, in_all, complaint
        self._held: Counter[str] = Counter()

    @contextmanager
    def hold(self, shares: _Shares) -> Iterator[None]:
        # However large a crowd, it leaves half of the places to others.
        most = {name: min(self._each * size, self._in_all // 2) for name, size in shares.items()}
        for account, limit in most.items():
            if self._held[account] >= limit:
                raise QuotaError(self._complaint, wait=2, limit=limit)
        if most and self._held[""] >= self._in_all:
            raise QuotaError(_BUSY, wait=5)
        self._held.update(["", *most])
        try:
            yield
        finally:
            for account in ("", *most):
                self._held[account] -= 1
                if not self._held[account]:
                    del self._held[account]


class Meters:
    """What each guest has used on this server. The owner has no limits."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.requests = _Buckets(limits.requests, _TOO_FAST)
        self.work = _Buckets(limits.work, _WORKED_OUT)
        self.backlog = _Buckets(limits.work, _WORKED_OUT)
        self.jobs = _Places(limits.jobs, limits.all_jobs, _TOO_MANY_JOBS)
        self.uploads = _Places(1, limits.all_jobs, _ONE_UPLOAD)
        self.looks = _Places(limits.looks, limits.all_jobs, _TOO_MANY_LOOKS)
        self.sockets = _Places(limits.sockets, limits.all_sockets, _TOO_MANY_PAGES)


class MeteredAllowance(Allowance):
    """`address` is None where it tells no visitors apart."""

    def __init__(self, meters: Meters, account: Account, address: str | None) -> None:
        self._meters, self._shares = meters, _Shares()
        if not account.is_owner:
            self.quotas = meters.limits
            self._shares[account.visitor] = 1
            if address:
                self._shares[address] = meters.limits.crowd
        self.spectators = meters.limits.spectators

    def spend(self, effort: int) -> None:
        self._meters.work.take(self._shares, effort)

    async def spend_on_backlog(self, effort: int) -> None:
        while True:
            try:
                return self._meters.backlog.take(self._shares, effort)
            except QuotaError as error:
                await asyncio.sleep(error.wait or 1)

    def count_message(self) -> None:
        self._meters.requests.take(self._shares, 1)

    def job(self) -> AbstractContextManager[None]:
        return self._meters.jobs.hold(self._shares)

    def upload(self) -> AbstractContextManager[None]:
        return self._meters.uploads.hold(self._shares)

    def look(self) -> AbstractContextManager[None]:
        return self._meters.looks.hold(self._shares)

    def socket(self) -> AbstractContextManager[None]:
        return self._meters.sockets.hold(self._shares)
