"""What a player does with a match, through the app alone."""

import subprocess
import sys
from contextlib import closing

import pytest
from app.table.stand_ins import ScriptedDice, refusal
from coach.games import BUNGLED, CoachedComputer

from videau.app.allowance import UNLIMITED
from videau.app.importing import ImportStatus
from videau.app.root import App
from videau.app.setups import MatchSetup
from videau.app.table import Refusal, Tables
from videau.formats import Format
from videau.rules import Pass, RollDice, Side, Take
from videau.store import Store


async def play_bungled(app, visitor):
    """The visitor is White."""
    app.tables.advisor.script = [None, BUNGLED[3], BUNGLED[6]]
    match_id = await app.lobby.start(visitor, MatchSetup(kind="match", length=3))
    table = await app.tables.get(match_id, visitor)
    with table.watch(visitor):
        await table.settle()
        while table.record.version < len(BUNGLED):
            version = table.record.version
            if isinstance(action := BUNGLED[version], RollDice):
                await table.roll(visitor, version)
            else:
                await table.act(visitor, version, action)
            await table.settle()
    return table.record


async def carry(source, visitor, target, heir):
    archive = await source.transfers.download(visitor, Format.JSON)
    upload = await target.transfers.upload(heir, "history.zip", archive)
    await upload.task
    return [file.status for file in upload.files]


@pytest.mark.anyio
async def test_a_match_is_played_reviewed_drilled_exported_and_imported(store, tmp_path):
    dice = ScriptedDice()
    dice.script = [(6, 1), (6, 5), (4, 3)]
    app = App(Tables(store, CoachedComputer(), dice))
    record = await play_bungled(app, "ann")
    assert (record.match.actions, record.match.score) == (BUNGLED, (0, 1))

    review = await app.reviews.game("ann", record, 1)
    assert [BUNGLED[step.number] for step in review.worst(Side.WHITE)] == [Pass(), BUNGLED[1]]
    assert await refusal(app.reviews.game("eve", record, 1)) is Refusal.NOT_SEATED

    drill, agenda, _pending = await app.drills.next("ann", UNLIMITED)
    assert (drill.action, agenda.waiting) == (Pass(), 2)
    verdict, _look, due = await app.drills.answer("ann", drill, Take())
    assert verdict.loss == 0
    assert (await app.drills.next("ann", UNLIMITED))[1].waiting == 1

    with closing(Store.open(tmp_path / "elsewhere")) as elsewhere:
        other = App(Tables(elsewhere, CoachedComputer()))
        assert await carry(app, "ann", other, "anna") == [ImportStatus.ADDED]
        assert await carry(app, "ann", other, "anna") == [ImportStatus.KNOWN]
        (line,) = elsewhere.summaries("anna")
        assert (await other.tables.get(line.id, "anna")).record.match.actions == BUNGLED
        assert (await other.drills.get("anna", drill.key)).due == due
        assert await refusal(other.library.delete("eve", line.id)) is Refusal.NOT_FOUND
        await other.library.delete("anna", line.id)
        assert elsewhere.count("anna") == 0


def test_the_app_loads_nothing_of_the_web_or_the_terminal():
    code = """
import importlib, pkgutil, sys, videau.app
for module in pkgutil.walk_packages(videau.app.__path__, "videau.app."):
    importlib.import_module(module.name)
print(*sys.modules)
"""
    loaded = {*subprocess.check_output([sys.executable, "-c", code], text=True).split()}
    assert {"videau.app.root", "videau.app.table.table", "videau.app.backups"} <= loaded
    assert not {"fastapi", "starlette", "jinja2", "typer"} & loaded
