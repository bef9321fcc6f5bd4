"""`videau review`: each player's rating and luck, and the mistakes that mattered."""

from __future__ import annotations

import json
import textwrap
from typing import TYPE_CHECKING, Annotated, Any

import typer

from videau import locale
from videau.cli.common import AsJson, ThreadsOption, columns, progress_bar, ready_engine
from videau.cli.files import FileArgument, open_match
from videau.formats import Record, Situation
from videau.formats.record import is_one_position
from videau.locale import N_, _
from videau.rules import Game, Side

if TYPE_CHECKING:
    from videau.coach.review import GameReview, ReviewStep
    from videau.engine import Engine

HELP = N_("Review a match file: ratings, luck, and the worst mistakes explained.")
EXAMPLES = ("videau review final.mat", "videau review final.xg --json")


def review(
    file: FileArgument,
    as_json: AsJson = False,
    depth: Annotated[
        int, typer.Option(min=0, max=3, help=N_("How deep to search, from 0 to 3."))
    ] = 2,
    threads: ThreadsOption = None,
) -> None:
    from videau.coach.review import review_game

    record, reviews, done = open_match(file), [], 0
    if is_one_position(record.match) and not as_json:
        print(_("This file holds a position and no play. To analyse it:"))
        print(f"videau hint {Situation.of(record.match.game).xgid}")
        return
    engine, games = ready_engine(threads), record.match.games
    with progress_bar(_("Reviewing…"), sum(len(game.actions) for game in games)) as advance:
        for game in games:
            reviews.append(review_game(engine, game, depth))
            advance(done := done + len(game.actions))
    print(
        json.dumps(_data(engine, record, reviews, depth))
        if as_json
        else _text(engine, record, reviews)
    )


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 4)


def _data(engine: Engine, record: Record, reviews: list[GameReview], depth: int) -> dict[str, Any]:
    from videau.coach.decisions import Grade
    from videau.coach.review import Totals

    players = []
    for side in Side:
        totals = Totals.of(reviews, side)
        names = ("luck", "decisions", "checker_pr", "checker_loss", "cube_pr", "cube_loss")
        figures = {name: _rounded(getattr(totals, name)) for name in names}
        players.append({"name": record.players[side], "pr": _rounded(totals.pr or 0.0), **figures})
    games = [
        {
            "winner": game.result and int(game.result.winner),
            "points": game.result.points if game.result else 0,
            "split": review.split and review.split._asdict(),
            "mistakes": [
                _mistake(engine, game, step)
                for step in review.steps
                if Grade.of(step.verdict.loss) >= Grade.ERROR
            ],
        }
        for game, review in zip(record.match.games, reviews, strict=True)
    ]
    return {"players": players, "games": games, "depth": depth, "rules": record.match.rules.kind}


def _mistake(engine: Engine, game: Game, step: ReviewStep) -> dict[str, Any]:
    from videau.coach.decisions import explain
    from videau.coach.report import choice_made

    before = game.history[step.number].before
    said = explain(locale.current(), engine, before, step.verdict, yours=False)
    return {
        "player": int(step.side),
        "xgid": Situation.of(before).xgid,
        "dice": before.dice and sorted(before.dice, reverse=True),
        "played": choice_made(locale.current(), before, step.verdict),
        "loss": _rounded(step.verdict.loss),
        "explanation": said.text if said else "",
    }


def _text(engine: Engine, record: Record, reviews: list[GameReview]) -> str:
    from videau.coach.report import figures, story
    from videau.coach.review import Totals

    translator, names, lines = locale.current(), record.players, []
    for number, (game, review) in enumerate(zip(record.match.games, reviews, strict=True), 1):
        lines.append(_("Game {number}", number=number))
        if game.result and review.split:
            winner = game.result.winner
            lines.append(f"  {story(translator, game, review, winner, names[winner])}")
        for step in review.worst():
            mistake = _mistake(engine, game, step)
            dice = "{}-{} ".format(*mistake["dice"]) if mistake["dice"] else ""
            loss = translator.number(-step.verdict.loss)
            lines.append(f"  {names[step.side]}, {dice}{mistake['played']} ({loss})")
            why = textwrap.wrap(mistake["explanation"], 76)
            lines += [f"    {line}" for line in (*why, mistake["xgid"])]
        lines.append("")
    table = figures(translator, [Totals.of(reviews, side) for side in Side])
    return "\n".join([*lines, columns([["", *names], *table])])
