"""Arrays as bare pointers with a length. This is plumbing: a reader may take them for arrays.

Numba's arrays count references, and test every index for being negative. That would take half of
a small node's time. A *span* does neither, and it reads every whole number as 64 bits.
"""

# Numba's type hints do not describe calls from compiled code.
# mypy: disable-error-code="attr-defined, call-arg, no-untyped-call, untyped-decorator"

import operator
from typing import Any, TypeVar

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import (
    lower_builtin,
    models,
    register_model,
    type_callable,
)

T = TypeVar("T")
INDEX = ir.IntType(64)


def borrowed(value: T) -> T:
    """The same contiguous array, or tuple of arrays, as spans. Their owners must outlive them."""
    return value


class Span(types.Type):
    def __init__(self, dtype: Any, ndim: int) -> None:
        self.dtype, self.ndim = dtype, ndim
        is_narrow = isinstance(dtype, types.Integer) and dtype.bitwidth < 64
        self.item = Span(dtype, 1) if ndim == 2 else types.int64 if is_narrow else dtype
        super().__init__(f"Span({dtype}, {ndim})")


@register_model(Span)
class _SpanModel(models.StructModel):
    def __init__(self, manager: Any, span: Span) -> None:
        sizes = [(f"size_{axis}", types.int64) for axis in range(span.ndim)]
        super().__init__(manager, span, [("data", types.CPointer(span.dtype)), *sizes])


def _make(context: Any, builder: Any, span: Span, *members: Any) -> Any:
    made = context.get_value_type(span)(ir.Undefined)
    for place, member in enumerate(members):
        made = builder.insert_value(made, member, place)
    return made


def _address(context: Any, builder: Any, span: Span, value: Any, index: Any) -> Any:
    """Where an item starts."""
    forbid_unrolling(builder)
    if span.ndim == 2:
        index = builder.mul(index, builder.extract_value(value, 2))
    return builder.gep(builder.extract_value(value, 0), [index], inbounds=True)


def forbid_unrolling(builder: Any) -> None:
    """Most loops here are a few rows long. Unrolled they would be slower, and slower to compile.

    LLVM leaves a loop alone if it holds any assembly code, even none. Calling that
    "convergent" stops it from being moved out of the loop.
    """
    nothing = ir.InlineAsm(ir.FunctionType(ir.VoidType(), []), "", "", side_effect=True)
    builder.call(nothing, [], attrs=["readnone", "nounwind", "convergent"])


def _borrowed_type(kind: Any) -> Any:
    if isinstance(kind, types.Array) and kind.layout == "C":
        return Span(kind.dtype, kind.ndim)
    if isinstance(kind, types.BaseTuple):
        members = [_borrowed_type(member) for member in kind.types]
        return types.BaseTuple.from_types(members, getattr(kind, "instance_class", None))
    return kind


def _borrow(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, types.Array):
        array = context.make_array(kind)(context, builder, value)
        sizes = [builder.extract_value(array.shape, axis) for axis in range(kind.ndim)]
        return _make(context, builder, _borrowed_type(kind), array.data, *sizes)
    if isinstance(kind, types.BaseTuple):
        members = [
            _borrow(context, builder, member, builder.extract_value(value, place))
            for place, member in enumerate(kind.types)
        ]
        return context.make_tuple(builder, _borrowed_type(kind), members)
    return value


type_callable(borrowed)(lambda _: lambda kind: _borrowed_type(kind))


@lower_builtin(borrowed, types.Any)
def _borrowed(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return _borrow(context, builder, signature.args[0], arguments[0])


type_callable(len)(lambda _: lambda span: types.int64 if isinstance(span, Span) else None)


@lower_builtin(len, Span)
def _length(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


@type_callable(operator.getitem)
def _type_of_item(_: Any) -> Any:
    def typer(span: Any, index: Any) -> Any:
        if isinstance(span, Span):
            return span if isinstance(index, types.SliceType) else span.item
        return None

    return typer


@lower_builtin(operator.getitem, Span, types.Integer)
def _get(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    span, index = (
        signature.args[0],
        context.cast(builder, arguments[1], signature.args[1], types.int64),
    )
    pointer = _address(context, builder, span, arguments[0], index)
    if span.ndim == 2:
        return _make(context, builder, span.item, pointer, builder.extract_value(arguments[0], 2))
    return context.cast(
        builder, context.unpack_value(builder, span.dtype, pointer), span.dtype, span.item
    )


@lower_builtin(operator.getitem, Span, types.SliceType)
def _slice(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    span, (value, bounds) = signature.args[0], arguments
    start, stop = (builder.extract_value(bounds, place) for place in range(2))
    length, *rest = (builder.extract_value(value, 1 + axis) for axis in range(span.ndim))
    is_open = builder.icmp_signed("==", stop, INDEX(2**63 - 1))  # as Numba writes `[start:]`
    length = builder.sub(builder.select(is_open, length, stop), start)
    return _make(
        context, builder, span, _address(context, builder, span, value, start), length, *rest
    )


@type_callable(operator.setitem)
def _type_of_setting(_: Any) -> Any:
    return lambda span, index, item: types.none if isinstance(span, Span) else None


@lower_builtin(operator.setitem, Span, types.Integer, types.Any)
def _set(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    span, index_type, item_type = signature.args
    index = context.cast(builder, arguments[1], index_type, types.int64)
    item = context.cast(builder, arguments[2], item_type, span.dtype)
    context.pack_value(
        builder, span.dtype, item, _address(context, builder, span, arguments[0], index)
    )
    return context.get_dummy_value()
