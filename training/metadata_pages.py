"""Generate small pages whose title, author and date are known, with decoys for each.

The corpus has few sparse pages, few outside English and German, and no label that says "this page names no author".
The words are made up, since the models see only where text stands and what shape it has.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from readable_crawler.extraction.metadata.date_words import MONTHS

from . import metadata_markup as markup
from .corpus import LabelledPage

PAGES = 2_000
_GIVEN_NAMES = ["Anna", "David", "Maria", "Peter", "Laura", "Thomas", "Julia", "Omar", "Sophie", "Marco"]


def metadata_pages() -> Iterator[LabelledPage]:
    return (_PageWriter(number).page() for number in range(PAGES))


class _PageWriter:
    def __init__(self, number: int) -> None:
        self._number, self._random = number, Random(number)
        self._pick = self._random.choice
        self._language = self._pick([*markup.LANGUAGES, "en", "en", "en", "en-US", "de"])
        self._is_cjk = self._language in ("zh", "ja")
        self._places: dict[str, list[str]] = defaultdict(list)
        self._schema: dict[str, object] = {}
        self._path = f"/{number}/"
        self._day = date(2012, 1, 13) + timedelta(self._random.randrange(4_000))
        self._site = self._pick([self._words(2).title(), f"The {self._words(1).title()} Times", self._words(1).title()])
        self._title = self._phrase(*self._pick([(1, 3), (4, 10), (4, 10)]))
        if self._chance(0.25):
            self._title += self._pick([": ", " - ", " – "]) + self._words(self._random.randint(3, 6))
        self._subject = self._name(is_common=True)  # a person whom the article is about
        if self._chance(0.12) and not self._is_cjk:
            self._title = f"{self._subject.split()[-1]} {self._title.lower()}"
        self._values = self._fillings()

    def page(self) -> LabelledPage:
        authors, published = self._add_authors(), self._add_date()
        for pieces in (markup.OTHER_NAMES, markup.OTHER_DATES, markup.SIDE_HEADINGS):
            for _ in range(self._pick([0, 0, 1, 1, 2])):
                self._add(self._pick(pieces))
        headline, head = self._headline_and_title()
        if self._schema:
            schema = {"@type": self._pick(["NewsArticle", "BlogPosting"]), **self._schema}
            head += f'<script type="application/ld+json">{json.dumps(schema)}</script>'
        places = {name: "".join(self._places[name]) for name in ("head", "top", "above", "below", "end", "after")}
        places["top"] = self._pick(markup.MASTHEADS).format(**self._values) + places["top"]
        body = self._pick(markup.FRAMES).format(**places, headline=headline, text=self._text())
        footer = self._pick(["", f"<footer>© {self._site}</footer>", f"<div>{self._phrase(4, 7)}</div>"])
        html = f'<html lang="{self._language}"><head>{head}{places["head"]}</head><body>{body}{footer}</body></html>'
        label = {"set": "generated", "kind": "article", "key": f"generated/{self._number}", "title": self._title}
        url = f"https://www.site{self._number}.com{self._path}"
        return LabelledPage({**label, "url": url, "authors": authors, "published": published}, html)

    def _headline_and_title(self) -> tuple[str, str]:
        title, site, section = self._title, self._site, self._values["section"]
        tag = self._pick(["h1"] * 6 + ["h2", "h2", "h3", "div", None])
        name = self._pick(["", "", "title", "entry-title", "article-title"])
        headline = f'<{tag} class="{name}">{title}</{tag}>' if tag else ""
        bar, dash = self._pick([" | ", " » ", " :: "]), self._pick([" - ", " — ", " · ", " | "])
        forms = [title, f"{title}{bar}{site}", f"{title}{bar}{site}", f"{title}{bar}{section}{bar}{site}"]
        names_site = self._chance(0.4)
        if tag or names_site:
            forms += [f"{title}{dash}{site}", f"{title}{dash}{site}", f"{site}{dash}{title}", f"{site}: {title}"]
        if tag and len(title) > 20 and (tag != "div" or "-" in name):
            forms += [site, site, section, f"{section}{dash}{site}", f"{section} - {self._words(1).title()}{bar}{site}"]
            forms += [f"{site} - {section}", f"{section} - {self._phrase(1, 1)} - {section}"]
            forms += [self._phrase(5, 8), title[:18] + "..."] if tag == "h1" else []
        declared = self._pick(forms)
        if tag == "h1" and title in declared and self._chance(0.25):  # the text begins with a subheading
            self._add(
                self._pick(["below <h2>{phrase}</h2>", "below <h2>{other_title}</h2>", "below <h1>{phrase}</h1>"])
            )
        elif tag and len(title) > 20 and (tag != "div" or "-" in name) and self._chance(0.15):
            label = self._pick([site, section])  # the page's title, and its first heading
            declared = label if label == site else f"{section}{bar}{site}"
            self._add("top " + self._pick(["<h1>{}</h1>", "<header><h1>{}</h1></header>"]).format(label))
        if not tag and self._chance(0.4):
            headline = f'<h1 class="sr-only">{declared}</h1>'
        if tag == "h1" and self._chance(0.12):  # written by hand, or a fragment
            return headline, self._pick(["", "", f"<title>{site}</title>", f"<title>{self._phrase(1, 1)}</title>"])
        head = f"<title>{declared}</title>" + f'<meta property="og:site_name" content="{site}">' * names_site
        if self._chance(0.3):
            head += f'<meta property="og:title" content="{self._pick([declared, declared, title])}">'
        if self._chance(0.15):
            self._schema["headline"] = title
        return headline, head

    def _add_authors(self) -> list[str]:
        if self._chance(0.35):
            return []
        piece = self._pick(markup.BYLINES * 2 + markup.BARE_NAMES)
        is_bare = piece in markup.BARE_NAMES
        if is_bare and (self._is_cjk or self._language in markup.LETTERS):
            return []
        names = [self._name(is_common=is_bare) for _ in range(1 if is_bare else self._pick([1, 1, 1, 2, 3]))]
        if self._chance(0.1) and not is_bare and not self._is_cjk and piece.startswith("below"):
            names = [self._pick([self._words(1), self._pick(_GIVEN_NAMES), "Associated Press", "Harbour Desk"])]
        elif self._chance(0.15) and names[0].split()[0] in _GIVEN_NAMES:
            names = names[:1]
            self._site = self._values["site"] = names[0]  # a personal site
        self._values["names"] = ", ".join(names)
        if "{date}" in piece:
            self._values["byline_has_date"] = "yes"
        self._add(piece)
        if self._chance(0.2):
            # JSON-LD may name the account that posted the article, a first name, or only the first author.
            is_checked = piece.startswith("below") and "{by}" in piece and " " in names[0]
            others = [self._words(1), names[0].split()[0], names[0], self._name(is_common=True), "City Staff"]
            self._schema["author"] = self._pick([names, names, *others] if is_checked else [names])
        elif self._chance(0.1) and piece.startswith("below") and "{by}" in piece:
            self._add('head <meta name="author" content="{other_name}">')
        return names

    def _add_date(self) -> str | None:
        iso, way = self._day.isoformat(), self._random.random()
        if "byline_has_date" in self._values:
            return iso
        if way < 0.3:
            return None
        if way < 0.34:
            self._path = f"/{iso.replace('-', '/')}{self._path}"
        elif way < 0.36:
            self._path = f"/forum{self._path}"
            self._add(markup.FIRST_POST)
        elif way < 0.38:
            self._title = self._values["title"] = f"{self._day:%d.%m.%Y} - {self._title}"
        elif way < 0.42:  # the day of the site's last build, declared as both dates
            built = f"{self._day + timedelta(self._random.randint(30, 900))}T03:00:00Z"
            self._schema |= {"datePublished": built, "dateModified": built}
            self._add(self._pick([each for each in markup.DATES if each.startswith("below") and "<time" in each]))
        elif way < 0.56:
            self._schema["datePublished"] = iso + self._pick(["", "T09:30:00Z", "T17:05:00+02:00"])
            if self._chance(0.4):
                self._schema["dateModified"] = self._schema["datePublished"]
            if self._chance(0.5):
                self._add(f'head <meta property="article:published_time" content="{self._schema["datePublished"]}">')
            if self._chance(0.2):
                self._add("below <p>{other_date}</p>")
            elif self._chance(0.4):  # a later date without a label is that of a change
                self._add(self._pick(["below <p>{later_date}</p>", "below <time>{later_date}</time>"]))
        elif way < 0.57:  # in UTC it was still the day before
            self._schema["datePublished"] = f"{self._day - timedelta(1)}T{self._pick([22, 23])}:00:00Z"
            self._add('below <div class="date">{date}</div>')
        else:
            self._add(piece := self._pick(markup.DATES))
            if "{published}" in piece and self._chance(0.3):
                self._add('head <meta name="date" content="{other_iso}">')
        return iso

    def _fillings(self) -> dict[str, str]:
        by, published, updated, comments, more, _ = markup.LANGUAGES[self._language]
        other = self._day + timedelta(self._pick([-1, 1]) * self._random.randint(3, 700))
        links = "".join(f'<li><a href="/s/{number}/">{self._phrase(1, 2)}</a></li>' for number in range(4))
        return {
            "by": self._pick(by.split("|")),
            "published": self._pick(published.split("|")),
            "updated": updated,
            "comments": comments,
            "more": more,
            "site": self._site,
            "title": self._title,
            "other_title": self._phrase(5, 9),
            "similar_title": " ".join([*self._title.split()[1:], self._words(2)]),
            "section": self._phrase(1, 2),
            "word": self._phrase(1, 1),
            "phrase": self._phrase(3, 6),
            "sentence": self._sentences(1),
            "paragraph": f"<p>{self._sentences(3)}</p>",
            "menu": self._pick([f"<nav><ul>{links}</ul></nav>", f'<ul class="menu">{links}</ul>']),
            "subject": self._subject,
            "other_name": self._name(),
            "third_name": self._name(),
            "iso": self._day.isoformat(),
            "date": self._written(self._day),
            "later_date": self._written(self._day + timedelta(self._random.randint(3, 700))),
            "other_iso": other.isoformat(),
            "other_date": self._written(other),
            "other_time": f'<time datetime="{other}">{self._written(other)}</time>',
        }

    def _text(self) -> str:
        paragraphs = [f"<p>{self._sentences(self._random.randint(1, 4))}</p>" for _ in range(self._pick([2, 3, 4, 8]))]
        if self._chance(0.15):  # a notice
            paragraphs = [f"<p>{self._phrase(1, 9)}.</p>" for _ in range(self._pick([1, 1, 2]))]
        if any(self._subject in piece for pieces in self._places.values() for piece in pieces):
            surname = self._subject.split()[-1]
            is_link = f"{self._subject}</a>" in "".join(self._places["above"])
            count = self._pick([1, 1, 3]) if is_link else 0 if surname in self._title else 4
            paragraphs += [f"<p>{surname} {self._sentences(2)}</p>" for _ in range(count)]
        if middle := self._places["middle"]:
            filler = [f"<p>{self._phrase(7, 12)}.</p>" for _ in range(40)]
            paragraphs = [*filler[: self._pick([8, 20, 25])], *middle, *filler[20:], *paragraphs]
        return "".join(paragraphs)

    def _add(self, piece: str) -> None:
        place, _, html = piece.partition(" ")
        self._places[place].append(html.format(**self._values))

    def _written(self, day: date) -> str:
        month = MONTHS.get(self._language[:2], MONTHS["en"]).split(",")[day.month - 1].split()[0].title()
        return markup.LANGUAGES[self._language][-1].format(d=day.day, n=day.month, m=month, y=day.year)

    def _name(self, *, is_common: bool = False) -> str:
        if self._is_cjk:
            return self._pick(["林", "王", "陈"] if self._language == "zh" else ["山田 ", "佐藤 "]) + self._words(1)
        is_common = self._language not in markup.LETTERS and (is_common or self._chance(0.6))
        return f"{self._pick(_GIVEN_NAMES) if is_common else self._words(1).title()} {self._words(1).title()}"

    def _sentences(self, count: int) -> str:
        return " ".join(self._phrase(10, 18) + ("。" if self._is_cjk else ".") for _ in range(count))

    def _phrase(self, least: int, most: int) -> str:
        return self._words(self._random.randint(least, most)).capitalize()

    def _words(self, count: int) -> str:
        if self._is_cjk:
            return "".join(self._random.choices(markup.CJK_CHARACTERS, k=2 * count))
        consonants, vowels = markup.LETTERS.get(self._language, "bdfgklmnprstw aeiou").split()
        syllables = (range(self._pick([2, 2, 3])) for _ in range(count))
        return " ".join("".join(self._pick(consonants) + self._pick(vowels) for _ in word) for word in syllables)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability
