"""The public link to a position: `/analysis?id=ID&rules=classic|money|match`."""

import re
from urllib.parse import parse_qs, urlencode

from videau.formats import Situation, parse_id
from videau.rules import Kind, Position, Rules, Stakes

PATH = "/analysis"
START = Situation(Position.start(), Stakes(Rules.classic()))


def link(situation: Situation) -> str:
    query = {"id": situation.xgid, "rules": situation.stakes.rules.kind.value}
    return f"{PATH}?{urlencode(query, safe=':=')}"


def read_query(query: str) -> Situation:
    """With no `id` it is the starting position, and with no `rules` the ID's own rule set."""
    # A + belongs to GNU Backgammon's alphabet, and people paste those IDs into links as they are.
    fields = {name: found[-1] for name, found in parse_qs(query.replace("+", "%2B")).items()}
    situation = parse_id(fields["id"]) if "id" in fields else START
    kind = fields.get("rules", situation.stakes.rules.kind)
    return situation.under(
        Kind.MATCH if kind == Kind.MATCH else Rules.from_json({"kind": kind}).kind
    )


def read_pasted(text: str) -> Situation:
    """An ID, or a link to the analysis board of any Videau."""
    _server, is_link, rest = text.partition(f"{PATH}?")
    if not is_link:
        return parse_id(text)
    # In a message, the link ends at a space, and punctuation may follow it.
    query, *_words = re.split(r"[\s#]", rest)
    return read_query(query.rstrip(".,;!?)>\"'»”"))
