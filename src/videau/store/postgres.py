"""PostgreSQL: opening a database that several servers share, and the line between them."""

import json
import logging
import queue
import secrets
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

import sqlalchemy as sa

from videau.locale import N_
from videau.store.database import StoreError, bring_up_to_date, cause_of

log = logging.getLogger(__name__)

Message = dict[str, Any]

_CHANNEL = "videau"
_MIGRATION_LOCK = int.from_bytes(b"videau")
_SERVING_LOCK = _MIGRATION_LOCK + 1
_NOT_AN_ADDRESS = N_("A database is given as postgresql://user:password@host/name.")
_NO_DRIVER = N_(
    'PostgreSQL needs the “postgres” extra. In the clone, run: pip install ".[postgres]"'
)
# Without these, a database that has vanished from the network is waited for during hours.
_PATIENCE = {"connect_timeout": "5", "keepalives_idle": "10", "tcp_user_timeout": "15000"}


def open_postgres(address: str) -> sa.Engine:
    """The database at that URL, with its tables created or migrated. Raises `StoreError`."""
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        raise StoreError(_NOT_AN_ADDRESS) from None
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise StoreError(_NOT_AN_ADDRESS)
    name = url.set(query={}).render_as_string(hide_password=True)
    url = url.set(drivername="postgresql+psycopg", query=_PATIENCE | dict(url.query))
    try:
        engine = sa.create_engine(url, hide_parameters=True, pool_pre_ping=True)
    except ImportError:
        raise StoreError(_NO_DRIVER) from None
    try:
        with engine.begin() as connection:
            # Servers that start together take turns.
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            bring_up_to_date(connection, name)
    except (sa.exc.DBAPIError, StoreError) as error:
        engine.dispose()
        if isinstance(error, StoreError):
            raise
        failed = N_("Videau cannot open the database {path} ({cause}).")
        raise StoreError(failed, path=name, cause=cause_of(error)) from None
    return engine


def is_in_use(connection: sa.Connection) -> bool:
    """Whether a server is running on the database."""
    return not connection.scalar(sa.select(sa.func.pg_try_advisory_xact_lock(_SERVING_LOCK)))


class Channel:
    """LISTEN and NOTIFY between the servers of one database. None hears its own messages.

    A message is at most 8,000 bytes of JSON, and its field `from` names its sender.
    """

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._name = secrets.token_hex(8)
        self._outbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def send_on_commit(self, connection: sa.Connection, message: Message) -> None:
        connection.execute(sa.select(sa.func.pg_notify(_CHANNEL, self._signed(message))))

    def send(self, message: Message) -> None:
        """Returns at once. The message is lost if the line is down."""
        self._outbox.put(message)

    def listen(self, heard: Callable[[Message], object], connected: Callable[[], object]) -> None:
        """Both are called on another thread; before `connected`, messages may have been missed."""
        self._thread = threading.Thread(
            target=self._stay_connected, args=(heard, connected), name="videau-channel", daemon=True
        )
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._thread is not None:
            self._thread.join(2)

    def _signed(self, message: Message) -> str:
        return json.dumps(message | {"from": self._name})

    def _stay_connected(
        self, heard: Callable[[Message], object], connected: Callable[[], object]
    ) -> None:
        import psycopg

        arguments, options = self._engine.dialect.create_connect_args(self._engine.url)
        complained = False
        while not self._closed.is_set():
            try:
                with closing(psycopg.connect(*arguments, **options, autocommit=True)) as line:
                    line.execute("SELECT pg_advisory_lock_shared(%s)", (_SERVING_LOCK,))
                    line.execute(f"LISTEN {_CHANNEL}")
                    complained = False
                    connected()
                    while not self._closed.is_set():
                        self._exchange(line, heard)
            except psycopg.Error as error:
                if not complained:
                    log.warning("The database does not answer: %s", cause_of(error))
                complained, self._outbox = True, queue.SimpleQueue()
                self._closed.wait(1)

    def _exchange(self, line: Any, heard: Callable[[Message], object]) -> None:
        for notice in line.notifies(timeout=0.1):
            with suppress(ValueError, TypeError, KeyError):  # It is not one of ours.
                if (message := json.loads(notice.payload))["from"] != self._name:
                    heard(message)
        if waiting := [self._signed(self._outbox.get()) for _ in range(self._outbox.qsize())]:
            each = "SELECT pg_notify(%s, message) FROM unnest(%s::text[]) AS message"
            line.execute(each, (_CHANNEL, waiting))
