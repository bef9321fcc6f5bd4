"""Small match files for tests."""

import struct
import zlib


def mat(*lines, length=5):
    head = [f" {length} point match", " Game 1", f" {'Ann : 0':<31}Bob : 0"]
    return "\n".join([*head, *lines]).encode()


def row(number, left, right=""):
    return f"{number:3}) {left:<28}{right}"


def flaws(record):
    return [(mark.flaw, mark.line) for mark in record.marks]


def xg_file(records, declared_size=None, **others):
    """A container with valid checksums, so that damage reaches the records inside."""
    data = index = b""
    for extension, member in {"xg": records, **others}.items():
        packed, size = (
            zlib.compress(member, 1),
            (member is records and declared_size) or len(member),
        )
        sizes = size, len(packed), len(data), zlib.crc32(member), 0
        index += struct.pack("<256p256xiiiIB3x", f"temp.{extension}".encode(), *sizes)
        data += packed
    index = zlib.compress(index)
    counts = 1 + len(others), len(index), len(data), 1
    trailer = struct.pack("<Ii4xiii12x", zlib.crc32(data + index), *counts)
    return b"RGMH" + bytes(8228) + data + index + trailer
