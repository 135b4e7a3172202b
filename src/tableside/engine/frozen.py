"""`attrs.frozen`, at under half the cost to a start.

attrs compiles four methods for each class, which for all of ours is a tenth of the program's start.
Only `__init__` gains by it, so the other three are shared.
"""

from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

if TYPE_CHECKING:
    from attrs import frozen
else:

    def frozen(cls=None, /, *, eq=True, **options):
        if cls is None:
            return lambda cls: frozen(cls, eq=eq, **options)
        cls = attrs.frozen(cls, repr=False, eq=False, **options)
        cls.__repr__ = _repr
        if eq:
            cls._values = attrgetter("__class__", *attrs.fields_dict(cls))
            cls.__eq__, cls.__hash__ = _eq, _hash
        return cls


def _repr(self: Any) -> str:
    fields = attrs.asdict(self, recurse=False).items()
    return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in fields)})"


def _eq(self: Any, other: Any) -> bool:
    return other.__class__ is self.__class__ and self._values(self) == self._values(other)


def _hash(self: Any) -> int:
    return hash(self._values(self))


__all__ = ["frozen"]
