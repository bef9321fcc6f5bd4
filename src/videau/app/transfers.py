"""Runs imports and exports beside everything else: in short steps, in turns, and at their cost."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterable, Callable, Iterator
from contextlib import ExitStack, aclosing
from dataclasses import dataclass, field
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, TypeVar, cast

from videau.app import work
from videau.app.allowance import UNIT_SECONDS, UNLIMITED, Allowance, Effort, QuotaError
from videau.app.exporting import Export
from videau.app.importing import Import, ImportedFile
from videau.formats import Format
from videau.formats.limits import MAX_ARCHIVE_BYTES, MAX_FILE_BYTES, MEGABYTE, TOO_LARGE, check_size
from videau.formats.zips import is_zip
from videau.locale import N_
from videau.rules import VideauError
from videau.store import Store, StoreError

T = TypeVar("T")

PATIENCE = 15.0
"""Seconds for which an import goes on while nobody follows it."""

_GLIMPSE = 0.4  # seconds between two reports of progress
_STEPS_AT_ONCE = 3  # Each thread that runs Python slows every page down.
_REMEMBERED = 128
_UPLOAD_SECONDS = 900
_SILENCE_SECONDS = 30
_HELD_IN_MEMORY = 4 * MEGABYTE


@dataclass
class Upload:
    """One file's import, which outlives the request that brought it."""

    progress: Import
    files: list[ImportedFile] = field(default_factory=list)
    followed: float = field(default_factory=time.monotonic)
    cancelled: bool = False
    task: asyncio.Task[None] = field(init=False)

    async def follow(self) -> bool:
        """Wait for a moment at most. True once it has ended."""
        self.followed = time.monotonic()
        await asyncio.wait([self.task], timeout=_GLIMPSE)
        return self.task.done()

    def is_unwanted(self) -> bool:
        self.cancelled |= time.monotonic() - self.followed > PATIENCE
        return self.cancelled


@dataclass
class Download:
    """It has `ended` without being `whole` if it was given up, or failed."""

    ticket: str
    progress: Export
    ended: bool = False
    whole: bool = False


def upload_limits(allowance: Allowance) -> tuple[int, int]:
    """The bytes of one match file, and of a zip."""
    if (quotas := allowance.quotas) is None:
        return MAX_FILE_BYTES, MAX_ARCHIVE_BYTES
    return quotas.upload_bytes, quotas.archive_bytes


class Transfers:
    """The latest import and export of each visitor, in this process."""

    def __init__(self, store: Store) -> None:
        self._store, self._turns = store, asyncio.Semaphore(_STEPS_AT_ONCE)
        self._running: set[asyncio.Task[None]] = set()
        self._uploads: dict[str, Upload] = {}
        self._downloads: dict[str, Download] = {}

    async def upload(
        self,
        visitor: str,
        name: str,
        chunks: AsyncIterable[bytes],
        allowance: Allowance = UNLIMITED,
        *,
        stated_size: int = 0,
        background: bool = False,
    ) -> Upload:
        """Receive a file and start to import it. One in the `background` is `follow`ed here."""
        with ExitStack() as held:
            held.enter_context(allowance.upload())
            allowance.spend(Effort.GLANCE)
            file = cast(BinaryIO, held.enter_context(SpooledTemporaryFile(_HELD_IN_MEMORY)))
            await _receive(chunks, file, stated_size, upload_limits(allowance))
            upload = Upload(Import(self._store, visitor, allowance.quotas))
            steps = self._paced(allowance, upload.progress.steps(name, file), upload.is_unwanted)
            upload.task = asyncio.create_task(_collect(steps, upload.files, held.pop_all()))
        self._running.add(upload.task)
        upload.task.add_done_callback(self._running.discard)
        if background:
            _remember(self._uploads, visitor, upload)
        return upload

    async def follow(self, visitor: str, *, stop: bool, forget: bool) -> Upload | None:
        """The import in the background, a moment later. `forget` it if it has then ended."""
        if upload := self._uploads.get(visitor):
            upload.cancelled |= stop
            if await upload.follow() and forget and self._uploads.get(visitor) is upload:
                del self._uploads[visitor]
        return upload

    async def download(
        self, visitor: str, to: Format, allowance: Allowance = UNLIMITED, ticket: str = ""
    ) -> AsyncGenerator[bytes, None]:
        """A zip of the whole history. No step is made before the last one's bytes are taken."""
        await work.blocking(self._store.check)  # Later, a failure can only break the download.
        download = Download(ticket, Export(self._store, visitor, to))
        _remember(self._downloads, visitor, download)

        async def chunks() -> AsyncGenerator[bytes, None]:
            try:
                async with aclosing(self._paced(allowance, download.progress.chunks())) as steps:
                    async for chunk in steps:
                        yield chunk
                download.whole = True
            finally:
                download.ended = True

        return chunks()

    async def follow_download(self, visitor: str, ticket: str) -> Download | None:
        await asyncio.sleep(_GLIMPSE)
        download = self._downloads.get(visitor)
        return download if download and download.ticket == ticket else None

    async def _paced(
        self, allowance: Allowance, steps: Iterator[T], unwanted: Callable[[], bool] = lambda: False
    ) -> AsyncGenerator[T, None]:
        """A guest pays for each step's time, and waits when they cannot."""
        owed = 0.0
        while not unwanted():
            if owed >= UNIT_SECONDS:
                try:
                    allowance.spend(1)
                    owed -= UNIT_SECONDS
                except QuotaError:
                    await asyncio.sleep(UNIT_SECONDS)
                continue
            async with self._turns:
                made, seconds = await work.timed(lambda: list(islice(steps, 1)))
            if not made:
                return
            owed += seconds
            yield made[0]


async def _receive(
    chunks: AsyncIterable[bytes], file: BinaryIO, stated: int, limits: tuple[int, int]
) -> None:
    """Refused on its stated size, or as soon as too much has come."""
    start, size, now = b"", 0, asyncio.get_running_loop().time
    deadline = now() + _UPLOAD_SECONDS
    try:
        async with asyncio.timeout(_SILENCE_SECONDS) as timer:
            async for chunk in chunks:
                start, size = (start + chunk[:4])[:4], size + len(chunk)
                check_size(max(stated, size), limits[len(start) < 4 or is_zip(start)], TOO_LARGE)
                await work.blocking(file.write, chunk)
                timer.reschedule(min(now() + _SILENCE_SECONDS, deadline))
        await work.blocking(file.seek, 0)
    except TimeoutError:
        slow = N_("The upload paused for {pause} s, or passed the limit of {limit} minutes.")
        raise VideauError(slow, pause=_SILENCE_SECONDS, limit=_UPLOAD_SECONDS // 60) from None
    except OSError as error:
        no_room = N_("The server cannot hold this file ({cause}), so nothing was imported.")
        raise StoreError(no_room, cause=error.strerror) from None


async def _collect(
    steps: AsyncIterable[ImportedFile | None], files: list[ImportedFile], held: ExitStack
) -> None:
    with held:
        async for file in steps:
            if file is not None:
                files.append(file)


def _remember(latest: dict[str, T], visitor: str, transfer: T) -> None:
    """Only the latest are kept. An import that is forgotten cannot be followed, and stops."""
    latest.pop(visitor, None)
    latest[visitor] = transfer
    if len(latest) > _REMEMBERED:
        del latest[next(iter(latest))]
