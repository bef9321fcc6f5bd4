"""`videau plays`: the legal plays of a roll."""

from videau.cli.common import DiceOption, IdArgument, JsonOption, Printout, RulesOption, for_each_id
from videau.formats import Situation, to_text
from videau.locale import N_, _, ngettext
from videau.rules import VideauError

HELP = N_("List the legal plays of a roll.")
EXAMPLES = (
    "videau plays XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10",
    "videau plays 4HPwATDgc/ABMA --dice 64",
    "videau plays - --json < positions.txt",
)


def plays(
    ids: IdArgument, as_json: JsonOption = False, rules: RulesOption = None, dice: DiceOption = None
) -> None:
    for_each_id(ids, _answer, as_json=as_json, rules=rules, dice=dice)


def _answer(situation: Situation) -> Printout:
    if situation.dice is None:
        raise VideauError(N_("This ID has no dice. Give a roll with --dice 31."))
    legal = situation.position.plays(situation.dice)
    listed = [{"play": str(play), "board": play.result.board} for play in legal]

    def text() -> str:
        count = ngettext("{count} legal play:", "{count} legal plays:", len(legal))
        heading = count if legal else _("No legal move: the turn passes.")
        return "\n".join([to_text(situation), "", heading, *(f"  {play}" for play in legal)])

    return Printout({"position_id": situation.position_id, "plays": listed}, text)
