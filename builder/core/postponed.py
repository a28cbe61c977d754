"""Modules that a library imports at its start, but which most commands never use."""

import sys
from functools import partial
from importlib.util import find_spec, module_from_spec
from typing import Any


def postpone(name: str, *functions: str) -> None:
    """Importing the module, or these functions from it, will cost nothing: it runs when it is first used.

    Only for a process of one thread. `importlib.util.LazyLoader` does not serve, since any `import` sets it off.
    """
    if name in sys.modules or (spec := find_spec(name)) is None or (loader := spec.loader) is None:
        return
    module = sys.modules[name] = module_from_spec(spec)

    def loaded(attribute: str) -> Any:
        if attribute == "__path__":  # `from … import` asks this of every module.
            raise AttributeError(attribute)
        if vars(module).pop("__getattr__", None):
            loader.exec_module(module)
        return getattr(module, attribute)

    def call(function: str, /, *arguments: object, **named: object) -> Any:
        return loaded(function)(*arguments, **named)

    vars(module).update({function: partial(call, function) for function in functions}, __getattr__=loaded)
    package, _, last = name.rpartition(".")
    if package:
        setattr(sys.modules[package], last, module)
