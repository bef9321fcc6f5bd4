"""How much a visitor may ask for. A server measures its guests; nothing else has limits."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from enum import IntEnum

from videau.formats.limits import MEGABYTE
from videau.rules import VideauError

UNIT_SECONDS = 0.2


class Effort(IntEnum):
    """Units of a guest's work, each about a fifth of a second of one core at most."""

    GLANCE = 1
    REVIEW = 2
    DEEP = 5
    EXPORT = 20


class QuotaError(VideauError):
    """`wait` is the seconds after which the same request may succeed, if waiting is enough."""

    def __init__(self, template: str, /, *, wait: int | None = None, **values: object) -> None:
        super().__init__(template, wait=wait, **values)
        self.wait = wait


@dataclass(frozen=True, kw_only=True)
class Quotas:
    """What a guest may keep, and bring in at once."""

    unfinished: int = 50
    matches: int = 2000
    exercises: int = 50_000
    upload_bytes: int = 8 * MEGABYTE
    archive_bytes: int = 64 * MEGABYTE
    upload_turns: int = 10_000
    notes: int = 10_000
    look_bytes: int = 16 * MEGABYTE


class Allowance:
    """This one allows everything. In a subclass, a method raises `QuotaError` past its limit."""

    quotas: Quotas | None = None
    spectators: int | None = None

    def spend(self, effort: int) -> None:
        """Pay for work that is about to be done."""

    async def spend_on_backlog(self, effort: int) -> None:
        """Wait until that much may be done in the background."""

    def count_message(self) -> None:
        """Count one request, or one message on a socket."""

    def job(self) -> AbstractContextManager[None]:
        """Held during a long request."""
        return nullcontext()

    def upload(self) -> AbstractContextManager[None]:
        """Held during an import."""
        return nullcontext()

    def look(self) -> AbstractContextManager[None]:
        """Held during a deeper look or a rollout, which outlives its request."""
        return nullcontext()

    def socket(self) -> AbstractContextManager[None]:
        """Held while a table is followed."""
        return nullcontext()


UNLIMITED = Allowance()
