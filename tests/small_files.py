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


def xg_file(records, declared_size=None):
    """A container with valid checksums, so that damage reaches the records inside."""
    data = zlib.compress(records, 1)
    sizes = declared_size or len(records), len(data), 0, zlib.crc32(records), 0
    index = zlib.compress(struct.pack("<256p256xiiiIB3x", b"temp.xg", *sizes))
    trailer = struct.pack("<Ii4xiii12x", zlib.crc32(data + index), 1, len(index), len(data), 1)
    return b"RGMH" + bytes(8228) + data + index + trailer
