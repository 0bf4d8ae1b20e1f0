"""A record as Markdown: a note with front matter, its file name, or a section of one long file."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote, urlsplit

import yaml

from ..extraction.markdown import escape_text, prefix_footnotes
from ..extraction.urls import is_web_url, site_of
from .records import Record

MAX_SLUG_BYTES = 100  # file systems allow 255 for a name, and Windows about 260 characters for the whole path
MAX_SITE_BYTES = 100
SHORT_ID_LENGTH = 10
_MAX_PATH_BYTES = 180

_METADATA_KEYS = ("author", "published", "modified", "description", "site_name", "language", "image")
_RECORD_KEYS = ("word_count", "complete", "warnings", "id", "source", "fetched_at", "first_seen", "revision")
KEYS = ("title", "url", *_METADATA_KEYS, "tags", *_RECORD_KEYS, "state")  # in the order of the front matter
OPTIONAL_KEYS = ("tags", "state", *_METADATA_KEYS, "title", "warnings")
_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_UNSAFE_IN_NAME = re.compile(r'[<>:"/\\|?*#^\[\]\u202a-\u202e\u2066-\u2069]')
_PAGE_EXTENSION = re.compile(r"\.(?:[sx]?html?|php|aspx?|jsp|md)$", re.IGNORECASE)
_ID_PROPERTY = re.compile(rb"""^id: ["']?(\w+)""", re.MULTILINE)
_SECTION_MARK = re.compile(rb"<!-- readable-crawler id=(\S+) revision=(\d+) -->")
_Dumper: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def front_matter(record: Record) -> str:
    """Flat YAML between `---` lines, with a line's end after the last. What is unknown is left out."""
    return f"---\n{dump_properties(_properties(record))}---\n"


def _properties(record: Record) -> dict[str, Any]:
    metadata = _metadata(record)
    found = {
        "title": record.get("title"),
        "url": record.get("url") or metadata.get("canonical_url"),
        **{key: metadata.get(key) for key in _METADATA_KEYS},
        "tags": _note_tags(metadata.get("tags")),
        **{key: record.get(key) for key in _RECORD_KEYS},
        "state": "gone" if record.get("state") == "gone" else None,
    }
    return {key: _flat(value) for key, value in found.items() if value not in (None, "", [])}


def dump_properties(properties: Mapping[str, Any]) -> str:
    text: str = yaml.dump(properties, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=2**30)
    return text if properties else ""


def _note_tags(tags: Any) -> list[str]:
    """Obsidian accepts only letters, digits, `_`, `-` and `/` in a tag, and not digits alone."""
    found: dict[str, str] = {}
    for tag in tags if isinstance(tags, list | tuple) else [tags or ""]:
        text = re.sub("['’]", "", unicodedata.normalize("NFC", str(tag)))
        text = re.sub(r"(?<=\w)#(?!\w)", " sharp", text.replace("+", " plus "))  # C, C# and C++ stay three tags
        parts = ("".join(each if each == "_" or _is_kept(each) else " " for each in part) for part in text.split("/"))
        if name := "/".join(filter(None, ("-".join(part.split()) for part in parts))):
            found.setdefault(name.casefold(), f"_{name}" if name.isdecimal() else name)
    return list(found.values())


def _flat(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_one_line(each) for each in value]
    return value if isinstance(value, bool | int) else _one_line(value)


def _one_line(value: Any) -> str:
    return _CONTROL.sub(" ", str(value)).strip()


def _metadata(record: Record) -> dict[str, Any]:
    metadata = record.get("metadata")
    return metadata if isinstance(metadata, dict) else {}  # a user's own item may mean something else by it


def note(record: Record, additions: Mapping[str, str] | None = None) -> bytes:
    """The whole file. Its `checksum` covers all that we write, so the note itself tells whether it has been edited.

    `additions` has the lines of each key that the user has added. They win over our value for that key.
    """
    return assemble_note(_properties(record), additions or {}, f"\n{_heading(record)}{_body(record)}")


def assemble_note(properties: Mapping[str, Any], additions: Mapping[str, str], body: str) -> bytes:
    ours = dump_properties({key: value for key, value in properties.items() if key not in additions})
    text = f"---\n{ours}{''.join(additions.values())}checksum: '{checksum(ours, body)}'\n---\n{body}"
    return text.encode("utf-8", "replace")


def checksum(properties: str, body: str) -> str:
    text = f"---\n{properties}---\n{body}".replace("\r\n", "\n")
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]


def section(record: Record) -> str:
    """An article under its title, for a file that holds many."""
    metadata, url = _metadata(record), str(record.get("url") or "")
    facts = [_escaped(metadata[key]) for key in ("author", "published") if metadata.get(key)]
    if is_web_url(url):
        facts.insert(0, "<" + re.sub(r"[\x00-\x20<>]", lambda found: f"%{ord(found[0]):02X}", url) + ">")
    byline = " · ".join(facts)
    mark, label = "", short_id(record)
    if isinstance(record.get("revision"), int) and re.fullmatch(r"\w+", str(record.get("id"))):
        mark = f"<!-- readable-crawler id={record['id']} revision={record['revision']} -->\n\n"
        label += f"-{record['revision']}"
    heading = _heading(record) or f"# {_escaped(url) or 'Untitled'}\n\n"
    return heading + mark + (f"Source: {byline}\n\n" if byline else "") + prefix_footnotes(_body(record), label) + "\n"


