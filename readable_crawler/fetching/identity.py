"""How this program names itself to servers."""

from .._version import __version__

USER_AGENT = f"readable-crawler/{__version__}"
