"""Compile the engine's kernel for WebAssembly: `python -m videau.pocket.building.kernel FOLDER`.

It runs in a process of its own, since a process has one back end. It writes `kernel.o`, and
`kernel.json`, which says how each entry is called.
"""

from __future__ import annotations

import json
import os
import re
import sys
from pathlib import Path
from typing import Any

_TRIPLE = "wasm32-unknown-emscripten"


def _entries() -> dict[str, Any]:
    """The functions that the app calls, each compiled by being used."""
    from videau.engine.kernel import backends
    from videau.engine.kernel.backends import wasm

    backends.BACKEND = wasm.PLAIN
    from videau.engine import Engine
    from videau.engine.kernel import bearoff, decide, rollout

    Engine(threads=1).warm_up()
    used = bearoff.fill_tables, decide.begin, decide.advance, decide.run_tasks, rollout.run_trials
    return {function.__name__: function for function in used}


def _object_code(modules: list[str], names: dict[str, str]) -> bytes:
    import llvmlite.binding as llvm

    from videau.engine.kernel.backends.wasm import INSTRUCTIONS

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features="+simd128", opt=3, reloc="pic", codemodel="default"
    )
    whole = llvm.parse_assembly("")
    whole.triple, whole.data_layout = _TRIPLE, str(machine.target_data)
    for text in modules:
        for stand_in, instruction in INSTRUCTIONS.items():
            name = instruction[instruction.index("@") : instruction.index("(")]
            text = re.sub(rf"(call .*)@{stand_in}\b", rf"\1{name}", text)
            text += f"declare {instruction}\n"
        # Each entry holds a copy of those that it calls.
        text = re.sub(r"(?m)^define (?!internal|private|linkonce|weak)", "define weak_odr ", text)
        module = llvm.parse_assembly(text)
        module.triple, module.data_layout = whole.triple, whole.data_layout
        whole.link_in(module)
    for value in (*whole.functions, *whole.global_variables):
        if value.name in names:
            value.name, value.linkage = names[value.name], "external"
        elif not value.is_declaration:
            value.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(whole, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
    code: bytes = machine.emit_object(whole)
    return code


def main(folder: Path) -> None:
    # An empty cache, because cached code has no IR; and no instruction of this processor's own.
    os.environ |= {"VIDEAU_CACHE": str(folder), "NUMBA_CPU_NAME": "generic"}
    from numba import types

    from videau.engine.kernel.backends import wasm

    modules, names, calls = [], {}, {}
    for name, function in _entries().items():
        ((signature, compiled),) = function.overloads.items()
        modules.append(compiled.library.get_llvm_str())
        names[compiled.fndesc.mangled_name] = name
        kinds = {types.Record: "record", types.Array: "array", types.Integer: "integer"}
        calls[name] = [kinds[type(argument)] for argument in signature]
    (folder / "kernel.o").write_bytes(_object_code(modules, names))
    fields = "name", "tile", "strip", "lowered_by", "byte_pairs"
    backend = {field: getattr(wasm.PLAIN, field) for field in fields}
    (folder / "kernel.json").write_text(json.dumps({"calls": calls, "backend": backend}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
