"""Importing a library without modules of its own that we never use."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any


class _Placeholders(ModuleType):
    """A module in which every name is an empty class. Calling one calls the real thing."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)

        def real(_: type, *args: Any, **named: Any) -> Any:
            return getattr(import_module(self.__name__), name)(*args, **named)

        return type(name, (), {"__new__": real})


@contextmanager
def skipping(unused: Iterable[str], missing: Iterable[str] = ()) -> Iterator[None]:
    """Within it, `unused` are placeholders and `missing` fail to import. Later all are real."""
    skipped = {name: _Placeholders(name) for name in unused} | dict.fromkeys(missing)
    skipped = {name: it for name, it in skipped.items() if name not in sys.modules}
    sys.modules.update(skipped)  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in skipped:
            del sys.modules[name]
