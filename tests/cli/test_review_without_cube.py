"""A game without a cube has no cube decisions."""

import pytest

# White leads a two-checker ending by far, and rolls without doubling.
GAME = (
    "(;GM[6]MI[length:{}][game:0][ws:0][bs:0]RU[{}]"
    ";PL[W]AE[a:y]AW[a][c]AB[x][x];W[21caaz];B[21xzxz])"
)


@pytest.mark.parametrize("length", [0, 7])
def test_nobody_is_blamed_for_not_doubling(videau, length):
    def cube_losses(rules):
        text = GAME.format(length, rules)
        (review,) = videau("review", "-", "--json", "--depth", 0, stdin=text).lines
        return [(player["cube_loss"] > 0, player["cube_pr"]) for player in review["players"]]

    assert cube_losses("Crawford")[0][0]
    assert cube_losses("NoCube:Crawford") == [(False, None)] * 2
