"""Cut a byline into names, and tell people from desks, publishers and everything else."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from ..patterns import lazy_pattern
from . import byline_words as words
from .dates import find_dates
from .site_names import SiteNames
from .strings import CJK, GAP, match_key

MAX_NAMES = 50
_MAX_BYLINE_LENGTH = 600
_MAX_NAME_LENGTH = 60
_MAX_NAME_WORDS = 5
_MAX_CJK_NAME_LENGTH = 12

_LEADING_LABEL = lazy_pattern(
    rf"[\s|·•/–—-]{{0,4}}(?:{words.ABOUT_AUTHOR}|{words.MORE_BY}|{words.LABEL}|{words.BY}"
    rf"|{words.CJK_LABEL}|{words.CJK_ROLE})",
    re.IGNORECASE,
)
_ADDRESS = lazy_pattern(r"(?:https?:|www\.|mailto:)\S*|(?<!\S)/\S+|(?<![^\s(<])[^\s@(<]{0,64}@[\w.-]+")
_BRACKETED = lazy_pattern(r"\([^()]*\)?|\[[^\[\]]*\]?|<[^<>]*>")
_END = lazy_pattern(rf"\s[–—-]\s|[|·•»。】)]|\s\d|{words.NAME_END}|{words.CJK_NAME_END}")
_CJK_END = lazy_pattern(rf"\s[–—-]\s|[|•»。】)\d]|{words.CJK_NAME_END}")
_SEPARATOR = lazy_pattern(rf"\s?[,;、،/&+]\s?(?:(?:{words.AND})\s)?|[ \t](?:{words.AND})[ \t]")
_INITIALS = lazy_pattern(r"(?:[A-Z]\.?-?){1,3}")
_SECOND_SURNAME = lazy_pattern(r"(?<=\w) ([yi]) (?=([^\W\d]+)(?:$|[,\t]))")  # as in "Ortega y Gasset"
_SYMBOLS = lazy_pattern("[\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]+")
_JAPANESE_PERSON = lazy_pattern(r"[一-鿿々]{1,3} ?(?:[ぁ-ん]{2,4}|[一-鿿]{1,2})")
_CJK_PERSON = lazy_pattern(
    rf"[{words.CHINESE_SURNAMES}{words.KOREAN_SURNAMES}]\w\w?|(?:{words.JAPANESE_SURNAMES})\s?\w{{1,3}}"
)
_SPLIT_NAME = lazy_pattern(
    r"^([A-ZÀ-Þ][a-zà-ÿ-]+)\t(?=(?:[a-z]{2,3} ){0,2}[A-ZÀ-Þ][\w'’-]+$)"
)  # given and family name in an element each
_SURNAME = lazy_pattern(f"[{words.CHINESE_SURNAMES}{words.KOREAN_SURNAMES}]")
_SUFFIX = lazy_pattern(r", (Jr|Sr|II|III)\b(?=\.?(?:$|[,\t]| and))")
_DASH = lazy_pattern(r"\s[|/–—-]\s")
_FIRST_NAME = lazy_pattern(r"(?:(?:Prof|Dr)\.? ){0,2}([A-Za-z]+)")
_ELIDED = lazy_pattern(r"[a-z]{1,2}['’-][A-Z]")
_PLACEHOLDER = lazy_pattern(words.PLACEHOLDERS)
_GROUP = lazy_pattern(f"{words.DESKS}|{words.FIRMS}", re.IGNORECASE)
_DESK = lazy_pattern(words.DESKS, re.IGNORECASE)
_FIRM = lazy_pattern(words.FIRMS, re.IGNORECASE)
_OUTLET = lazy_pattern(words.OUTLETS, re.IGNORECASE)
_NEWSROOM = lazy_pattern(words.NEWSROOM)
_ACRONYM = lazy_pattern(r"[A-Z]{3,6}\b")
_OTHER_LABEL = lazy_pattern(r"[A-Za-zÀ-ÿ]+(?: [A-Za-zÀ-ÿ]+){0,2}\s?:(?!//)")
_ROLE = lazy_pattern(words.ROLES)
_DEGREE = lazy_pattern(words.DEGREES, re.IGNORECASE)
_CREDIT = lazy_pattern(words.CREDIT_LINE, re.IGNORECASE)
_NOT_IN_NAME = lazy_pattern(r"[{}%$=?!:#©<>]|^\d+\s|^[\w-]+\.(?:com|org|net|[a-z]{2})$")
_PARTICLES = frozenset(words.PARTICLES.split())
_COMMON_WORDS = frozenset(words.COMMON_WORDS.split())
_EDGES = ' \t,;:-–—|/*_"“”【】'


@dataclass(slots=True)
class Byline:
    """The names in one byline."""

    people: list[str] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)  # desks and agencies, but never the publisher

    @property
    def names(self) -> list[str]:
        return self.people + self.groups

    def __str__(self) -> str:
        """A desk or an agency is given only where no person is named."""
        return ", ".join(self.people or self.groups)

    def add(self, other: "Byline") -> None:
        for names, more in ((self.people, other.people), (self.groups, other.groups)):
            for name in more:
                if len(names) < MAX_NAMES and match_key(name) not in map(match_key, names):
                    names.append(name)


def read_byline(text: str, site: SiteNames, *, certain: bool = True, is_person: bool = False) -> Byline:
    """The names in `text`. Unless it is `certain` to be a byline, only what looks like a full name counts.

    With `is_person`, the markup or a label speaks of a person, so the site's own name may be its writer's.
    """
    byline = Byline()
    text = text[:_MAX_BYLINE_LENGTH]
    first, *rest = _DASH.split(text, maxsplit=1)
    if site.is_declared(first) and not _is_site_owner(first, site, is_person):
        text, certain = "".join(rest), False
    if not text or _CREDIT.match(text):
        return byline
    parts, is_describing = _parts(text), False
    for position, part in enumerate(parts):
        part = _without_employer(part, site)
        is_owner = _is_site_owner(part, site, is_person)
        is_group = not is_owner and (
            bool(_GROUP.search(part)) or site.appears_in(part) or _is_affiliation(part, byline)
        )
        name = part if is_group else _without_role(part)
        # After a job title or an employer, further parts continue it unless they are plainly another person.
        has_role = any(_ROLE.search(each.lower()) for each in parts[position + 1 : position + 2])
        if is_describing and not (begins_with_given_name(name) or (has_role and not is_group)):
            continue
        is_describing = bool(byline.people) and (is_group or not name)
        if not name or not _may_be_name(name) or (site.is_declared(name) and not is_owner):
            continue
        if site.is_name(name) and not (begins_with_given_name(name) or site.is_owner(name) or is_owner):
            continue
        if is_group:
            is_site = not is_desk(name) and site.begins_with(_FIRM.sub("", name))
            byline.add(Byline(groups=[name] if not is_site and (certain or _is_capitalized(name)) else []))
        elif is_full_name(name) or (certain and _is_loose_name(name) and (not position or _is_in_list(name, byline))):
            byline.add(Byline(people=[name]))
        elif not position and not certain:
            break
    return byline


def begins_with_given_name(text: str) -> bool:
    first = _FIRST_NAME.match(unicodedata.normalize("NFD", text[:_MAX_NAME_LENGTH]).encode("ascii", "ignore").decode())
    return first is not None and first[1].lower() in _given_names()


def _is_site_owner(name: str, site: SiteNames, is_person: bool) -> bool:
    """Whether this is the site's own name and a person's: the site is named after its writer."""
    if not site.is_declared(name) or _GROUP.search(name) or _OUTLET.search(name):
        return False
    if CJK.match(name):
        return bool(_CJK_PERSON.fullmatch(name) or (is_person and _JAPANESE_PERSON.fullmatch(name)))
    first, *others = name.split()
    is_personal = begins_with_given_name(name) or site.is_subdomain(first) or (is_person and len(others) == 1)
    return is_personal and 0 < len(others) < 4 and is_full_name(name)


def _without_employer(part: str, site: SiteNames) -> str:
    """ "Ada Marsh Courier Staff" without the paper, the desk or the job that follows the name."""
    pieces = part.split()
    for cut in range(2, min(len(pieces), _MAX_NAME_WORDS)):
        name, rest = " ".join(pieces[:cut]), " ".join(pieces[cut:])
        is_site = site.is_name(rest) or (site.has_word(pieces[cut]) and not any(map(site.has_word, pieces[:cut])))
        is_job = _ROLE.match(rest.lower()) or _NEWSROOM.search(pieces[cut].lower())
        is_firm = _GROUP.match(rest) or _OUTLET.match(rest) or pieces[cut] == "The"
        is_name = is_full_name(name) and not (_GROUP.search(name) or site.is_name(name))
        if is_name and (is_site or (is_job and not _OUTLET.search(name)) or (is_firm and begins_with_given_name(name))):
            return name
    return part


def is_desk(group: str) -> bool:
    """Whether a group is a desk or an agency, and not a firm."""
    return bool(_DESK.search(group))


def is_full_name(name: str) -> bool:
    if CJK.match(name):
        return True
    is_short = sum(word not in _PARTICLES for word in name.split()) <= _MAX_NAME_WORDS
    return len(name.split()) > 1 and is_short and _is_capitalized(name) and not _has_common_word(name)


@cache
def _given_names() -> frozenset[str]:
    _comment, _, names = files(__package__).joinpath("given_names.txt").read_text(encoding="ascii").partition("\n")
    return frozenset(names.split())


def given_name_first(names: str, *, is_one_name: bool = False) -> str:
    """Turn a declared "Doe, Jane; Roe, Ann" into "Jane Doe; Ann Roe", since a comma separates authors."""
    return "; ".join(_inverted(name.strip(), is_declared=True, is_one_name=is_one_name) for name in names.split(";"))


def _inverted(name: str, *, is_declared: bool = False, is_one_name: bool = False) -> str:
    family, comma, given = name.partition(", ")
    if not comma or "," in given or CJK.search(name) or _GROUP.search(name) or _ROLE.search(name.lower()):
        return name
    family_words, given_words = ([word for word in part.split() if word not in _PARTICLES] for part in (family, given))
    if (
        not (0 < len(family_words) <= 3 and 0 < len(given_words) <= 3)
        or _DEGREE.fullmatch(given)
        or _SUFFIX.search(name)
    ):
        return name
    are_given = all(begins_with_given_name(word) or _INITIALS.fullmatch(word) for word in given_words)
    is_surname = not begins_with_given_name(family)
    is_inverted = is_one_name or given.split()[-1] in _PARTICLES or (are_given and is_surname)
    if is_declared:
        is_inverted |= (len(family_words) == 1 and (len(given_words) == 1 or are_given)) or (
            (is_surname or are_given) and len(given_words) == 1
        )
    return f"{given} {family}" if is_inverted else name


def _parts(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text)
    if not text.isascii():
        text = _SYMBOLS.sub(GAP, text).strip()
    while label := _LEADING_LABEL.match(text):
        text = text[label.end() :]
    if _OTHER_LABEL.match(text) and not begins_with_given_name(text):
        return []  # such as "Last changed:"
    if dates := find_dates(text, None):
        text = text[: dates[0].start]
    # "jane@example.com (Jane Doe)" is the form that feeds use.
    text = _ADDRESS.sub("", text).strip(_EDGES)
    text = _BRACKETED.sub(" ", text).strip(_EDGES) or text.strip("()")
    is_cjk = bool(CJK.match(text))
    text = _SUFFIX.sub(r" \1", text)
    if text.startswith(tuple(words.KOREAN_SURNAMES)):
        text = text.replace("·", ",")  # in Chinese, the dot stands inside a foreign name
    if end := (_CJK_END if is_cjk else _END).search(text):
        text = text[: end.start()]
    # After a name, another element begins something else, unless a comma or an "and" joins them.
    parts: list[str] = []
    text = _SECOND_SURNAME.sub(
        lambda joint: joint[0] if begins_with_given_name(joint[2]) else f"\xa0{joint[1]}\xa0",
        _inverted(text.strip(_EDGES)),
    )
    for part in _SEPARATOR.split(text):
        name, _, rest = _SPLIT_NAME.sub(r"\1 ", part.strip(_EDGES)).partition(GAP)
        parts += _cjk_names(name) if is_cjk else [" ".join(name.split())]
        if rest:
            break
    return parts


def _cjk_names(text: str) -> list[str]:
    """Spaces separate Chinese and Korean names, but stand inside a Japanese one."""
    names = text.split()
    are_several = all(len(name) > 1 and _SURNAME.match(name) for name in names)
    return names if are_several or len(names) != 2 else [" ".join(names)]


def _is_affiliation(part: str, byline: Byline) -> bool:
    """Whether this is an employer, as in "Ada Marsh, NCB North"."""
    is_after_person = bool(byline.people) and not _ACRONYM.match(byline.people[0])
    return is_after_person and bool(_ACRONYM.match(part)) and not begins_with_given_name(part)


def _without_role(part: str) -> str:
    if role := _ROLE.search(part.lower()):
        before = part[: role.start()].strip(_EDGES)
        return before if is_full_name(before) and begins_with_given_name(before) else ""
    # A full stop belongs to an initial or to "Jr.".
    return part[:-1] if part.endswith(".") and len(part.rpartition(" ")[2]) > 3 else part


def _may_be_name(name: str) -> bool:
    plain = match_key(name)
    return (
        len(plain) > 1
        and len(name) <= (_MAX_CJK_NAME_LENGTH if CJK.match(name) else _MAX_NAME_LENGTH)
        and sum(map(str.isdigit, plain)) * 2 < len(plain)
        and not (_PLACEHOLDER.fullmatch(plain) or _DEGREE.fullmatch(name) or _NOT_IN_NAME.search(name))
    )


def _has_common_word(name: str) -> bool:
    parts = name.split()
    return not _COMMON_WORDS.isdisjoint(name.lower().split()) or parts[-1] in _PARTICLES


def _is_capitalized(name: str) -> bool:
    return all(
        word in _PARTICLES or (not word[0].islower() and not word[0].isdigit()) or _ELIDED.match(word)
        for word in name.split()
    )


def _is_loose_name(name: str) -> bool:
    """A first name, a pen name or a name in lower case."""
    is_short = len(name.split()) <= 2 or (name.islower() and len(name.split()) == 3)
    return is_short and not _has_common_word(name.removeprefix("The "))


def _is_in_list(name: str, byline: Byline) -> bool:
    """Whether a short name after a comma is another author, and not a place or a degree."""
    return not byline.groups and (
        begins_with_given_name(name) or (bool(byline.people) and not is_full_name(byline.people[0]))
    )
