"""The link that plays on from a position: `/play`, with the analysis board's own query."""

from urllib.parse import urlsplit

from videau.formats import Situation
from videau.pages.shared.analysis_link import link


def play_link(situation: Situation) -> str:
    return f"/play?{urlsplit(link(situation)).query}"
