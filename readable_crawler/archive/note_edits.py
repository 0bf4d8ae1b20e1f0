"""Detect whether the user has edited a Markdown note. Adding front-matter keys does not count as an edit."""

import json
import re
from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

import yaml

from .notes import KEYS, OPTIONAL_KEYS, assemble_note, checksum, dump_properties

_FRONT_MATTER = re.compile(r"---\n(.*?\n)---(?:\n|\Z)", re.DOTALL)
_NUMBER_OR_TRUTH = re.compile("true|false|0|-?[1-9][0-9]{0,30}")
_MAX_OPTIONAL_ADDED = 3


class UneditedNote(NamedTuple):
    properties: dict[str, Any]  # those that we wrote
    additions: dict[str, str]  # the lines of each key that the user added
    body: str

    def with_body(self, body: str) -> bytes:
        """The note with another body, and still unedited."""
        return assemble_note(self.properties, self.additions, body)


def read_unedited(data: bytes) -> UneditedNote | None:
    """None if the body, or a value that we wrote, has changed.

    Editors rewrite all the front matter when a key is added, and sync tools convert line ends. So the checksum is
    tested against the values as we would write them.
    """
    text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    if not (head := _FRONT_MATTER.match(text)):
        return None
    try:
        values, lines = _read_keys(head[1])
    except (yaml.YAMLError, RecursionError, ValueError):
        return None
    body = text[head.end() :]
    bodies = dict.fromkeys([body, "\n" + body.strip("\n") + "\n"])
    for ours in _possibly_ours(values):
        written = dump_properties(ours)
        for each in bodies:
            if checksum(written, each) == str(values.get("checksum")):
                return UneditedNote(ours, {key: lines[key] for key in lines if key not in (*ours, "checksum")}, each)
    return None


def _read_keys(front_matter: str) -> tuple[dict[str, Any], dict[str, str]]:
    """Each key's value, with dates left as text, and its lines."""
    root = yaml.compose(front_matter, yaml.BaseLoader)
    if not isinstance(root, yaml.MappingNode) or root.flow_style:
        raise ValueError("no keys")
    starts = [key.start_mark.index for key, _ in root.value]
    spans = zip(starts, [*starts[1:], None], strict=True)
    lines = {str(key.value): front_matter[start:end] for (key, _), (start, end) in zip(root.value, spans, strict=True)}
    return {str(key.value): _value(node) for key, node in root.value}, lines


def _value(node: yaml.Node) -> Any:
    if isinstance(node, yaml.SequenceNode):
        return [each.value if isinstance(each, yaml.ScalarNode) else None for each in node.value]
    if not isinstance(node, yaml.ScalarNode):
        return None
    return json.loads(node.value) if not node.style and _NUMBER_OR_TRUTH.fullmatch(node.value) else node.value


def _possibly_ours(values: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The user may have added a key such as `tags`, which we write only if the page has a value for it."""
    optional = [key for key in OPTIONAL_KEYS if key in values]
    for count in range(_MAX_OPTIONAL_ADDED + 1):
        for added in combinations(optional, count):
            yield {key: values[key] for key in KEYS if key in values and key not in added}
