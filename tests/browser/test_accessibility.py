"""axe-core on every page and dialog, and layouts that fit their screens."""

from pathlib import Path

import pytest
from app.table.stand_ins import linked_match, placed
from browser.player import DESKTOP, LANDSCAPE, PORTRAIT

from videau.app.table.clock import new_clock
from videau.records import LOCAL, DiceSource
from videau.rules import Double, MakePlay, Pass, RollDice, Rules, Side

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
OPENING = (RollDice((3, 1)), MakePlay([(8, 5), (6, 5)]))


@pytest.fixture(scope="module")
def faults():
    if not AXE.is_file():
        pytest.skip("axe-core is not installed: run npm ci")

    def serious_faults(page):
        page.evaluate(AXE.read_text("utf-8"))
        found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        return [
            (fault["id"], fault["nodes"][0]["target"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]

    return serious_faults


def test_axe_would_notice_a_fault(visit, faults):
    page = visit("/new").page
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert "button-name" in dict(faults(page))


@pytest.mark.parametrize(
    "settings", [{}, {"scheme": "dark", "locale": "fr-FR", "size": PORTRAIT}], ids=["light", "dark"]
)
def test_axe_finds_nothing_serious(sit, faults, settings):
    over = sit(*OPENING, Double(), Pass(), **settings)
    page, match = over.page, over.page.url
    found = {"result": faults(page)}

    moving = sit(RollDice((5, 1)), **settings)
    moving.drag(24, 19)
    moving.page.wait_for_selector(".refusal")
    found["refusal"] = faults(moving.page)
    for dialog in ("options", "help"):
        moving.page.evaluate(f"document.getElementById('{dialog}').showModal()")
        found[dialog] = faults(moving.page)
        moving.page.keyboard.press("Escape")

    cube = sit(
        placed(), match={"dice": DiceSource.REAL}, options={"cubeExplained": False}, **settings
    )
    found["cube tip"] = faults(cube.page)
    for name, key in (("double", "d"), ("real dice", "Space")):
        cube.page.evaluate("document.activeElement.blur()")
        cube.page.keyboard.press(key)
        cube.page.wait_for_selector("dialog[open]")
        found[name] = faults(cube.page)
        cube.page.keyboard.press("Escape")

    study = ("/rules", "/learn", "/learn/cube", "/analysis")
    for path in ("/", "/new", "/matches", f"{match}/dice", f"{match}/replay", *study):
        page.goto(path)
        found[path] = faults(page)
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize(
    "settings", [{}, {"scheme": "dark", "locale": "fr-FR", "size": PORTRAIT}], ids=["light", "dark"]
)
def test_axe_finds_nothing_serious_in_play_by_link(site, visit, faults, settings):
    own, offered = (linked_match(site.store, white=w, black=None).id for w in (LOCAL, "ann"))
    timed = linked_match(site.store, *OPENING, white=LOCAL, clock=new_clock(600, 12)).id
    page, found = visit("/", **settings).page, {}
    matches = (own, offered, f"{timed}/seat", f"{timed}/dice", timed)
    for path in ("/new?opponent=link", "/owner", *(f"/matches/{end}" for end in matches)):
        page.goto(path)
        found[path] = faults(page)
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    page.wait_for_selector(".plate.away")
    found["away"] = faults(page)
    assert {name: each for name, each in found.items() if each} == {}


def test_axe_finds_nothing_serious_in_the_reference_and_the_empty_tools(visit, faults):
    page, found = visit("/", scheme="dark", locale="fr-FR", size=PORTRAIT).page, {}
    reference = (f"/reference/{name}" for name in ("openings", "equities", "take-points"))
    tools = "/search", "/notebook", "/transcribe", "/analysis/kept", "/play?id=4HPwATDgc/ABMA"
    for path in (*reference, *tools):
        assert page.goto(path).ok
        found[path] = faults(page)
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize("size", [DESKTOP, PORTRAIT, LANDSCAPE])
def test_the_busiest_moment_fits_the_screen_with_points_wide_enough_to_tap(sit, size):
    match = {"rules": Rules.money(beavers=True)}
    page = sit(placed(turn=Side.BLACK), Double(), match=match, size=size, locale="fr-FR").page
    for element in page.locator(".actions .button:visible, #message, .case").all():
        box = element.bounding_box()
        assert 0 <= box["x"] <= size[0] - box["width"]
        assert 0 <= box["y"] <= size[1] - box["height"]
    overflowing = """[...document.querySelectorAll(".actions .button, #message")].filter(
        (e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight
    ).map((e) => e.innerText)"""
    assert page.evaluate(overflowing) == []
    point = page.locator('[data-place="6"]').bounding_box()
    assert min(point["width"], point["height"]) >= 42
