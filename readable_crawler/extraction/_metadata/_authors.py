"""Choose the authors among the names that a page declares and shows."""

import re
from collections.abc import Iterator
from itertools import islice

from lxml.html import HtmlElement

from . import _name_words as words
from . import _vocabulary as vocabulary
from ._dates import find_dates, normalize
from ._head import Head
from ._names import Byline, given_name_first, read_byline
from ._schema import Schema, text_of, types_of
from ._site import SiteNames
from ._strings import GAP, gapped_text, is_small, width
from ._surroundings import PROSE_WIDTH, Line, Surroundings, Zone

_MAX_LEAD_IN = 70  # characters before "by", as in "Posted on 3 May 2024 by"
_LINES_NEAR = 12  # further from the headline, a bare "By" begins a sentence or a teaser
_CREDIT_REACH = 25

_BY = re.compile(rf"(?<![\w-])(?:(?P<label>{words.LABEL})|{words.BY})", re.IGNORECASE)
_BARE_LABEL = re.compile(rf"{words.ABOUT_AUTHOR}|{words.LABEL}|{words.BY}|{words.CJK_LABEL}", re.IGNORECASE)
_CJK_LABEL = re.compile(words.CJK_LABEL)
_CJK_NAME_THEN_ROLE = re.compile(words.CJK_NAME_THEN_ROLE)
_OTHER_CREDIT = re.compile(words.OTHER_CREDIT, re.IGNORECASE)
_AUTHOR_PATH = re.compile(vocabulary.AUTHOR_PATH, re.IGNORECASE)
_ENDS_A_PART = re.compile(r"(?:^|[\t|·•/,.(–—-]\s?)$")


def declared_authors(schema: Schema, site: SiteNames) -> Byline:
    """The authors in the page's JSON-LD."""
    found = Byline()
    for node in schema.own:
        for author in schema.values(node, "author") or schema.values(node, "creator"):
            is_node = isinstance(author, dict)
            byline = read_byline(given_name_first(text_of(author, "name") or _from_name_parts(author)), site)
            if is_node and "Person" not in (kinds := types_of(author)) and any("Organi" in kind for kind in kinds):
                byline = Byline(groups=byline.people + byline.groups)
            found.add(byline)
        if found.people:
            break
    return found


def tagged_authors(head: Head, site: SiteNames) -> Byline:
    """The authors in the page's meta tags."""
    found = Byline()
    for name in vocabulary.AUTHOR_TAGS:
        for value in head.all(name):
            found.add(read_byline(given_name_first(value), site))
        if found.people:
            break
    return found


def choose_authors(declared: Byline, tagged: Byline, around: Surroundings, site: SiteNames) -> str | None:
    """People, from the best source that names any; failing that, the desk or agency that is credited."""
    groups: list[str] = []
    for byline in _bylines(declared, tagged, around, site):
        if byline.people:
            return ", ".join(byline.people)
        groups = groups or byline.groups
    return ", ".join(groups) or None


def _from_name_parts(author: object) -> str:
    parts = (text_of(author.get(name)) for name in ("givenName", "familyName")) if isinstance(author, dict) else ()
    return " ".join(filter(None, parts))


def _bylines(declared: Byline, tagged: Byline, around: Surroundings, site: SiteNames) -> Iterator[Byline]:
    yield declared
    marked = Byline()
    for name, element in around.properties:
        if name in ("author", "creator"):
            marked.add(_named_by(element, around, site))
    yield marked
    # A meta tag often names the site's owner or its builder on every page, so a byline at the headline comes first.
    near = [line for line in around.lines if _is_near(line)]
    yield from _shown(sorted(near, key=lambda line: line.distance * (1 + (line.zone is Zone.ABOVE))), around, site)
    yield tagged
    yield from _shown([line for line in around.lines if not _is_near(line)], around, site)


def _is_near(line: Line) -> bool:
    return line.zone is not Zone.END and line.distance < _LINES_NEAR and not line.is_outside


