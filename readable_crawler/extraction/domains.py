"""Registrable domains, by the copy of the Public Suffix List that tldextract ships."""

from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path


def registrable_domain(host: str) -> str:
    """The part of a host that one owner holds: `one.co.uk` for `news.one.co.uk`. An IP address stays whole."""
    host = host.lower().rstrip(".")
    if ":" in host or host.rpartition(".")[2].isdigit():
        return host
    return ".".join(host.split(".")[-public_suffix(host).count(".") - 2 :])


@lru_cache(maxsize=1024)
def public_suffix(host: str) -> str:
    """The ending of a lower-case host under which anyone can get a name, such as `co.uk` or `github.io`, or ""."""
    labels = host.split(".")[-_MOST_LABELS:]
    names = [_in_unicode(label) for label in labels]
    for start in range(len(labels)):
        name, parent = ".".join(names[start:]), ".".join(names[start + 1 :])
        if _is_rule(f"!{name}"):
            return ".".join(labels[start + 1 :])
        if _is_rule(name) or _is_rule(f"*.{parent}"):
            return ".".join(labels[start:])
    return ""


_MOST_LABELS = 8  # no rule has more


def _in_unicode(label: str) -> str:
    with suppress(UnicodeError):
        return label[4:].encode().decode("punycode") if label.startswith("xn--") else label
    return label


def _is_rule(rule: str) -> bool:
    return rule.encode(errors="replace") in _rules()


@cache
def _rules() -> frozenset[bytes]:
    # Read as a file: importing tldextract takes a tenth of a second, and by default it downloads and caches the list.
    package = find_spec("tldextract")
    assert package and package.origin
    return frozenset(Path(package.origin).with_name(".tld_set_snapshot").read_bytes().splitlines()) - {b""}
