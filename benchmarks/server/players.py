"""Pairs of guests who play by link as two browsers would, and write down all that they see."""

import asyncio
import random
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from typing import Any

import httpx
from pydantic_core import from_json, to_json
from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from videau.app.accounts import new_token
from videau.server.identity import GUEST_COOKIE

Json = dict[str, Any]


class Pair:
    """One endless session. It takes an action every `pace` seconds, up to version `until`.

    `sent` and `seen` are by version. `waits` are seconds from an action to the opponent's socket.
    """

    def __init__(self, http: httpx.AsyncClient, urls: Sequence[str], seed: int) -> None:
        self._http, self._urls, self._chance = http, list(urls), random.Random(seed)
        self._cookies = [{"cookie": f"{GUEST_COOKIE}={new_token()}"} for _ in range(2)]
        self._views: list[Json | None] = [None, None]
        self._changed = [asyncio.Event(), asyncio.Event()]
        self._sent_at: dict[tuple[int, int], float] = {}
        self._last: dict[int, Json] = {}
        self.pace, self.until, self.due = 0.0, float("inf"), 0.0
        self.version = self.setbacks = 0
        self.sent: dict[int, Json] = {}
        self.seen: dict[int, bytes] = {}
        self.waits: list[float] = []
        self.refusals: Counter[str] = Counter()

    async def sit_down(self) -> None:
        url, (white, black) = self._urls[0], self._cookies
        made = await self._http.post(f"{url}/matches", data={"opponent": "link"}, headers=white)
        self.id = made.headers["location"].rpartition("/")[2]
        await self._http.post(f"{url}/matches/{self.id}/accept", headers=black)

    def go_on(self, pace: float, until: float = float("inf")) -> None:
        self.pace, self.until = pace, until
        self.due = time.monotonic() + pace * self._chance.random()
        for changed in self._changed:
            changed.set()

    async def play(self, side: int) -> None:
        """Each side starts on a server of its own, if there are two, and moves to the next."""
        for url in cycle(self._urls[side:] + self._urls[:side]):
            address = f"{url.replace('http', 'ws')}/api/matches/{self.id}/socket"
            options = {"additional_headers": self._cookies[side], "ping_interval": None}
            with suppress(OSError, WebSocketException):
                async with connect(address, proxy=None, **options) as socket:
                    self._views[side] = None
                    acting = asyncio.create_task(self._act(side, url, socket))
                    try:
                        await self._listen(side, socket)
                    finally:
                        acting.cancel()
            await asyncio.sleep(0.1)

    async def _listen(self, side: int, socket: ClientConnection) -> None:
        async for text in socket:
            message = from_json(text)
            if refusal := message.get("refusal"):
                self.refusals[refusal["code"]] += 1
                if refusal["code"] == "storage":
                    asyncio.get_running_loop().call_later(0.5, self._changed[side].set)
            if view := message.get("view"):
                version = view["version"]
                if sent_at := self._sent_at.pop((1 - side, version - 1), None):
                    self.waits.append(time.monotonic() - sent_at)
                dice = [die["value"] for die in view["scene"]["dice"]][:2]
                shown = outline(view["scene"]["checkers"], dice if _rolled(view) else [])
                self.setbacks += self.seen.setdefault(version, shown) != shown
                self.version, self._views[side] = max(self.version, version), view
                self._changed[side].set()

    async def _act(self, side: int, url: str, socket: ClientConnection) -> None:
        with suppress(WebSocketException):
            # A browser whose line has dropped sends its last action again.
            if side in self._last:
                await socket.send(to_json(self._last[side]), text=True)
            while await self._changed[side].wait():
                self._changed[side].clear()
                view = self._views[side]
                if view is None or view["version"] >= self.until:
                    continue
                if view["ready"]:
                    await self._get_ready(side, url, view)
                elif {"roll", "play"} & set(view["can"]):
                    await asyncio.sleep(self.due - time.monotonic())
                    self.due = max(self.due + self.pace, time.monotonic())
                    request = self.sent.setdefault(view["version"], self._choice(view))
                    self._sent_at[side, view["version"]] = time.monotonic()
                    self._last[side] = request
                    await socket.send(to_json(request), text=True)

    async def _get_ready(self, side: int, url: str, view: Json) -> None:
        body = {"version": view["version"], "hash": view["ready"]["hash"]}
        with suppress(httpx.TransportError):
            answer = await self._http.post(
                f"{url}/api/matches/{self.id}/ready",
                json=body | {"part": secrets.token_hex(16)},
                headers=self._cookies[side],
            )
            if answer.status_code == 503:
                asyncio.get_running_loop().call_later(0.5, self._changed[side].set)

    def _choice(self, view: Json) -> Json:
        if not view["turn"]:
            return {"verb": "roll", "version": view["version"]}
        stages, moves, stage = view["turn"]["steps"], [], 0
        while stages[stage]:
            step = self._chance.choice(stages[stage])
            moves.append({"from": step["from"], "to": step["to"]})
            stage = step["next"]
        return {"verb": "play", "version": view["version"], "moves": moves}


def _rolled(view: Json) -> bool:
    return bool(view["last"]) and view["last"]["kind"] in ("roll", "blocked", "opening")


def outline(checkers: Json, dice: Sequence[int]) -> bytes:
    return bytes([*checkers["white"], *checkers["black"], *sorted(dice)])


@asynccontextmanager
async def playing(urls: Sequence[str], count: int, until: float) -> AsyncIterator[list[Pair]]:
    async with httpx.AsyncClient(timeout=60, trust_env=False) as http:
        pairs, tasks = [Pair(http, urls, seed) for seed in range(count)], []
        try:
            for pair in pairs:
                pair.until = until
                await pair.sit_down()
                tasks += [asyncio.create_task(pair.play(side)) for side in range(2)]
            yield pairs
        finally:
            for task in tasks:
                task.cancel()
            for outcome in await asyncio.gather(*tasks, return_exceptions=True):
                if isinstance(outcome, Exception):
                    raise outcome


async def advance(pairs: Sequence[Pair], actions: Sequence[int], pace: float = 0.03) -> None:
    """Wait until each pair has taken so many more actions. Times out if one is stuck."""
    goals = [pair.version + more for pair, more in zip(pairs, actions, strict=True)]
    for pair, goal in zip(pairs, goals, strict=True):
        pair.go_on(pace, goal)
    async with asyncio.timeout(60 + sum(actions) / 100):
        while any(pair.version < goal for pair, goal in zip(pairs, goals, strict=True)):
            await asyncio.sleep(0.02)
