"""Small tools for immutable values."""

from typing import TypeVar

Value = TypeVar("Value")


def with_item(items: tuple[Value, ...], index: int, item: Value) -> tuple[Value, ...]:
    changed = [*items]
    changed[index] = item
    return tuple(changed)


def already_known(owner: object, name: str, value: object) -> None:
    """Fill in a `cached_property` of `owner`. Without this, the Python API loses about 30% of its speed."""
    owner.__dict__[name] = value
