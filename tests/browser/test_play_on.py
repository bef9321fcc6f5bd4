import pytest
from browser.player import SMALL

REDOUBLED = "XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:1:D:0:0:0:0:10"


@pytest.mark.journey
def test_a_position_is_saved_played_to_its_end_and_played_again(visit):
    player = visit(f"/play?id={REDOUBLED}", size=SMALL)
    player.press("Start the game")
    player.settle(2)
    player.press("Menu and move list")
    player.press("Save this position")
    player.answer("Save")
    player.sees("Saved in your notebook.")
    player.press("Pass")
    player.answer("Pass")
    player.sees("The computer wins 2 points")
    player.press("Play it again")
    player.settle(2)
    player.sees("The computer doubles to 4.")
