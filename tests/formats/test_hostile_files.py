"""Limits, and damaged files: nothing but our own error may come out."""

import io
import random
import zipfile

import pytest
from small_files import xg_file
from support import random_match

from videau.formats import (
    Format,
    FormatError,
    Record,
    limits,
    read_match,
    read_matches,
    write_archive,
    write_match,
)
from videau.rules import Rules

MAT_HEAD = b"0 point match\nGame 1\nAnn : 0    Bob : 0\n"
WORDS = [
    b"Doubles => 2", b"Takes", b"Drops", b"Wins 9 points", b"Beavers", b"Resigns", b"66:", b"25/0",
    b"\n Game 2\n a : 2  b : 0\n", b"Illegal play (1;2;)", b";W[double]", b";B[take]", b";B[drop]",
    b";AE[a:y]AW[a]AB[x]", b";CV[3]", b";CP[w]", b";PL[B]DI[11]", b"(", b")", b"]", b"\\", b"null",
    b"[]", b"-1", b"1e999", b"9" * 30, b'"', b"\xff\xfe", b"\0", b"\t",
]  # fmt: skip


def damaged(data, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        borrowed = data[chance.randrange(len(data) + 1) :][: chance.randint(1, 60)]
        digit = bytes([chance.choice(b"0123456789abyz")])
        piece = chance.choice(
            [b"", chance.randbytes(1), chance.choice(WORDS), borrowed, digit, digit]
        )
        data = data[:at] + piece + data[at + chance.choice([0, 1, len(piece), len(piece), 40]) :]
    return data


def survives(data):
    """Whether the data was read. What is read must also be written, in each format that can."""
    (_, outcome), *_ = read_matches("fuzz", data)
    if isinstance(outcome, FormatError):
        return False
    assert read_match(write_match(outcome, "json").encode()).match == outcome.match
    assert write_match(outcome, "sgf").startswith("(;")
    assert all(mark.describe() for mark in outcome.marks)
    assert "point match" in write_match(outcome, "mat")
    return True


@pytest.mark.parametrize("to", [*Format, "zip"])
@pytest.mark.parametrize(
    ("rules", "seed"),
    [(Rules.match(3), 0), (Rules.money(beavers=True), 82)],
    ids=["match", "money"],
)
def test_fuzzed_files(rules, seed, to, fuzz_rounds):
    # Two short games each. Between them: a take, a pass, a beaver, a resignation and a bear-off.
    record = Record(random_match(rules, seed, games=2))
    data = write_archive([record]) if to == "zip" else write_match(record, to).encode()
    chance = random.Random(0)
    outcomes = {survives(damaged(data, chance)) for _ in range(fuzz_rounds)}
    assert survives(data)
    # Damage is fatal to our own JSON and to a zip, and hardly ever to a file that people edit.
    assert (to in ("mat", "sgf")) in outcomes


@pytest.mark.parametrize("name", ["xg-02.xg", "xgp-01.xgp"])
def test_fuzzed_xg_files(shared, name, fuzz_rounds):
    from videau.formats.xg_container import XgContainer

    whole = (shared / "matches" / "public" / name).read_bytes()
    records = b"".join(list(XgContainer(whole).pieces(b"temp.xg", 2**30))[:60])
    chance, outcomes = random.Random(0), set()
    for _ in range(fuzz_rounds):
        changed = bytearray(records)
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(0, len(records), 2560) + chance.randrange(8, 136)
            changed[at] = chance.choice([0, 1, 2, 3, 4, 127, 128, 255])
        outcomes.add(survives(xg_file(bytes(changed))))
        survives(whole[:-600] + damaged(whole[-600:], chance))
    assert True in outcomes


def zip_of_zeros():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("match.mat", bytes(limits.MAX_FILE_BYTES + 1))
    return buffer.getvalue()


PAST_A_LIMIT = {
    "64 MB": lambda: bytes(limits.MAX_FILE_BYTES + 1),
    "limit of 64": zip_of_zeros,
    "16 MB": lambda: MAT_HEAD + b"x" * limits.MAX_TEXT_BYTES,
    "1000000 lines or fields": lambda: b"(;GM[6]" + (b"AW" + b"[a]" * 3_000) * 6_000 + b")",
    "256 MB": lambda: xg_file(bytes(2560), declared_size=limits.MAX_UNPACKED_BYTES + 1),
    "damaged": lambda: xg_file(bytes(20_000_000), declared_size=2560),
    "32 levels": lambda: b"(;GM[6]" + b"(;" * 100_000,
    "nests deeper": lambda: b'{"format": ' + b"[" * 100_000,
    "500000 lines": lambda: MAT_HEAD + b"\n" * 600_000,
    "2000 characters": lambda: MAT_HEAD + b"1) 31: " + b"8/5 " * 1_000_000,
    "5000 games": lambda: MAT_HEAD + b"Game 2\na : 0 b : 0\n" * 5_000,
    "100000 turns": lambda: MAT_HEAD + b"1) Takes Takes\n" * 50_001,
    "limit of 32768": lambda: b"(;GM[6]" + b";W[double];B[take]" * 5_000 + b")",
}


@pytest.mark.parametrize("complaint", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused(complaint):
    ((_, outcome),) = read_matches("big", PAST_A_LIMIT[complaint]())
    assert isinstance(outcome, FormatError)
    assert complaint in str(outcome)
