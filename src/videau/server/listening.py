"""Listening on a port and serving the app until told to stop."""

import errno
import gc
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from videau.locale import N_
from videau.rules import VideauError
from videau.server.limits import SOCKET_MESSAGE_BYTES

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""The hosts that stand for every address of the machine, each with its loopback."""

_OPEN_FILES = 10_240
_SWEEP = 15 * 60  # seconds between two full garbage collections
_BUSY = N_(
    "Port {port} is already in use. If Videau is running, open {address}; "
    "otherwise choose another port with: videau serve --port {other}"
)


def address(host: str, port: int) -> str:
    """Where a browser on this machine finds a server that listens there."""
    name = EVERYWHERE.get(host, host)
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def network_address() -> str | None:
    """This machine's address on the local network, if it is on one."""
    # Connecting a datagram socket only looks up a route: nothing is sent to this reserved address.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    with suppress(OSError):  # A network with no way out has no such route.
        known = socket.gethostbyname_ex(socket.gethostname())[2]
        return next((each for each in known if not each.startswith("127.")), None)
    return None


def tune_process() -> None:
    """Set up this process, which does nothing else, for many sockets and short waits."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    # The event loop waits this long for the interpreter after each read or write, whenever another
    # thread runs Python: compiling the engine, reading a file, wording a review.
    sys.setswitchinterval(0.001)
    # Every table stops for a collection. So the young ones are kept small, and the full one, which
    # walks every open match, is all but left to `Server.on_tick`.
    gc.freeze()
    gc.set_threshold(1000, 1, 10_000)


def listen(host: str, port: int) -> socket.socket:
    """Take the port; 0 asks for any free one. Raises `VideauError` with the cause."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Naming the protocol is what makes asyncio send small messages without delay.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform != "win32":  # There it would let two servers share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            other = port + 1 if port < 65535 else port - 1
            raise VideauError(_BUSY, port=port, address=address(host, port), other=other) from None
        raise VideauError(
            N_("Videau cannot listen on {host}, port {port} ({cause})."),
            host=host,
            port=port,
            cause=error.strerror,
        ) from None
    return listener


class Server(uvicorn.Server):
    """Calls `on_start` once pages can be served."""

    def __init__(self, app: FastAPI, on_start: Callable[[], object]) -> None:
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            server_header=False,
            ws_max_size=SOCKET_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # It would cost more memory than the table itself.
            ws_ping_interval=10,
            ws_ping_timeout=10,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._on_start, self._swept = on_start, time.monotonic()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_start()

    async def on_tick(self, counter: int) -> bool:
        if time.monotonic() - self._swept > _SWEEP:
            gc.collect()
            self._swept = time.monotonic()
        return await super().on_tick(counter)

    def serve_on(self, listener: socket.socket) -> None:
        with suppress(KeyboardInterrupt):
            self.run([listener])
