"""The default User-Agent."""

from .._version import __version__

USER_AGENT = f"readable-crawler/{__version__}"
