"""The procedures that a round can follow. Each is a module here that defines `FORMAT`."""

import pkgutil
from functools import cache
from importlib import import_module

from debate.jobs.job import Format


@cache
def all_formats() -> dict[str, Format]:
    modules = (
        import_module(f"{each.name}.job") for each in pkgutil.iter_modules(__path__, f"{__name__}.") if each.ispkg
    )
    return {module.FORMAT.name: module.FORMAT for module in modules if hasattr(module, "FORMAT")}
