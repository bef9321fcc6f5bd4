"""The kernel for ARM, under QEMU: `python -m benchmarks.engine.arm neon-dot|portable`.

Numba is told that this machine is an ARM, so it makes the code that it would make there. Each entry
is linked into a small program, which QEMU runs on memory that it shares with this process. It
prints the back end, the signature of a few games, and the instructions of one evaluation.
Debian's `qemu-user` and `binutils-aarch64-linux-gnu` are needed.
"""

import ctypes
import json
import mmap
import os
import struct
import subprocess
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import llvmlite.binding as llvm
import numpy as np

TRIPLE = "aarch64-unknown-linux-gnu"
GAMES = 4, 1, 0  # what `bench` is asked
POSITION_COUNTED, ROLLS_COUNTED = "-b---BD-B---cD--ac-e-a-AB-", (3, 7, 11)
_SIZE, _BASE, _ARGUMENTS = 1 << 28, 1 << 36, 12

# It maps the memory at _BASE. Then, for each list of arguments that it reads, it calls the entry as
# Numba does, with places for the result and for an exception first, and writes the result.
_PROGRAM = """
.global _start, memset
_start: ldr x0, ={base}; ldr x1, ={size}; mov x2, 3; mov x3, 17; mov x4, {file}; mov x5, 0
        mov x8, 222; svc 0
        sub x19, sp, 16
wait:   sub sp, x19, {bytes}
        mov x0, 0; mov x1, sp; mov x2, {bytes}; mov x8, 63; svc 0
        cbz x0, end
        mov x0, x19; add x1, x19, 8
        ldp x2, x3, [sp], 16; ldp x4, x5, [sp], 16; ldp x6, x7, [sp], 16
        bl {entry}
        mov x0, 1; mov x1, x19; mov x2, 8; mov x8, 64; svc 0
        b wait
end:    mov x8, 93; svc 0
memset: cbz x2, 1f; sub x2, x2, 1; strb w1, [x0, x2]; b memset
1:      ret
"""


class Emulator:
    def __init__(self, folder: Path) -> None:
        self._folder, self._used = folder, 0
        self._file = os.memfd_create("kernel")
        os.ftruncate(self._file, _SIZE)
        self._memory = mmap.mmap(self._file, _SIZE)
        self._address = ctypes.addressof(ctypes.c_char.from_buffer(self._memory))
        self._programs: dict[Callable[..., Any], Path] = {}

    def allocate(self, kind: np.dtype[np.void], *shape: int) -> Any:
        records = np.ndarray(shape or 1, kind, self._memory, self._used)
        self._used += records.nbytes
        return records if shape else records[0]

    def entry(self, function: Callable[..., Any]) -> Callable[..., int]:
        """In place of `jit.entry`, for entries that take only records and whole numbers."""
        running: list[subprocess.Popen[bytes]] = []

        @wraps(function)
        def call(*values: Any) -> int:
            if not running:
                running.append(self.start(function, values))
            return self.ask(running[0], values)

        return call

    def start(
        self, function: Callable[..., Any], values: tuple[Any, ...], *options: str | Path
    ) -> subprocess.Popen[bytes]:
        if function not in self._programs:
            self._programs[function] = self._link(function, values)
        command = ["qemu-aarch64", "-cpu", "neoverse-n1", *options, self._programs[function]]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return subprocess.Popen(command, bufsize=0, pass_fds=[self._file], **pipes)

    def ask(self, program: Any, values: tuple[Any, ...]) -> int:
        words = [
            np.asarray(each).ctypes.data - self._address + _BASE
            if isinstance(each, np.void)
            else int(each)
            for each in values
        ]
        program.stdin.write(struct.pack(f"<{len(words)}q", *words).ljust(8 * _ARGUMENTS))
        return struct.unpack("<q", program.stdout.read(8))[0]

    def _link(self, function: Callable[..., Any], values: tuple[Any, ...]) -> Path:
        import numba

        from videau.engine.kernel import jit

        compiled, path = jit.inner(function), self._folder / function.__name__
        kinds = tuple(numba.typeof(v) if isinstance(v, np.void) else numba.int64 for v in values)
        compiled.compile(kinds)
        result = compiled.overloads[kinds]
        start, kernel = path.with_suffix(".start.o"), path.with_suffix(".o")
        text = _PROGRAM.format(
            entry=result.fndesc.mangled_name,
            base=_BASE,
            size=_SIZE,
            file=self._file,
            bytes=8 * _ARGUMENTS,
        )
        subprocess.run(["aarch64-linux-gnu-as", "-o", start], input=text.encode(), check=True)
        module = llvm.parse_assembly(result.library.get_llvm_str())
        kernel.write_bytes(result.library.codegen._tm.emit_object(module))
        subprocess.run(["aarch64-linux-gnu-ld", "-static", "-o", path, start, kernel], check=True)
        return path

    def instructions(self, function: Callable[..., Any], *values: Any) -> int:
        """QEMU logs each instruction that it runs."""
        log = self._folder / "log"
        with self.start(
            function, values, "-singlestep", "-d", "exec,nochain", "-D", log
        ) as program:
            self.ask(program, values)
        with log.open("rb") as lines:
            return sum(line.startswith(b"Trace") for line in lines)


def _pose_as_arm(emulator: Emulator, name: str) -> None:
    """As an ARM that LLVM does not know by name, which is the harder case."""
    os.environ |= {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    llvm.get_process_triple = llvm.targets.get_default_triple = lambda: TRIPLE
    from videau.engine.kernel import backends

    backends.BACKEND = {"neon-dot": backends.neon.DOT, "portable": backends.portable.PLAIN}[name]
    from videau.engine.kernel import jit, layout

    jit.entry, layout.allocate = emulator.entry, emulator.allocate


def _instructions_an_evaluation(emulator: Emulator) -> int:
    """Over all the plays of some rolls, with an empty cache, making and judging them included."""
    from videau import Engine, Position, Stakes
    from videau.engine.engine import runner_of
    from videau.engine.kernel.decide import begin
    from videau.engine.search.searcher import NORMAL, effort_for, situation, to_board

    searcher, instructions = runner_of(Engine(threads=1)).searcher, 0
    searcher.model["cache"] = 0
    with searcher.workers.scratch() as scratch:
        state = scratch.decision, effort_for(0, 1, NORMAL), *situation(Stakes(), False, True)
        for roll in ROLLS_COUNTED:
            scratch.decision["boards"][0] = to_board(Position.from_board(POSITION_COUNTED))
            instructions += emulator.instructions(
                begin.__wrapped__, searcher.model, scratch.work, *state, roll
            )
        return round(instructions / int(scratch.work["evaluations"]))


def main(name: str) -> None:
    # This process cannot run what it compiles, so another leaves the bear-off tables in the cache.
    warm_up = "from videau import Engine; Engine().warm_up()"
    subprocess.run([sys.executable, "-c", warm_up], check=True)
    with TemporaryDirectory() as folder:
        _pose_as_arm(emulator := Emulator(Path(folder)), name)
        from videau import Engine
        from videau.engine.signature import bench

        Engine.warm_up = lambda engine: engine.rank("4HPwATDgc/ABMA", (3, 1), top=1)  # no rollout
        signature = bench(*GAMES).signature
        print(json.dumps([name, signature, _instructions_an_evaluation(emulator)]))


if __name__ == "__main__":
    main(sys.argv[1])
