"""`serve`: the archive's reader, the tester page and the HTTP API."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from .terminal import PROGRAM, harmless

DEFAULT_PORT = 8765
_EXAMPLES = f"""\
examples:
  {PROGRAM} serve
  {PROGRAM} serve --archive archive                     read and search an archive
  {PROGRAM} serve --allow-private --rules rules.toml    try site rules on your own test server
  READABLE_TOKEN=... {PROGRAM} serve --host 0.0.0.0     for other machines, which must send that token"""


def add_commands(subparsers: Any) -> None:
    purpose = "read an archive or try extraction in a browser, and offer the HTTP API"
    parser = subparsers.add_parser("serve", help=purpose, description=purpose, epilog=_EXAMPLES)
    parser.add_argument("--archive", type=Path, metavar="DIR", help="open on a reader for this archive")
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, metavar="N", help="0 takes any free port (default: %(default)s)"
    )
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="where to listen; any but a loopback address needs READABLE_TOKEN (default: %(default)s)",
    )
    parser.add_argument("--allow-private", action="store_true", help="also fetch private and loopback addresses")
    parser.add_argument("--rules", metavar="FILE", help="a TOML file of site rules, for every request")
    parser.add_argument("--no-open", action="store_true", help="do not open the page in a browser")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from ..web.server import serve

    def announce(url: str) -> None:
        print(f"Serving on {harmless(url)} (Ctrl-C stops it)", flush=True)
        if not args.no_open and _is_on_a_desktop():
            import threading
            import webbrowser

            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    token = os.environ.get("READABLE_TOKEN", "").strip() or None
    serve(
        args.host,
        args.port,
        token=token,
        allow_private=args.allow_private,
        rules=args.rules,
        archive=args.archive,
        on_ready=announce,
    )
    return 0


def _is_on_a_desktop() -> bool:
    """Without a display, `webbrowser` would start a text browser in this terminal."""
    has_display = sys.platform in ("darwin", "win32") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(has_display and sys.stdout and sys.stdout.isatty())
