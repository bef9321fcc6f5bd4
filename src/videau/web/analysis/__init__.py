"""The analysis board. It keeps nothing: its whole state is in its link."""

from videau.web.analysis.links import link
from videau.web.analysis.routes import router

__all__ = ["link", "router"]
