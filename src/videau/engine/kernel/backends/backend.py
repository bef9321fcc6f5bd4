"""What a back end provides. Its functions emit LLVM IR for one register's worth of lanes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Emit = Callable[..., Any]


@dataclass(frozen=True, kw_only=True)
class Backend:
    """It multiplies unsigned bytes by int8 weights either four to a sum or two to a sum."""

    name: str
    needs: set[str]  # extensions of the processor, as LLVM names them
    register_bits: int
    tile: int  # outputs of a dense layer that are summed at once
    strip: int  # first-layer units whose sums are held in registers at once
    word_pairs: Emit  # (builder, left, right): int16 products, two to an int32
    byte_quads: Emit | None = None  # (builder, sums, inputs, weights): four more to each int32
    byte_pairs: Emit | None = None  # (builder, inputs, weights): two to an int16
