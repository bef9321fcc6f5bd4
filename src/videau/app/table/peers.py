"""The other servers of a shared database: which matches they change, and who is at their tables."""

import asyncio
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from videau.rules import Side
from videau.store.postgres import Channel, Message

HEARTBEAT = 2.0
SILENCE = 3.5 * HEARTBEAT
"""A server that has said nothing for so many seconds is dead, and its players have dropped."""


class Presence(NamedTuple):
    """The sides whose players are connected, and since when there has always been one."""

    sides: frozenset[Side] = frozenset()
    since: float | None = None


@dataclass
class _Peer:
    heard: float = 0
    tables: dict[str, Presence] = field(default_factory=dict)


class Peers:
    """`changed` gets the matches to read again, or None for all. `moved` gets those where someone
    came or went. Without a channel there are no peers.
    """

    def __init__(
        self,
        channel: Channel | None,
        changed: Callable[[Iterable[str] | None], object],
        moved: Callable[[Iterable[str]], object],
    ) -> None:
        self._channel, self._changed, self._moved = channel, changed, moved
        self._peers: dict[str, _Peer] = {}
        self._own: dict[str, Presence] = {}
        self.sign_outs = 0

    def at(self, match_id: str) -> list[Presence]:
        return [peer.tables[match_id] for peer in self._peers.values() if match_id in peer.tables]

    def tell(self, match_id: str, presence: Presence) -> None:
        if self._channel is None or presence == self._own.get(match_id, Presence()):
            return
        _keep(self._own, match_id, presence)
        self._channel.send({"at": match_id, "sides": list(presence.sides), "since": presence.since})

    def tell_sign_out(self) -> None:
        """Raise `sign_outs` on every server, so that each looks again at who holds its sockets."""
        self.sign_outs += 1
        if self._channel is not None:
            self._channel.send({"signed_out": True})

    async def run(self) -> None:
        """Keep in touch until cancelled."""
        if (channel := self._channel) is None:
            return
        soon = asyncio.get_running_loop().call_soon_threadsafe
        channel.listen(lambda message: soon(self._hear, message), lambda: soon(self._connected))
        try:
            while True:
                await asyncio.sleep(HEARTBEAT)
                channel.send({})
                for name, peer in list(self._peers.items()):
                    if time.monotonic() - peer.heard > SILENCE:
                        self._moved(self._peers.pop(name).tables)
        finally:
            channel.close()

    def _connected(self) -> None:
        self.sign_outs += 1
        self._changed(None)
        self._say_all()

    def _say_all(self, *, ask: bool = True) -> None:
        if self._channel is not None:
            self._channel.send({"anew": True, "ask": ask})
            own, self._own = self._own, {}
            for match_id, presence in own.items():
                self.tell(match_id, presence)

    def _hear(self, message: Message) -> None:
        stranger = message["from"] not in self._peers
        peer = self._peers.setdefault(message["from"], _Peer())
        peer.heard = time.monotonic()
        if "anew" in message:
            # Those who are still there are named again at once, and should not be seen to drop.
            asyncio.get_running_loop().call_later(1, self._moved, list(peer.tables))
            peer.tables = {}
            if message["ask"]:
                self._say_all(ask=False)
        elif stranger:
            self._say_all()
        self.sign_outs += "signed_out" in message
        if "changed" in message:
            self._changed(message["changed"])
        if "at" in message:
            presence = Presence(frozenset(map(Side, message["sides"])), message["since"])
            _keep(peer.tables, message["at"], presence)
            self._moved([message["at"]])


def _keep(tables: dict[str, Presence], match_id: str, presence: Presence) -> None:
    if presence.sides:
        tables[match_id] = presence
    else:
        tables.pop(match_id, None)
