"""Turns the kernel's Python source into one object file that needs nothing else.

Run as a program, it prints `step` for each function that it compiles, and then the object for this
processor.
"""

import importlib
import os
import re
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numpy as np

from uttt_qt.engine.native import calls, host


def kernel_code(on_step: Callable[[], None] = lambda: None) -> str:
    """LLVM code for any 64-bit processor, in which only `calls` can be seen from outside."""
    # Numba would optimise each function again inside each caller, and for this processor alone.
    os.environ["NUMBA_OPT"] = "0"
    import numba
    from numba.core import event

    class Steps(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: object) -> None:
            return

        def on_end(self, _event: object) -> None:
            on_step()

    event.register("numba:compile", Steps())

    def numba_type(kind: calls.CType) -> Any:
        if isinstance(kind, calls.Array):
            return numba.types.Array(numba.from_dtype(kind.dtype), kind.dimensions, "C")
        return numba.int64 if kind is int else numba.from_dtype(np.dtype(kind))

    whole, symbols = llvm.parse_assembly(""), {}
    for call in calls.ALL:
        function = getattr(
            importlib.import_module(f"uttt_qt.engine.kernel.{call.module}"), call.name
        )
        signature = tuple(map(numba_type, call.kinds))
        whole.link_in(llvm.parse_assembly(function.inspect_llvm(signature)))
        symbols[function.overloads[signature].fndesc.llvm_func_name] = call
    for value in (*whole.functions, *whole.global_variables):
        if value.name in symbols:
            call = symbols[value.name]
            assert len(list(value.arguments)) == len(call.parts), "Numba's convention has changed"
            value.name, value.linkage = call.symbol, "external"
        elif not value.is_declaration:
            value.linkage = "internal"
    # Hash keys overflow on purpose, while Numba tells LLVM that no signed number ever wraps.
    return re.sub(r' nsw\b|"target-(cpu|features)"="[^"]*"', "", str(whole))


def emit(code: str, machine: llvm.TargetMachine) -> bytes:
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    machine_code: bytes = machine.emit_object(module)
    return machine_code


if __name__ == "__main__":
    code = kernel_code(lambda: print("step", flush=True))
    print("\nkernel", emit(code, host.machine()).hex())