def _shown(lines: list[Line], around: Surroundings, site: SiteNames) -> Iterator[Byline]:
    previous = ""
    for line in lines:
        # A label and its name may stand in two blocks, as in a definition list.
        label = previous if line.zone is not Zone.ABOVE and _BARE_LABEL.fullmatch(previous + GAP) else ""
        is_credit = len(previous) < _CREDIT_REACH and previous.endswith(("by", ":")) and _OTHER_CREDIT.search(previous)
        previous = line.text
        if is_credit:
            continue
        labelled = _labelled(f"{label}{GAP}{line.text}" if label else line.text, line, site)
        marked = _marked(line, around, site)
        yield labelled if len(labelled.people) > len(marked.people) else marked
        yield labelled


def _marked(line: Line, around: Surroundings, site: SiteNames) -> Byline:
    """The names in the elements of a line that are marked as an author's."""
    found = Byline()
    for element in line.elements:
        if _is_author_link(element) or not around.words(element).isdisjoint(vocabulary.AUTHOR_WORDS):
            if around.holds_article(element) or not around.words(element).isdisjoint(vocabulary.NOT_NAME_WORDS):
                continue
            byline = _named_by(element, around, site)
            names = byline.people + byline.groups
            if names and not _follows_credit(line.text, line.text.find(names[0])):
                found.add(byline)
    return found


def _is_author_link(element: HtmlElement) -> bool:
    return element.tag == "a" and (
        "author" in element.get("rel", "") or bool(_AUTHOR_PATH.search(element.get("href", "")))
    )


def _named_by(element: HtmlElement, around: Surroundings, site: SiteNames) -> Byline:
    """The names in an author's element: those marked within it, else the start of its text."""
    if content := element.get("content"):
        return read_byline(content, site)
    if not is_small(element):
        return Byline()
    text = gapped_text(element)
    found = Byline()
    for inner in islice(element.iter(), 1, None):
        is_name = inner.get("itemprop") == "name" or not around.words(inner).isdisjoint(vocabulary.NAME_WORDS)
        if is_name or _is_author_link(inner):
            name = inner.get("content") or gapped_text(inner).replace(GAP, " ")
            if not _follows_credit(text, text.find(name)):
                found.add(read_byline(name, site))
    if found.people:
        return found
    found.add(read_byline(text, site, certain=len(text) <= _MAX_LEAD_IN))
    return found


def _follows_credit(text: str, position: int) -> bool:
    before = text[max(0, position - _CREDIT_REACH) : max(0, position)]
    return bool(_OTHER_CREDIT.search(re.split(r"[|·•\d]", before)[-1]))


def _labelled(text: str, line: Line, site: SiteNames) -> Byline:
    """The names after "By", "作者：" and their like."""
    text = normalize(text)
    if not text.isascii() and (byline := _labelled_in_cjk(text, line, site)).people:
        return byline
    if width(text) > 2 * PROSE_WIDTH:
        return Byline()
    for by in _BY.finditer(text, 0, _MAX_LEAD_IN + _CREDIT_REACH):
        before, rest = text[: by.start()], text[by.end() :]
        if _follows_credit(text, by.start()):
            continue
        is_explicit = bool(by["label"]) or len(by[0].split()) > 1
        dates = find_dates(before, None)
        after_date = bool(dates) and len(before) - dates[-1].end < len(" Uhr ")
        if not (after_date or _ENDS_A_PART.search(before)):
            continue
        is_sentence = rest.endswith((".", "?", "!")) and len(rest.partition(GAP)[0].split()) > 6
        if not is_explicit and (is_sentence or line.is_outside or (before and not _is_near(line) and not after_date)):
            continue
        stands_alone = _is_near(line) and len(rest.partition(GAP)[0].split()) == 1
        byline = read_byline(rest, site, certain=is_explicit or after_date or stands_alone)
        if byline.people or byline.groups:
            return byline
    return Byline()


def _labelled_in_cjk(text: str, line: Line, site: SiteNames) -> Byline:
    if width(text) > PROSE_WIDTH:
        # A paragraph may open or close with its reporter's name, in brackets.
        text = " ".join(re.findall(r"[(【\[]([^()【】\[\]]{2,30})[)】\]]", text[:40] + " " + text[-40:]))
    found = Byline()
    for match in _CJK_NAME_THEN_ROLE.finditer(text):
        if not _follows_credit(text[: match.start()][-4:], 4):
            found.add(read_byline(match[match.lastindex or 0], site))
    label = _CJK_LABEL.search(text)
    return read_byline(text[label.end() :], site) if label and not found.people else found
