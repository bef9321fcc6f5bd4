"""What a back end provides. Its functions emit LLVM IR for one register's worth of lanes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from llvmlite import ir

Emit = Callable[..., Any]


def _mask(builder: Any, holds: Any) -> Any:
    return builder.zext(builder.bitcast(holds, ir.IntType(holds.type.count)), ir.IntType(64))


@dataclass(frozen=True, kw_only=True)
class Backend:
    """It multiplies unsigned bytes by int8 weights either four to a sum or two to a sum."""

    name: str
    needs: set[str]  # extensions of the processor, as LLVM names them
    register_bits: int
    tile: int  # outputs of a dense layer that are summed at once
    strip: int  # first-layer units whose sums are held in registers at once
    lowered_by: int = 0  # 128 where only signed bytes can be multiplied: inputs are stored so
    enable: Emit = lambda builder: None  # lets the function being built use those extensions
    mask: Emit = _mask  # (builder, comparisons): an int64 with one bit for each
    word_pairs: Emit  # (builder, left, right): int16 products, two to an int32
    byte_quads: Emit | None = None  # (builder, sums, inputs, weights): four more to each int32
    byte_pairs: Emit | None = None  # (builder, inputs, weights): two to an int16
