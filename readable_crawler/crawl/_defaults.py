"""Apply our settings as defaults, below those of the user's project."""

from collections.abc import Iterable

from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from .. import settings as ours

_ALL = [name for name in vars(ours) if name.isupper()]


def apply_defaults(settings: BaseSettings, names: Iterable[str] = _ALL) -> None:
    """What the project or the command line has set stays, also entry by entry in a dictionary of components."""
    for name in names:
        value, own = getattr(ours, name), settings[name]
        if isinstance(value, dict) and isinstance(own, BaseSettings | dict):
            priority = max(settings.getpriority(name) or 0, SETTINGS_PRIORITIES["addon"])
            settings.set(name, value | dict(own), priority)
        else:
            settings.set(name, value, "addon")
