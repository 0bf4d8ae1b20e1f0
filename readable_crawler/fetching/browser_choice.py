"""Find the browser to use, without importing Playwright."""

import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .errors import BrowserUnavailableError

HOW_TO_INSTALL = (
    "Install Chromium with your package manager or with `playwright install chromium`, or name one in READABLE_BROWSER."
)
_USUAL_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "chrome-headless-shell",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)


@dataclass(frozen=True, slots=True)
class BrowserChoice:
    endpoint: str | None = None  # of a running browser; without one, a browser is launched
    named_program: str | None = None
    launch_options: Mapping[str, Any] = field(default_factory=dict)  # Playwright's

    def program(self) -> str | None:
        """The browser that the user named, else one on PATH. None leaves only Playwright's own install."""
        named = self.named_program or self.launch_options.get("executable_path") or os.environ.get("READABLE_BROWSER")
        if not named:
            return next(filter(None, map(shutil.which, _USUAL_PROGRAMS)), None)
        if found := shutil.which(os.path.expanduser(named)):  # noqa: PTH111 (a `Path` would drop a leading ./)
            return str(Path(found).absolute())
        raise BrowserUnavailableError(f"the browser {named} was not found. {HOW_TO_INSTALL}")
