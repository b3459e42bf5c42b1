"""Shortening the first compilation, which somebody is waiting for.

Numba turns every function into optimised machine code, and does so again inside each caller and
for each constant that it is called with. A step only ever runs as part of a kernel, so once is
enough. This leans on Numba's internals, which is why requirements.txt holds it to one release.
"""

# mypy: allow-untyped-calls

from collections.abc import Callable
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.types import unliteral


class _Unfinished(JITCodeLibrary):
    """A function's LLVM code, fit only for linking into another's."""

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:  # a hot loop gets more registers in a function of its own
            if not function.is_declaration and "alwaysinline" not in function.attributes:
                function.attributes.add("noinline")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self.codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Compiler(Compiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        context = self.state.targetctx
        self.state.flags.no_compile = True
        self.state.library = library = _Unfinished(context.codegen(), function.__qualname__)
        result = super().compile_extra(function)
        # Callers know a function by its entry point, a built-in. Any that is unique can stand in.
        entry_point = library.__sizeof__
        context.insert_user_function(entry_point, result.fndesc, [library])
        return result._replace(entry_point=entry_point)


def deferred(function: Callable[..., Any], **options: Any) -> Any:
    """Like `numba.njit`, for a function that Python never calls."""
    options |= {"no_cpython_wrapper": True, "pipeline_class": _Compiler}
    compiled: Any = numba.njit(**options)(function)
    for_types = compiled.get_call_template
    compiled.get_call_template = lambda given, named: for_types([*map(unliteral, given)], named)
    return compiled
