"""The searches that `season.py` times: the usual ones, and the dearest of each kind.

Fill `{opponent}`, `{event}`, `{day}`, `{match}` and `{tag}` with values that the history has.
"""

# Nearly every decision has this pattern, so no test of it cuts a row short.
_LOOSE = ",".join(f"{point}:0-" for point in range(2, 25))

SEARCHES = [
    "/search",
    "/search?loss=blunder",
    "/search?kind=cube&loss=blunder&away=2",
    "/search?kind=play&theme=holding&dice=doubles&holder=centred",
    "/search?opponent={opponent}&loss=error",
    "/search?event={event}&sort=earliest",
    "/search?from={day}&sort=latest",
    "/search?match={match}",
    "/search?tag={tag}",
    "/search?note=e&loss=0.001",
    "/search?mine=5:2-,6:2-,bar:0&theirs=1:2-,7:0",
    f"/search?whose=all&mine=1:0,{_LOOSE}&theirs=24:0,bar:0",
    "/search?whose=all",
    "/search?whose=all&page=50",
    "/search?whose=all&sort=latest&page=50",
    "/search?whose=all&under=0.001&page=50",
    "/drills/set?loss=blunder",
    "/drills/set?whose=all&at=1000",
    "/drills/set?tag={tag}",
]
