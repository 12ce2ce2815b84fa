"""Imports are most of a short run. These put them off, or make them quicker."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module


def lazy_exports(package: str, modules: dict[str, str]) -> Callable[[str], object]:
    """A `__getattr__` for the package. `modules` says where each name is, relative to it."""

    def find(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(modules[name], package), name)

    return find


def names_in(modules: dict[str, str]) -> dict[str, str]:
    """For `lazy_exports`, from each module's names with spaces between them."""
    return {name: module for module, names in modules.items() for name in names.split()}


@contextmanager
def lasting_imports() -> Iterator[None]:
    """Modules last as long as the process, so the garbage collector need not look at them, now or at exit."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