def section_revision(line: bytes) -> tuple[str, int] | None:
    """The id and revision that this line of a file of sections names, if any."""
    mark = _SECTION_MARK.match(line)
    return (mark[1].decode(errors="replace"), int(mark[2])) if mark else None


def _heading(record: Record) -> str:
    title = _escaped(record.get("title") or "")
    return f"# {title}\n\n" if title else ""


def _escaped(text: Any) -> str:
    return escape_text(_one_line(text))


def _body(record: Record) -> str:
    markdown = record.get("content_markdown")
    if markdown is None:
        markdown = "\n\n".join(_escaped(line) for line in str(record.get("text_content") or "").splitlines() if line)
    return str(markdown).strip("\n") + _comments(record) + "\n"


def _comments(record: Record) -> str:
    comments = record.get("comments")
    # A user's own item may mean something else by `comments`, such as their number.
    if not (
        comments and isinstance(comments, list) and all(isinstance(each, dict) and "html" in each for each in comments)
    ):
        return ""
    from ..extraction.discussion import comments_as_markdown  # it loads the extractor, which is slow to import

    return f"\n\n{comments_as_markdown(comments)}"


def note_name(record: Record) -> str:
    """`SITE/YYYY/MM/DATE-SLUG-SHORTID.md`. The date is the article's own, else the day it was first fetched."""
    if is_named_by_path(record):
        return _path_name(record)
    dates = (_metadata(record).get("published"), record.get("first_seen"), record.get("fetched_at"), datetime.now(UTC))
    date = next(found for each in dates if (found := _DATE.match(str(each))))
    words = slug(str(record.get("title") or "")) or "untitled"
    return f"{site_folder(record)}/{date[1]}/{date[2] or '00'}/{date[0]}-{words}-{short_id(record)}.md"


def is_named_by_path(record: Record) -> bool:
    """An undated page of a whole site's copy is `SITE/PATH/OF/THE/URL.md`. Two URLs can give one such name."""
    is_ours = "content_hash" in record and is_web_url(str(record.get("url")))
    return is_ours and "position" in record and not _metadata(record).get("published")


def with_short_id(name: str, record: Record) -> str:
    return f"{name.removesuffix('.md')}-{short_id(record)}.md"


def is_note_of(record: Record, data: bytes) -> bool:
    found = _ID_PROPERTY.search(data)
    return found is not None and found[1].decode() == record["id"]


def _path_name(record: Record) -> str:
    parts = urlsplit(record["url"])
    route, _, route_query = parts.fragment.removeprefix("!").partition("?")
    steps = [step for step in f"{parts.path}/{route}".split("/") if step]
    queries = [query for query in (parts.query, route_query) if query]
    if steps:
        steps[-1] = _PAGE_EXTENSION.sub("", steps[-1])
    path = "/".join(map(_safe_step, [*steps, *queries])) or "index"
    shortened = path.encode()[:_MAX_PATH_BYTES].decode(errors="ignore").rstrip("/. ")
    return f"{site_folder(record)}/{shortened}.md"


def _safe_step(step: str) -> str:
    """One step of a URL's path as a name that every file system takes, and that cannot lead out of the folder."""
    text = _UNSAFE_IN_NAME.sub("-", _CONTROL.sub("", unicodedata.normalize("NFC", unquote(step))))
    text = text.encode()[:MAX_SLUG_BYTES].decode(errors="ignore").strip(". ") or "_"
    # A folder named `a.md` would stand in the way of the note `a.md`.
    return f"_{text}" if _WINDOWS_DEVICE.match(text.lower()) else re.sub(r"(?i)\.md$", "_md", text)


def site_folder(record: Record) -> str:
    url = str(record.get("url") or "")
    site = re.sub(r"[^a-z0-9.-]+", "_", site_of(url))[-MAX_SITE_BYTES:].strip("._") if is_web_url(url) else ""
    return f"_{site}" if _WINDOWS_DEVICE.match(site) else site or "unknown"


def short_id(record: Record) -> str:
    """The start of our `id`; for a user's own item, a hash of whatever identifies it."""
    identity = str(record.get("id") or record.get("url") or _heading(record) + _body(record))
    if not re.fullmatch(r"[0-9a-f]{16,}", identity) or "content_hash" not in record:
        identity = hashlib.sha256(identity.encode("utf-8", "replace")).hexdigest()
    return identity[:SHORT_ID_LENGTH]


def short_id_in(name: str) -> str:
    return name.removesuffix(".md")[-SHORT_ID_LENGTH:]


def slug(title: str) -> str:
    """Every script's letters, marks and digits, joined by hyphens. Nothing else is safe on all systems."""
    text = unicodedata.normalize("NFC", unicodedata.normalize("NFKC", title[: 4 * MAX_SLUG_BYTES]).lower())
    spaced = "".join(each if _is_kept(each) else " " for each in re.sub("['’]", "", text))
    words = [word for word in spaced.split() if any(map(str.isalnum, word))]
    return "-".join(words).encode()[:MAX_SLUG_BYTES].decode(errors="ignore").rstrip("-")


def _is_kept(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" and not "\ufe00" <= character <= "\ufe0f"  # emoji selectors
