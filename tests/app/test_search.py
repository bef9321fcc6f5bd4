"""A search finds what the rules say that it should, and only among its visitor's matches."""

import random
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from app.searched import key_of, played, reviewed, save
from app.table.stand_ins import ScriptedDice
from coach.games import CoachedComputer

from videau.app import drills, search
from videau.app.allowance import UNLIMITED
from videau.app.decisions import decision_writing
from videau.app.reviews import keep
from videau.app.root import App
from videau.app.search import Criteria, Demand
from videau.app.season import Particulars
from videau.app.table import Tables
from videau.coach import stored
from videau.coach.drills import any_answer, as_solved
from videau.coach.themes import theme
from videau.records import LOCAL, Seat, Theme
from videau.rules import BAR, Game, Phase, Position, Rules, Side
from videau.store import claims, decisions, history, reviews
from videau.store.schema import decisions as table


def found(store, visitor=LOCAL, **criteria):
    """Each place in order, and the count must agree."""
    wanted = Criteria(**criteria)
    wanted = replace(wanted, whose=decisions.whose(store, visitor, wanted))
    shares = decisions.shares(store, visitor, wanted)
    rows = decisions.first(store, visitor, wanted, shares, 10_000)
    assert sum(share.decisions for share in shares) == len(rows)
    return [(row["match_id"], row["game"], row["action"]) for row in rows]


def places(met):
    return sorted(each.place for each in met)


def needs(met, side):
    rules = met.before.rules
    return rules.length - met.before.score[side] if rules.length else None


def test_each_filter_finds_what_the_games_hold(store):
    met = [it for seed in (1, 2, 6) for it in reviewed(store, seed=seed)[1]]
    met += reviewed(store, Rules.money())[1]
    for criteria, fits in [
        ({"kind": "play"}, lambda it: it.before.phase is Phase.MOVE),
        ({"kind": "cube"}, lambda it: it.before.phase is not Phase.MOVE),
        ({"kind": "double"}, lambda it: it.before.phase is Phase.ROLL),
        ({"kind": "take"}, lambda it: it.before.phase is Phase.DOUBLED),
        ({"loss": 0.02, "under": 0.08}, lambda it: 0.02 <= it.loss < 0.08),
        ({"theme": Theme.RACE}, lambda it: theme(it.before) is Theme.RACE),
        ({"away": 3}, lambda it: needs(it, it.side) == 3),
        ({"their_away": 3}, lambda it: needs(it, it.side.other) == 3),
        (
            {"kind": "take", "away": 5},
            lambda it: it.before.turn is not it.side and needs(it, it.side) == 5,
        ),
        ({"score": "money"}, lambda it: not it.before.rules.length),
        ({"score": "match"}, lambda it: it.before.rules.length),
        ({"score": "crawford"}, lambda it: it.before.crawford),
        ({"score": "post_crawford"}, lambda it: 4 in it.before.score and not it.before.crawford),
        ({"cube": 1}, lambda it: it.before.cube == 1),
        ({"cube": 2}, lambda it: it.before.cube == 2),
        ({"holder": "centred"}, lambda it: it.before.cube_owner is None),
        ({"holder": "mine"}, lambda it: it.before.cube_owner is it.side),
        ({"holder": "theirs"}, lambda it: it.before.cube_owner is it.side.other),
        ({"rolls": (63,)}, lambda it: set(it.before.dice or ()) == {6, 3}),
    ]:
        expected = places(filter(fits, met))
        assert 0 < len(expected) < len(met), criteria
        assert sorted(found(store, whose="all", **criteria)) == expected, criteria


def test_a_pattern_is_seen_by_the_side_that_decides(store):
    met, chance = reviewed(store)[1], random.Random(1)

    def held(it, theirs, point):
        position = it.before.position_for(it.side)
        return position.opponent[BAR - point or BAR] if theirs else position.mover[point]

    def fits(it, pattern):
        return all(
            held(it, theirs, point) == n if exactly else held(it, theirs, point) >= n
            for theirs, point, n, exactly in pattern
        )

    patterns = [[Demand(False, 6, n, exactly)] for n in range(16) for exactly in (False, True)]
    for _ in range(80):
        model, spots = chance.choice(met), chance.sample(range(2 * BAR), chance.choice([1, 3, 50]))
        spots = [(spot >= BAR, spot % BAR + 1) for spot in spots]
        patterns.append([Demand(*it, held(model, *it), chance.random() < 0.5) for it in spots])
    for pattern in patterns:
        expected = places(it for it in met if fits(it, pattern))
        assert sorted(found(store, whose="all", pattern=tuple(pattern))) == expected, pattern


