"""Strength against time, on both exams."""

from matplotlib.figure import Figure

COLOURS = {"Videau": "#b4452c", "GNU Backgammon": "#2f5d8a", "Open Sage": "#4d8b57"}


def draw(curves, path):
    """`curves[exam][player]` lists (depth, PR, milliseconds)."""
    figure = Figure(figsize=(10, 4), dpi=100, layout="constrained")
    for axes, (exam, players) in zip(figure.subplots(1, 2), curves.items(), strict=True):
        for name, points in players.items():
            _, ratings, times = zip(*points, strict=True)
            axes.plot(times, ratings, "o-", color=COLOURS[name], label=name)
            for depth, rating, time in points:
                place = {"xytext": (5, 5), "textcoords": "offset points"}
                axes.annotate(depth, (time, rating), color=COLOURS[name], **place)
        axes.set(xscale="log", title=f"{exam.capitalize()} exam, by depth")
        axes.set(xlabel="milliseconds a decision, one core", ylabel="PR (lower is stronger)")
        axes.set_ylim(bottom=0)
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].legend(frameon=False, loc="lower left")
    figure.savefig(path)
