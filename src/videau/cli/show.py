"""`videau show`: a position as text or as a picture."""

from typing import Annotated

import typer

from videau.cli.common import DiceOption, IdArgument, JsonOption, Printout, RulesOption, for_each_id
from videau.formats import Situation, to_svg, to_text
from videau.locale import N_

HELP = N_("Draw a position as text or as an SVG picture.")
EXAMPLES = (
    "videau show 4HPwATDgc/ABMA:cAngAAAAAAAE",
    "videau show 4HPwATDgc/ABMA --dice 31 --svg > opening.svg",
)


def show(
    ids: IdArgument,
    svg: Annotated[bool, typer.Option("--svg", help=N_("Print an SVG picture."))] = False,
    as_json: JsonOption = False,
    rules: RulesOption = None,
    dice: DiceOption = None,
) -> None:
    def answer(situation: Situation) -> Printout:
        data = {"gnu_id": situation.gnu_id, "pips": situation.position.pip_counts}
        if svg:
            # Character references keep the file right whatever encoding the shell gives it.
            picture = to_svg(situation).encode("ascii", "xmlcharrefreplace").decode()
            return Printout(data | {"svg": picture}, lambda: picture)
        return Printout(
            data, lambda: "\n".join([to_text(situation), situation.xgid, situation.gnu_id])
        )

    for_each_id(ids, answer, as_json=as_json, rules=rules, dice=dice)
