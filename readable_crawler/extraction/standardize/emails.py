"""Decode the e-mail addresses that Cloudflare obfuscates and restores with a script."""

from contextlib import suppress

from lxml.html import HtmlElement

from ..parsing import writable
from .tree import rewrite

_SCRAMBLED_LINK = "/cdn-cgi/l/email-protection#"


def decode_emails(tree: HtmlElement) -> None:
    for element in list(tree.iter("a", "span")):
        if (code := element.get("data-cfemail")) and (address := _unscrambled(code)):
            rewrite(element, "span", address)
        elif element.tag == "a" and (address := _unscrambled(element.get("href", "").partition(_SCRAMBLED_LINK)[2])):
            element.set("href", f"mailto:{address}")


def _unscrambled(code: str) -> str | None:
    """The first byte is the key to the others."""
    if code:
        with suppress(ValueError):
            key, *rest = bytes.fromhex(code)
            return writable(bytes(byte ^ key for byte in rest).decode())
    return None
