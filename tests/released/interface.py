"""List what the importable `readable_crawler` makes public, as one fact a line.

At a release, add its output to `data/interface.txt`: python -m tests.released.interface
"""

import argparse
import dataclasses
import importlib
import inspect
import pkgutil
import re
import runpy
from contextlib import suppress
from unittest.mock import patch

from readable_crawler import settings

PUBLIC_MODULES = ("readable_crawler", "readable_crawler.sites")
COMPONENT_SETTINGS = ("DOWNLOADER_MIDDLEWARES", "SPIDER_MIDDLEWARES", "ITEM_PIPELINES")


def facts():
    for module in map(importlib.import_module, PUBLIC_MODULES):
        for name in module.__all__:
            yield from _about(f"{module.__name__}.{name}", getattr(module, name))
    yield from _settings()
    yield from _commands()


def exists(path):
    try:
        pkgutil.resolve_name(path)
    except (ImportError, AttributeError):
        return False
    return True


def _about(path, value):
    yield f"import {path}"
    if inspect.isfunction(value):
        yield from _signature(path, value)
    elif inspect.isclass(value):
        yield from (f"{path} is a {base.__name__}" for base in value.__mro__[1:-1])
        if "__init__" in vars(value):
            yield from _signature(path, value)
        fields = {field.name for field in dataclasses.fields(value)} if dataclasses.is_dataclass(value) else set()
        for name in dir(value):
            if not name.startswith("_") and name not in fields and not hasattr(Exception, name):
                yield from _about(f"{path}.{name}", getattr(value, name))
    elif inspect.ismethod(value):
        yield from _signature(path, value)


def _signature(path, function):
    """A new optional parameter after the others adds a line. Any other change alters one."""
    parameters = list(inspect.signature(function).parameters.values())
    required = [each.name for each in parameters if each.default is each.empty]
    yield f"{path} {'async ' if inspect.iscoroutinefunction(function) else ''}requires ({', '.join(required)})"
    for place, each in enumerate(parameters):
        position = "by keyword" if each.kind is each.KEYWORD_ONLY else f"at {place}"
        yield f"{path} takes {each.name} {position}" + ("" if each.default is each.empty else f" = {each.default!r}")


def _settings():
    for name, value in vars(settings).items():
        if name.isupper() and not name.startswith("_"):
            yield f"setting {name}" + (f" = {value!r}" if name.startswith("READABLE_") else "")
            yield from (f"import {path}" for path in re.findall(r"readable_crawler\.[\w.]+", repr(value)))
    for name in COMPONENT_SETTINGS:
        ours = {path: order for path, order in getattr(settings, name).items() if path.startswith("readable_crawler")}
        yield from (f"setting {name} has {path} at {order}" for path, order in ours.items())
    for name in ("FEED_EXPORTERS", "FEED_STORAGES"):
        yield from (f"setting {name} has {key!r}" for key in getattr(settings, name))


def _commands():
    with (
        patch.object(argparse.ArgumentParser, "print_help", autospec=True) as print_help,
        patch("sys.argv", ["readable-crawler"]),
        suppress(SystemExit),
    ):
        runpy.run_module("readable_crawler", run_name="__main__")
    parser = print_help.call_args.args[0]
    (commands,) = (action.choices for action in parser._actions if isinstance(action.choices, dict))
    yield from (f"command {flag}" for action in parser._actions for flag in action.option_strings)
    for command, own in commands.items():
        yield f"command {command}"
        for action in own._actions:
            for flag in action.option_strings:
                yield f"command {command} {flag}{'' if action.nargs == 0 else ' VALUE'}"
                yield from (f"command {command} {flag} {choice}" for choice in action.choices or ())


if __name__ == "__main__":
    print(*dict.fromkeys(facts()), sep="\n")
