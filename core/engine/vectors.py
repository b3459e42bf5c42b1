"""The processor's instructions for several numbers, or bits, at once.

Each function is first written in NumPy, which says what it does and is what a debugger runs.
Below them, the same again for the compiler. A *vector* is four floats, and has +, −, × and ÷.
"""

# Numba's type hints do not describe calls from compiled code.
# mypy: disable-error-code="attr-defined, call-arg, no-untyped-call, untyped-decorator"

import operator
from collections.abc import Callable
from inspect import signature
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from core.arrays import Array, Floats
from core.engine.spans import forbid_unrolling

LANES = 4


def load(array: Array, at: int) -> Floats:
    return array[at : at + LANES].astype(np.float64)


def store(array: Array, at: int, vector: Floats) -> None:
    array[at : at + LANES] = vector


def repeated(number: float) -> Floats:
    return np.full(LANES, number, np.float64)


def maximum(first: Floats, second: Floats) -> Floats:
    return np.maximum(first, second)


def total(vector: Floats) -> float:
    return float(vector.sum())


def largest(vector: Floats) -> float:
    return float(vector.max())


def count_below(vector: Floats, number: float) -> int:
    return int((vector < number).sum())


def take_flags(flags: Array, at: int) -> np.int64:
    """64 bytes as the bits of one number. They are left 0."""
    bits: np.int64 = np.packbits(flags[at : at + 64], bitorder="little").view("<i8")[0]
    flags[at : at + 64] = 0
    return bits


def load_word(letters: Array, at: int) -> np.int64:
    """Eight bytes as one number."""
    word: np.int64 = letters[at : at + 8].view("<i8")[0]
    return word


def prefetch(array: Array, at: int) -> None:
    """Start to bring an item into the cache."""


def count_ones(bits: np.int64) -> int:
    return (int(bits) % 2**64).bit_count()


def lowest_bit(bits: np.int64) -> int:
    """Its place. Some bit must be set."""
    return (int(bits) & -int(bits)).bit_length() - 1


class _Vector(types.Type):
    pass


_VECTOR, _FLOATS = _Vector("Vector"), ir.VectorType(ir.DoubleType(), LANES)
_INDEX, _WHOLE = ir.IntType(32), ir.IntType(64)


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, _FLOATS)


def _compiles(function: Callable[..., Any], result: Any) -> Callable[[Any], Any]:
    """The decorated function takes LLVM's builder and the arguments, and gives the result."""

    def register(generate: Any) -> Any:
        def typer(*_: Any) -> Any:
            return result

        def lower(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            made = generate(builder, *arguments)
            return context.get_dummy_value() if result is types.none else made

        typer.__signature__ = signature(function)
        type_callable(function)(lambda _: typer)
        lower_builtin(function, types.VarArg(types.Any))(lower)
        return generate

    return register


def _pointer(builder: Any, span: Any, at: Any, count: int) -> Any:
    forbid_unrolling(builder)
    first = builder.gep(builder.extract_value(span, 0), [at], inbounds=True)
    return builder.bitcast(first, ir.VectorType(first.type.pointee, count).as_pointer())


def _shuffled(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(lanes))(lanes))


@_compiles(load, _VECTOR)
def _load(builder: Any, span: Any, at: Any) -> Any:
    vector = builder.load(_pointer(builder, span, at, LANES), align=8)
    return vector if vector.type == _FLOATS else builder.sitofp(vector, _FLOATS)


@_compiles(store, types.none)
def _store(builder: Any, span: Any, at: Any, vector: Any) -> None:
    pointer = _pointer(builder, span, at, LANES)
    kind = pointer.type.pointee
    builder.store(vector if kind == _FLOATS else builder.fptosi(vector, kind), pointer, align=8)


@_compiles(repeated, _VECTOR)
def _repeated(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_FLOATS(ir.Undefined), number, _INDEX(0))
    return _shuffled(builder, first, [0] * LANES)


@_compiles(maximum, _VECTOR)
def _maximum(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


@_compiles(total, types.float64)
def _total(builder: Any, vector: Any) -> Any:
    pair = builder.fadd(_shuffled(builder, vector, [0, 1]), _shuffled(builder, vector, [2, 3]))
    return builder.fadd(*(builder.extract_element(pair, _INDEX(lane)) for lane in range(2)))


@_compiles(largest, types.float64)
def _largest(builder: Any, vector: Any) -> Any:
    pair = _maximum(builder, _shuffled(builder, vector, [0, 1]), _shuffled(builder, vector, [2, 3]))
    return _maximum(builder, *(builder.extract_element(pair, _INDEX(lane)) for lane in range(2)))


@_compiles(count_below, types.int64)
def _count_below(builder: Any, vector: Any, number: Any) -> Any:
    are_below = builder.fcmp_ordered("<", vector, _repeated(builder, number))
    return builder.ctpop(builder.zext(builder.bitcast(are_below, ir.IntType(LANES)), _WHOLE))


@_compiles(take_flags, types.int64)
def _take_flags(builder: Any, span: Any, at: Any) -> Any:
    pointer = _pointer(builder, span, at, 64)
    flags, zeros = builder.load(pointer, align=1), pointer.type.pointee(None)
    builder.store(zeros, pointer, align=1)
    return builder.bitcast(builder.icmp_unsigned("!=", flags, zeros), _WHOLE)


@_compiles(load_word, types.int64)
def _load_word(builder: Any, span: Any, at: Any) -> Any:
    return builder.bitcast(builder.load(_pointer(builder, span, at, 8), align=1), _WHOLE)


@_compiles(prefetch, types.none)
def _prefetch(builder: Any, span: Any, at: Any) -> None:
    pointer = builder.gep(builder.extract_value(span, 0), [builder.sext(at, _WHOLE)])
    kind = ir.FunctionType(ir.VoidType(), [pointer.type, _INDEX, _INDEX, _INDEX])
    hint = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    builder.call(hint, [pointer, _INDEX(0), _INDEX(3), _INDEX(1)])  # to read, soon, as data


_compiles(count_ones, types.int64)(lambda builder, bits: builder.ctpop(bits))
_compiles(lowest_bit, types.int64)(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(1)))


def _arithmetic(function: Callable[..., Any], instruction: str) -> None:
    @lower_builtin(function, _Vector, _Vector)
    def lower(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments, flags=["contract"])

    type_callable(function)(lambda _: lambda a, b: a if a == b == _VECTOR else None)


_arithmetic(operator.add, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")
_arithmetic(operator.truediv, "fdiv")