def test_whose_decisions_follow_the_seats(store):
    record, met = reviewed(store, seats=(Seat("Ann"), Seat("Bób")))
    white, black = (places(it for it in met if it.side is side) for side in Side)
    assert sorted(found(store)) == places(met)  # Nobody has claimed it.
    assert sorted(found(store, whose="theirs", opponent="BOB")) == black
    claims.claim(store, LOCAL, ["Bób"])
    assert sorted(found(store)) == sorted(found(store, opponent="ann")) == black
    assert sorted(found(store, whose="theirs")) == white
    assert found(store, opponent="Bob", whose="mine") == []
    other, theirs = reviewed(store, seats=(Seat("Cy"), Seat("Di")))
    assert sorted(found(store)) == black
    assert sorted(found(store, match=other.id)) == places(theirs)
    assert found(store, "stranger", whose="all", match=record.id) == []
    assert search.find(store, "stranger", Criteria(match=record.id)).matches == {}
    assert drills.find(store, "stranger", key_of(met[0].before)) is None
    store.delete(record.id)
    assert sorted(found(store, whose="all")) == places(theirs)


def test_days_events_and_orders(store):
    old, met = reviewed(store, details={"date": "2020-03-01", "event": "Open de Nîmes"})
    new, undated = reviewed(store, details={"date": "2021-03-01"})[0], reviewed(store)[0]

    def matches(**criteria):
        return list(dict.fromkeys(place[0] for place in found(store, **criteria)))

    assert matches(event="open de nimes") == matches(last=date(2020, 3, 1)) == [old.id]
    assert matches(first=date(2020, 3, 2)) == [new.id]
    assert matches(sort="latest") == [new.id, old.id, undated.id]
    assert matches(sort="earliest") == [old.id, new.id, undated.id]
    own = {it.place: it.loss for it in met if it.side is Side.WHITE}
    result = search.find(store, LOCAL, Criteria(match=old.id), page=999)
    pages = (search.find(store, LOCAL, Criteria(match=old.id), n + 1) for n in range(result.pages))
    losses = [it.loss for page in pages for it in page.decisions]
    assert (losses, result.page) == (sorted(own.values(), reverse=True), result.pages)
    assert result.tally == (len(own), 1, pytest.approx(sum(losses)))
    assert result.choices == (["Bób"], ["Open de Nîmes"], [])


@pytest.mark.anyio
async def test_a_search_follows_an_edit_of_the_match(store):
    app, (record, met) = App(Tables(store, CoachedComputer(), ScriptedDice())), reviewed(store)
    details = {"date": "2019-05-04", "event": "Cup"}
    await app.season.edit(LOCAL, record.id, Particulars(("Zoé", "Me"), details, Side.BLACK))
    edited = found(store, opponent="zoe", event="cup", last=date(2019, 5, 4))
    assert sorted(edited) == places(it for it in met if it.side is Side.BLACK)
    assert found(store, whose="all", opponent="Ann") == []


@pytest.mark.parametrize("sort", ["costliest", "latest", "earliest"])
def test_a_page_is_the_start_of_the_whole_answer_though_few_matches_are_read(store, sort):
    for seed, day in ((1, "2020-01-02"), (2, ""), (3, "2020-01-02"), (1, "2020-01-01")):
        reviewed(store, seed=seed, details={"date": day})
    for wanted in (Criteria(), Criteria(under=0.001), Criteria(kind="cube")):
        wanted = replace(wanted, whose="all", sort=sort)
        shares = decisions.shares(store, LOCAL, wanted)
        whole = decisions.first(store, LOCAL, wanted, shares, 10_000)
        for limit in (*range(1, 10), 150):
            assert decisions.first(store, LOCAL, wanted, shares, limit) == whole[:limit]


def test_a_tag_gives_its_decisions_and_the_saved_positions_that_have_a_choice(store):
    met = next(it for it in reviewed(store)[1][20:] if it.side is Side.WHITE)
    save(store, met.before, "Trop tôt", "Blitz")
    loose = save(store, Game.from_position(Position.start(), dice=(2, 2)), "", "blitz")
    save(store, Game.from_position(Position.from_points({6: 1}, {6: 1}), dice=(6, 5)), "", "blitz")
    save(store, met.before, "", "theirs", visitor="stranger")
    assert found(store, tag="BLITZ") == found(store, note="tot") == [met.place]
    assert found(store, tag="theirs") == []
    keys = sorted([key_of(met.before), loose.key])
    assert search.positions(store, LOCAL, Criteria(tag="blitz")) == keys
    narrowed = Criteria(tag="blitz", score="match")
    assert search.positions(store, LOCAL, narrowed) == [key_of(met.before)]


