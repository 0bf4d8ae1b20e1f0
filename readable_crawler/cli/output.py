"""What `extract` prints, where it goes, and how it compares with what was expected."""

import difflib
import json
import os
import sys
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path

from w3lib.encoding import html_to_unicode

from ..archive.files import write_whole
from ..extraction.article import Article, Metadata
from ..extraction.errors import ReadableError, UsageError
from .terminal import harmless, harmless_json

_FIELDS = [*(field.name for field in fields(Article)), "schema_version"]
_METADATA = [field.name for field in fields(Metadata)]
_STANDARD_OUTPUT = ("-", "/dev/stdout")
_OPEN_FILES = ("/dev/stderr", "/dev/fd/", "/proc/")  # these link to a file that someone else is writing


@dataclass(frozen=True, slots=True)
class Form:
    """The form of output that the flags ask for."""

    markdown: bool
    frontmatter: bool
    json: bool
    field: str | None

    def __post_init__(self) -> None:
        if self.frontmatter and (self.json or self.field):
            raise UsageError(f"--frontmatter cannot be combined with {'--json' if self.json else '--property'}")
        if (
            self.field is not None
            and self.field not in _FIELDS
            and self.field.removeprefix("metadata.") not in _METADATA
        ):
            known = _FIELDS + _METADATA
            close = difflib.get_close_matches(self.field.lower(), known, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"
            raise UsageError(f"unknown property {self.field!r}; {hint}")

    @property
    def needs_markdown(self) -> bool:
        return self.markdown or self.frontmatter or self.field == "content_markdown"

    def of(self, article: Article) -> str:
        record = article.to_dict()
        if self.field:
            value = record[self.field] if self.field in record else record["metadata"][self.field.split(".")[-1]]
        elif self.json:
            value = record
        else:
            value = article.content_markdown if self.needs_markdown else article.content_html
            if article.comments:
                from ..extraction.discussion import comments_as_html, comments_as_markdown  # slow to import

                write = comments_as_markdown if self.needs_markdown else comments_as_html
                value = f"{value}\n\n{write(record['comments'])}"
        if self.frontmatter:
            from ..archive.notes import front_matter  # YAML is slow to import

            value = f"{front_matter(record | {'url': next(iter(article.pages), None)})}\n{value}"
        if self.json or not isinstance(value, str | None):
            return harmless_json(value) + "\n"
        return harmless(value).rstrip("\n") + "\n" if value else ""


def read_expected(name: str) -> str:
    try:
        return html_to_unicode("text/plain; charset=utf-8", Path(name).read_bytes())[1]
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from None


def differences(expected: str, output: str, name: str, *, as_json: bool) -> str:
    """A unified diff, or nothing. Line ends do not count, nor in JSON the layout and the time that extraction took."""
    sides = [_comparable_json(text) if as_json else text for text in (expected, output)]
    before, after = (side.replace("\r\n", "\n").rstrip("\n").split("\n") for side in sides)
    return "\n".join(difflib.unified_diff(before, after, name, "output", lineterm=""))


def _comparable_json(text: str) -> str:
    with suppress(ValueError, RecursionError):
        value = json.loads(text)
        if isinstance(value, dict):
            value.pop("parse_time_ms", None)
        return json.dumps(value, ensure_ascii=False, indent=2, sort_keys=True)
    return text


def check_destination(name: str | None) -> None:
    """Refuse an output that is sure to fail before anything is fetched."""
    if name is None or name in _STANDARD_OUTPUT:
        return
    path = Path(name)
    if path.is_dir() or name.endswith(("/", os.sep)):
        raise UsageError(f"cannot write {name}: it is a folder")
    if not path.parent.is_dir():
        raise UsageError(f"cannot write {name}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise UsageError(f"cannot write {name}: permission denied")


def write_output(output: str, name: str | None) -> None:
    if name is None or name in _STANDARD_OUTPUT:
        sys.stdout.write(output)
        return
    path, data = Path(name), output.encode(errors="replace")
    try:
        if name.startswith(_OPEN_FILES) or (path.exists() and not path.is_file()):  # or a device, or a pipe
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _replace(path.resolve(), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ReadableError(f"cannot write {name}: {error.strerror}") from None


def _replace(path: Path, data: bytes) -> None:
    mode = path.stat().st_mode if path.exists() else None
    write_whole(path, data, sync=False)
    if mode is not None:
        path.chmod(mode)
