"""The decorators that hand a function to Numba.

With NUMBA_DISABLE_JIT=1 all of the engine runs as plain Python, for a debugger.
"""

import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from core.trees import conventions, records, thresholds

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any  # one element of a structured array, whose fields are its attributes

_CONSTANTS = [conventions.__file__, records.__file__, thresholds.__file__]
_FILES = [*sorted(Path(__file__).parent.glob("*.py")), *_CONSTANTS]
_SOURCES = b"".join(Path(str(file)).read_bytes() for file in _FILES)
DIGEST = hashlib.sha256(_SOURCES + f"{numba.__version__} {sys.version}".encode()).hexdigest()[:12]


def kernel(function: Function) -> Function:
    """For a function that Python calls. It releases the GIL and is kept on disk."""
    # Numba names the saved code after the function and watches only that function's file.
    # With the digest in the name, a change to anything that it calls is noticed too.
    function.__qualname__ += f"_{DIGEST}"
    try:
        return cast(Function, numba.njit(function, nogil=True, error_model="numpy", cache=True))
    except RuntimeError:  # no folder is writable: compile at every start
        return cast(Function, numba.njit(function, nogil=True, error_model="numpy"))


def inline(function: Function) -> Function:
    """For a function that only compiled code calls."""
    return register_jitable(forceinline=True, error_model="numpy")(function)
