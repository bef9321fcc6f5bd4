"""A match's review as text, as JSON and as rows of CSV."""

import csv
import io
import re
import textwrap
from typing import Any

from videau import locale
from videau.cli.common import columns
from videau.coach import Decision, Grade, MatchReview
from videau.coach.decisions import is_played_out
from videau.coach.report import choice_made, figures, story
from videau.formats.captions import side_name
from videau.locale import _
from videau.rules import Side

CSV_HEADER = "file,game,player,opponent,kind,xgid,rules,dice,played,best,loss,grade,theme,depth"

_TOTALS = ("luck", "decisions", "checker_pr", "checker_loss", "cube_pr", "cube_loss")
# Where a cell may begin, for a spreadsheet that splits at semicolons or tabs, and become a formula.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])""")
_VALUE = re.compile(r"[\s($€£.,]*\d[-\d\s.,/:%+eE)$€£]*|true|false|vrai|faux", re.IGNORECASE)


def text(review: MatchReview) -> str:
    translator, names, lines = locale.current(), review.record.players, []
    # Explanations speak of White and Black.
    seated = [f"{names[side]} ({side_name(translator, side)})" for side in Side]
    for number, each in enumerate(review.games, 1):
        game = each.game
        lines.append(_("Game {number}", number=number))
        if game.result and each.split:
            winner = game.result.winner
            lines.append(f"  {story(translator, game, each._review, winner, names[winner])}")
        for decision in each._decisions(each._review.worst()):
            mistake = _mistake(decision)
            dice = "{}-{} ".format(*mistake["dice"]) if mistake["dice"] else ""
            loss = translator.number(-decision.loss)
            deeper = " †" * is_played_out(decision._verdict)
            lines.append(f"  {seated[decision.side]}, {dice}{mistake['played']} ({loss}){deeper}")
            why = textwrap.wrap(mistake["explanation"], 76)
            lines += [f"    {line}" for line in (*why, mistake["xgid"])]
        lines.append("")
    lines.append(columns([["", *names], *figures(translator, list(review.totals))]))
    if count := _deeper(review):
        lines += ["", "† " + _("Verdicts looked at deeper: {count}.", count=count)]
    return "\n".join(lines)


def _deeper(review: MatchReview) -> int:
    return sum(is_played_out(decision._verdict) for decision in review.decisions)


def data(review: MatchReview) -> dict[str, Any]:
    players = [
        {"name": name, "pr": _rounded(totals.pr or 0.0)}
        | {figure: _rounded(getattr(totals, figure)) for figure in _TOTALS}
        for name, totals in zip(review.record.players, review.totals, strict=True)
    ]
    games = [
        {
            "winner": each.game.result and int(each.game.result.winner),
            "points": each.game.result.points if each.game.result else 0,
            "split": each.split and each.split._asdict(),
            "mistakes": [_mistake(one) for one in each.decisions if one.grade >= Grade.ERROR],
        }
        for each in review.games
    ]
    used = {"depth": review.depth, "rules": review.record.match.rules.kind}
    return {"players": players, "games": games, **used, "deeper": _deeper(review)}


def rows(file: str, review: MatchReview) -> str:
    """Under `CSV_HEADER`, and the same in every language."""
    written, names = io.StringIO(), [as_text(name) for name in review.record.players]
    csv.writer(written, lineterminator="\n").writerows(
        [
            *(as_text(file), number, names[each.side], names[each.side.other], each.kind),
            *(each.xgid, each.before.rules.kind, "".join(map(str, _dice(each) or ()))),
            *(_undated(each.played.name), _undated(each.best.name), f"{each.loss:.6f}"),
            *(each.grade.name.lower(), each.theme, each.depth),
        ]
        for number, game in enumerate(review.games, 1)
        for each in game.decisions
    )
    return written.getvalue()


def as_text(name: str) -> str:
    """With an apostrophe before whatever a spreadsheet would take for a formula or a value."""
    return f"'{name}" if _VALUE.fullmatch(name) else _FORMULA.sub(r"\1'", name)


def _undated(play: str) -> str:
    """A spreadsheet takes `13/8` for a date. `13/8(1)` is the same play, and stays text."""
    return f"{play}(1)" if re.fullmatch(r"[\d/]+", play) else play


def _mistake(decision: Decision) -> dict[str, Any]:
    said = decision.explain(locale.current().language)
    return {
        "player": int(decision.side),
        "xgid": decision.xgid,
        "dice": _dice(decision),
        "played": choice_made(locale.current(), decision.before, decision._verdict),
        "loss": _rounded(decision.loss),
        "theme": decision.theme,
        "depth": decision.depth,
        "explanation": said.text if said else "",
    }


def _dice(decision: Decision) -> list[int] | None:
    return decision.before.dice and sorted(decision.before.dice, reverse=True)


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 4)
