"""Measure the engine beside GNU Backgammon and Open Sage. It needs the `bench` extra."""

import argparse
import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

from benchmarks.engine import parts, yardsticks

USUAL = "versions strength speed filters threads memory levels random_games".split()  # noqa: SIM905
PARTS = {name: getattr(parts, name) for name in (*USUAL, "disputes", "games", "sage_games")}
PARTS |= {
    name: getattr(yardsticks, name) for name in ("rolled_out", "snakes", "deep", "deep_disputes")
}

parser = argparse.ArgumentParser(
    description=__doc__,
    epilog="\n".join(f"{name}: {part.__doc__}" for name, part in PARTS.items()),
    formatter_class=argparse.RawDescriptionHelpFormatter,
)
parser.add_argument("parts", nargs="*", help="which to run; by default, the first eight")
parser.add_argument("--weights", help="a net to measure in place of the shipped one")
parser.add_argument("--plot", default="docs/strength.png", help="where `strength` draws")
parser.add_argument("--games", type=int, nargs=2, default=(20000, 2000), metavar=("DEPTH0", "TOP"))
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")
for name in options.parts or USUAL:
    PARTS[name](options)
