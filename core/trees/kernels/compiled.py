"""The decorators that hand a function to Numba."""

import contextlib
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic

from core.trees.kernels.deferred import deferred

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_DIGEST = hashlib.sha256(_SOURCES).hexdigest()[:12]

# Without Numba's memory manager (`_nrt`), passing an array on costs no reference counting.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# The place of the lowest bit that is set: one instruction, which only compiled code can call.
trailing_zeros = cast(Callable[[int], int], numbers.trailing_zeros)


@intrinsic
def _count_ones(_context: Any, bits: Any) -> Any:
    return bits(bits), lambda _target, builder, _signature, given: builder.ctpop(given[0])


# How many bits are set: another such instruction.
count_ones = cast(Callable[[int], int], _count_ones)


def kernel(function: Function) -> Function:
    """For a function that Python calls. It releases the GIL and is kept on disk."""
    # Numba names the saved code after the function and watches only that function's file.
    # With the digest in the name, a change to anything that it calls is noticed too.
    function.__qualname__ += f"_{_DIGEST}"
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    with contextlib.suppress(RuntimeError):  # no folder is writable: compile at every start
        compiled.enable_caching()
    return cast(Function, compiled)


def step(function: Function) -> Function:
    """For a function that only compiled code calls."""
    return cast(Function, deferred(function, **_OPTIONS))


def inline(function: Function) -> Function:
    """For a step so hot that the cost of calling it would show."""
    return cast(Function, deferred(function, forceinline=True, **_OPTIONS))
