"""How long one visitor's short work takes while a guest keeps the engine as busy as they may."""

import asyncio
import random
import time
from contextlib import closing, suppress

import httpx

from benchmarks.server.process import Server
from videau import Position
from videau.app.accounts import new_token
from videau.server.identity import GUEST_COOKIE

SECONDS = 15
SHORT = {
    "A page": lambda: ("GET", "/matches", None),
    "A ranking": lambda: ("POST", f"/api/analysis/judge?{_position()}", {"depth": 2}),
    "A deeper look": lambda: ("POST", f"/api/analysis/judge?{_position()}", {"depth": 3}),
}
_chance = random.Random(0)


def _position() -> str:
    """A new middle game each time, so that the engine's cache cannot answer."""
    position = Position.start()
    for _ in range(8):
        plays = position.plays((_chance.randint(1, 6), _chance.randint(1, 6)))
        position = (_chance.choice(plays).result if plays else position).flipped()
    return f"id=XGID={position.board}:0:0:1:43:0:0:0:0:10"


async def _roll_out(url: str, guest: str) -> None:
    async with httpx.AsyncClient(
        timeout=None, trust_env=False, cookies={GUEST_COOKIE: guest}
    ) as http:
        address = f"{url}/api/analysis/{{}}?{_position()}"
        plays = (await http.post(address.format("plays"))).json()["plays"][:4]
        asked = {"rollout": True, "trials": 20_736, "plays": [play["board"] for play in plays]}
        (look,) = (await http.post(address.format("look"), json=asked)).json()["looks"]
        try:
            await asyncio.Event().wait()
        finally:
            await http.post(address.format("end"), json={"verb": "stop", "name": look["name"]})


def _longest_waits(owner: httpx.Client) -> list[float]:
    waits, end = dict.fromkeys(SHORT, 0.0), time.monotonic() + SECONDS
    while time.monotonic() < end:
        for name, request in SHORT.items():
            (method, path, body), started = request(), time.monotonic()
            owner.request(method, path, json=body).raise_for_status()
            waits[name] = max(waits[name], time.monotonic() - started)
    return list(waits.values())


async def measure(server: Server) -> None:
    server.wait_for_engine()
    print("| Longest wait, in seconds |", " | ".join(SHORT), "|")
    with closing(server.owner()) as owner:
        for label, rollouts in (("Alone", 0), ("Beside a guest's two rollouts", 2)):
            guest = new_token()
            busy = [asyncio.create_task(_roll_out(server.url, guest)) for _ in range(rollouts)]
            waits = await asyncio.to_thread(_longest_waits, owner)
            print(f"| {label} |", " | ".join(f"{wait:.2f}" for wait in waits), "|", flush=True)
            for task in busy:
                task.cancel()
                with suppress(asyncio.CancelledError):
                    await task
        busy = [asyncio.create_task(_roll_out(server.url, new_token())) for _ in range(4)]
        await asyncio.sleep(1)
        for task in busy:
            task.cancel()
        await asyncio.sleep(0.5)
        before = server.process.cpu_times().user
        await asyncio.sleep(2)
        used = server.process.cpu_times().user - before
        print(f"Processor time in the 2 s after the rollouts were stopped: {used:.2f} s")