@pytest.mark.parametrize("column", ["xgid", "key", "made"])
def test_a_damaged_row_costs_itself_until_its_match_is_reviewed_again(store, column):
    (record, _met), other = reviewed(store), reviewed(store, seed=2)[0]
    before = search.find(store, LOCAL, Criteria()).decisions
    hit = next(it for it in before if it.match_id == record.id)
    place = {"match_id": record.id, "game": hit.game, "action": hit.action}
    store.write(table.update().filter_by(**place).values({column: "7/9x"}))
    assert search.find(store, LOCAL, Criteria()).decisions == [it for it in before if it != hit]
    assert list(reviews.pending(store, LOCAL, stored.net())) == [record.id]
    assert found(store, match=other.id)


@pytest.mark.anyio
async def test_what_is_answered_in_a_set_joins_the_drills_and_outlasts_a_review(store):
    app, (record, _met) = App(Tables(store, CoachedComputer(), ScriptedDice())), reviewed(store)
    later = datetime.now(UTC) + timedelta(days=30)
    save(store, Game.from_position(Position.start(), dice=(2, 2)), "", "openings")

    def waiting(visitor=LOCAL):
        return drills.agenda(store, visitor, later).waiting

    before = waiting()
    for wanted in (Criteria(whose="theirs", under=0.001), Criteria(tag="openings")):
        (drill, _left), _pending = await app.drills.in_set(LOCAL, UNLIMITED, wanted)
        assert (drill.own, drill.game.actor) == (False, Side.WHITE)
        assert (await app.drills.verdict(LOCAL, drill, None))[0].loss == 0
        await app.drills.answer(LOCAL, drill, any_answer(drill.game), chosen=True)
    for number in range(1, len(record.match.games) + 1):
        keep(store, record, number, played(record.rules, 1)[1][number - 1])
    assert waiting() == before + 2
    assert [card["chosen"] for card in history.cards(store, LOCAL)] == [True, True]
    store.delete(record.id)
    assert waiting() == 1
    assert drills.upcoming(store, LOCAL, later)[1].action is None


@pytest.mark.anyio
@pytest.mark.parametrize("brief", [drills.BRIEF, 1])
async def test_a_set_asks_each_position_once_while_reviews_come_in(store, monkeypatch, brief):
    """With one digit, many keys begin alike."""
    monkeypatch.setattr(drills, "BRIEF", brief)
    app, asked = App(Tables(store, CoachedComputer(), ScriptedDice())), []
    wanted = Criteria(whose="all", theme=Theme.OPENING)
    reviewed(store, seed=2)
    while True:
        briefs = [key[:brief] for key in asked]
        (drill, left), _pending = await app.drills.in_set(LOCAL, UNLIMITED, wanted, briefs)
        assert len(asked) + left == len(search.positions(store, LOCAL, wanted))
        if drill is None:
            break
        asked.append(drill.key)
        if len(asked) == 2 and brief > 1:
            reviewed(store)
            assert search.positions(store, LOCAL, wanted)[:2] != asked
    assert sorted(asked) == sorted(search.positions(store, LOCAL, wanted))


@pytest.mark.anyio
async def test_a_practised_mistake_goes_only_if_a_closer_look_clears_it(store):
    app, (record, met) = App(Tables(store, CoachedComputer(), ScriptedDice())), reviewed(store)
    worst = max((it for it in met if it.side is Side.WHITE), key=lambda it: it.loss)
    _id, number, action = worst.place
    key, review = key_of(worst.before), played(record.rules, 1)[1][number - 1]
    drill = drills.find(store, LOCAL, key)
    await app.drills.answer(LOCAL, drill, drill.action)
    steps = tuple(step._replace(verdict=as_solved(step.verdict)) for step in review.steps)
    place = {"match_id": record.id, "game": number, "played": None}
    for looked, is_asked in (((), True), ((action,), False)):
        with store.transaction() as connection:
            decision_writing(record, place, replace(review, steps=steps), looked)(connection)
        later = datetime.now(UTC) + timedelta(days=1)
        assert (drills.agenda(store, LOCAL, later).first == key) is is_asked
