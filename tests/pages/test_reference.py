import html
import re

import pytest

from videau.coach.scores import live_take_point, match_equity
from videau.pages.shared.analysis_link import read_pasted


def links(page, start):
    return [html.unescape(found) for found in re.findall(f'href="({start}[^"]*)"', page)]


def cell(page, table, row, index):
    body = page.split("<tbody>")[table + 1]
    return re.findall("<td[^>]*>([^<]*)", body.split(f'<th scope="row">{row}</th>')[1])[index]


def test_each_page_and_what_it_links_to_opens(client):
    pages = links(client.get("/reference").text, "/reference/")
    further = {link for page in pages for link in links(client.get(page).text, "/reference/")}
    replies = sorted(link for link in further if "play=" in link)
    assert len(pages) == 5
    assert len(replies) >= 15
    assert {client.get(link).status_code for link in further - set(replies[2:])} == {200}


def test_a_reply_links_to_the_position_after_the_opponents_play(client):
    page = client.get("/reference/replies", params={"roll": "3-1", "play": "8/5 6/5"}).text
    situations = [read_pasted(link) for link in links(page, "/analysis")]
    assert len({each.dice for each in situations}) == 21
    assert {each.position.board for each in situations} == {"-b----E-C---eE---b-db---B-"}


def test_rows_are_the_readers_and_columns_the_opponents(client):
    assert (
        cell(client.get("/reference/equities").text, 0, 5, 1) == f"{100 * match_equity(5, 2):.1f}"
    )
    page = client.get("/reference/take-points?cube=4&away=11").text
    assert cell(page, 1, 9, 0) == f"{100 * live_take_point(9, 3, 4):.1f}"
    assert cell(client.get("/reference/gammons").text, 0, 2, 0) == "1.00"


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("openings?score=other", 404),
        ("replies?roll=31&play=24/20", 404),
        ("replies?roll=66&play=24/18(2)", 404),
        ("replies?roll=99", 422),
        ("equities?away=26", 422),
        ("take-points?cube=1", 404),
        ("gammons?cube=3", 404),
    ],
)
def test_what_is_not_in_the_tables_is_refused(client, address, status):
    assert client.get(f"/reference/{address}").status_code == status
