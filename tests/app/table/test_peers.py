"""Two servers' tables on one PostgreSQL, joined by LISTEN and NOTIFY alone."""

import asyncio
from contextlib import closing

import pytest
import sqlalchemy as sa
from app.table.stand_ins import PlainComputer, linked_match, placed

from videau.app.table import Refusal, Tables, peers
from videau.rules import Double, Side, Take
from videau.store import Store

pytestmark = pytest.mark.anyio


@pytest.fixture
async def servers(cluster, monkeypatch):
    monkeypatch.setattr(peers, "HEARTBEAT", 0.1)
    database = cluster.new_database()
    with closing(Store.open(database)) as one, closing(Store.open(database)) as other:
        both = Tables(one, PlainComputer()), Tables(other, PlainComputer())
        tasks = [asyncio.create_task(each.peers.run()) for each in both]
        yield both
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


@pytest.fixture
async def ends(servers):
    """The same match, at each server."""
    record = linked_match(servers[0].store, placed())
    return [await each.get(record.id, "ann") for each in servers]


async def until(news, wanted):
    async with asyncio.timeout(30):
        while not wanted(await news.get()):
            pass


async def test_an_action_reaches_the_other_servers_pages(ends):
    here, there = ends
    with here.watch("ann") as anns, there.watch("bob") as bobs:
        await here.act("ann", 1, Double())
        await until(bobs, lambda record: record.version == 2)
        await there.act("bob", 2, Take())
        await until(anns, lambda record: record.version == 3)
    assert here.record == there.record


async def test_a_request_may_come_before_the_news(ends):
    here, there = ends
    await here.act("ann", 1, Double())
    assert (await there.act("bob", 2, Take())).version == 3


async def test_the_same_turn_played_on_both_counts_once(servers, ends):
    both = [ends[0].act("ann", 1, Double()), ends[1].roll("ann", 1)]
    outcomes = await asyncio.gather(*both, return_exceptions=True)
    assert [each.refusal for each in outcomes if isinstance(each, Exception)] == [Refusal.STALE]
    assert servers[0].store.load(ends[0].record.id).version == 2


async def test_players_are_seen_to_drop_when_they_leave_or_their_server_dies(
    servers, ends, monkeypatch
):
    here, there = ends
    with here.watch("ann") as news:
        with there.watch("bob"):
            await until(news, lambda _: len(here.presence.sides) == 2)
        await until(news, lambda _: here.presence.sides == {Side.WHITE})
        with there.watch("bob"):
            await until(news, lambda _: len(here.presence.sides) == 2)
            monkeypatch.setattr(peers, "SILENCE", 0.5)
            servers[1].store.channel.close()
            await until(news, lambda _: here.presence.sides == {Side.WHITE})


async def test_what_happened_while_the_line_was_cut_is_caught_up(servers, ends):
    here, there = ends
    with here.watch("ann"), there.watch("bob") as news:
        await until(news, lambda _: len(there.presence.sides) == 2)
        with servers[0].store.transaction() as connection:
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            cut = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}"
            connection.execute(sa.text(cut))
        await here.act("ann", 1, Double())
        await until(news, lambda record: record.version == 2)
