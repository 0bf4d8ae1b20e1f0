"""Small, clean pages, built at random around the corpus's sentences.

The corpus is nearly all large pages, on which a short line or a list of links is clutter more often than not. On a
personal blog or a project's manual it is content.
"""

import random
import re
from collections.abc import Callable, Iterator
from html import escape

from readable_crawler.extraction.content.blocks import cut_blocks
from readable_crawler.extraction.document import parse

from .corpus import Corpus, Label, LabelledPage
from .page_parts import CODE_LINES, FRAME_WORDS, NAMES

_SENTENCE = re.compile(r"[^\n.!?。！？]{8,300}[.!?。！？]")
_FEWEST_SENTENCES = 12
_WEIGHT = 0.3


def small_pages(corpus: Corpus) -> Iterator[LabelledPage]:
    articles = (label for label in corpus.labels if label["kind"] in ("article", "documentation") and label.get("text"))
    return filter(None, map(_small_page, articles))


def _small_page(source: Label) -> LabelledPage | None:
    """A page with the sentences of `source`, in its fold. None if there are too few."""
    sentences = [escape(sentence.strip()) for sentence in _SENTENCE.findall(source["text"])]
    if len(sentences) < _FEWEST_SENTENCES:
        return None
    key = f"small/{source['key']}"
    writer = _Writer(random.Random(key), sentences)
    body, html = writer.page()
    text = "\n".join(cut_blocks(parse(body, None).outline).texts)
    label = {"set": "small", "key": key, "kind": "article", "url": source["url"], "text": text}
    return LabelledPage(label, html, _WEIGHT)


class _Writer:
    def __init__(self, rng: random.Random, sentences: list[str]) -> None:
        self.rng, self.sentences, self.used = rng, sentences, 0
        self.unspaced = sentences[0].count(" ") < len(sentences[0]) / 25
        self.style = rng.choice(["semantic", "semantic", "named", "bare"])

    def maybe(self, chance: float, html: str) -> str:
        return html if self.rng.random() < chance else ""

    def sentence(self) -> str:
        self.used += 1
        return self.sentences[self.used % len(self.sentences)]

    def prose(self, most: int = 3) -> str:
        return " ".join(self.sentence() for _ in range(self.rng.randint(1, most)))

    def words(self, fewest: int, most: int) -> str:
        words = re.findall(r"\w\w" if self.unspaced else r"\w+", self.rng.choice(self.sentences)) or ["item"]
        start = self.rng.randrange(max(len(words) - most, 1))
        chosen = words[start : start + self.rng.randint(fewest, most)]
        return ("" if self.unspaced else " ").join(chosen).capitalize()

    def link(self, text: str) -> str:
        return f'<a href="/{self.rng.randrange(999)}">{text}</a>'

    def some(self, fewest: int, most: int) -> range:
        return range(self.rng.randint(fewest, most))

    def box(self, role: str, inner: str) -> str:
        tags, names = (part.split() for part in NAMES[role])
        tag = self.rng.choice(tags) if self.style == "semantic" else "div"
        named = self.rng.random() < {"semantic": 0.55, "named": 0.95, "bare": 0.15}[self.style]
        name = self.rng.choice(names) if named else self.maybe(0.4, f"c{self.rng.randrange(99)}x")
        return f'<{tag} class="{name}">{inner}</{tag}>' if name else f"<{tag}>{inner}</{tag}>"

    def says(self, role: str) -> str:
        return self.rng.choice(FRAME_WORDS[role].split("|"))

    # The body

    def paragraph(self) -> str:
        inline = self.rng.choice([self.link(self.words(1, 5)), f"<code>{self.words(1, 1)}</code>", "", "", ""])
        return f"<p>{self.prose()} {inline} {self.sentence() if inline else ''}</p>"

    def lead_in(self, chance: float) -> str:
        return self.maybe(chance, f"<p>{self.words(2, 10)}{self.rng.choice('::.')}</p>")

    def code(self) -> str:
        lines = escape("\n".join(self.rng.sample(CODE_LINES, self.rng.randint(1, 6))))
        block = f"<pre><code>{lines}</code></pre>"
        return self.lead_in(0.5) + self.rng.choice([block, f'<div class="highlight">{block}</div>'])

    def items(self) -> str:
        tag, most = self.rng.choice(["ul", "ol"]), self.rng.choice([2, 6, 14])
        return (
            f"{self.lead_in(0.6)}<{tag}>{''.join(f'<li>{self.words(1, most)}</li>' for _ in self.some(2, 7))}</{tag}>"
        )

    def links(self) -> str:
        notes = self.rng.random() < 0.4
        items = (self.link(self.words(2, 7)) + (f" - {self.words(3, 9)}" if notes else "") for _ in self.some(2, 6))
        return f"{self.lead_in(1)}<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"

    def table(self) -> str:
        columns = self.some(2, 4)
        head = "".join(f"<th>{self.words(1, 2)}</th>" for _ in columns)
        cells: list[Callable[[], str]] = [
            lambda: self.words(1, 4),
            lambda: str(self.rng.randrange(2000)),
            lambda: self.link(self.words(1, 2)),
        ]
        makers = self.rng.choices(cells, [3, 3, 1], k=len(columns))
        rows = "".join(f"<tr>{''.join(f'<td>{make()}</td>' for make in makers)}</tr>" for _ in self.some(1, 6))
        return f"{self.lead_in(0.4)}<table><tr>{head}</tr>{rows}</table>"

    def quotation(self) -> str:
        inner = f"<p>{self.prose(2)}</p>"
        label = self.words(1, 3)
        note = f'<div class="note"><p class="title">{label}</p>{inner}</div>'
        return self.rng.choice(
            [f"<blockquote>{inner}</blockquote>", note, f"<details><summary>{label}</summary>{inner}</details>"]
        )

    def short_line(self) -> str:
        return f"<p>{self.words(2, 7)}{self.rng.choice('..!?')}</p>"

    def linked_sentence(self) -> str:
        return f"<p>{self.link(self.sentence())}</p>{self.paragraph()}"

    def picture(self) -> str:
        image = f'<p><img src="/pictures/{self.rng.randrange(9999)}.jpg" width="800" height="600"></p>'
        return image + self.short_line()

    def footnotes(self) -> str:
        notes = "".join(f'<li><p>{self.sentence()} <a href="#r">↩</a></p></li>' for _ in self.some(1, 4))
        return self.box("footnotes", f"<hr><ol>{notes}</ol>")

    def sections(self) -> list[str]:
        kinds = [self.code, self.items, self.links, self.table, self.quotation, self.short_line, self.linked_sentence]
        weights = [self.rng.choice([0, 2, 8]), 2, 1, 1, 1, 2, 0.4, self.rng.choice([3, 12, 30])]
        sections = []
        for number in range(self.rng.choice([1, 1, 1, 2, 3, 4, 6])):
            level = self.rng.choice("223")
            heading = self.maybe(0.9 if number else 0.15, f"<h{level}>{self.words(1, 6)}</h{level}>")
            parts = [make() for make in self.rng.choices([*kinds, self.paragraph], weights, k=self.rng.randint(0, 4))]
            opening = self.paragraph() if not parts or self.rng.random() < 0.8 else ""
            sections.append(heading + opening + "".join(parts))
        return sections

    def interruption(self) -> str:
        signpost = f"<p><b>{self.says('signpost')}:</b> {self.link(self.words(5, 10))}</p>"
        return self.rng.choice(
            [signpost, self.pitch("newsletter"), self.menu("related", 1, 3, 8), self.menu("share", 2, 4, 1)]
        )

    def body(self, form: str) -> tuple[str, str]:
        """The content alone, and as it stands in the page."""
        parts = self.sections()
        if form == "pictures":
            parts = [self.picture() for _ in self.some(3, 10)]
        elif form == "notice":
            parts = [f"<p>{self.prose(2)}</p>", self.maybe(0.5, self.short_line())]
        elif form == "split":
            parts = [self.maybe(0.5, self.short_line()), *parts, self.rng.choice([self.short_line, self.paragraph])()]
            wrapper = self.box("page", self.rng.choice(["{}", "<div><div>{}</div></div>"]))
            advert = self.box(
                "advert", f"<span>{self.says('advert')}</span>{self.maybe(0.4, self.link(self.words(3, 6)))}"
            )
            return "".join(parts), self.maybe(0.8, advert).join(wrapper.replace("{}", part) for part in parts if part)
        elif form == "sections":
            parts = [f"<section>{part}</section>" for part in parts]
        marked_up = "".join(part + self.maybe(0.06, self.interruption()) for part in parts)
        return "".join(parts), self.box("body", marked_up) if self.rng.random() < 0.6 else marked_up

    # The frame

    def menu(self, role: str, fewest: int, most: int, longest: int = 2) -> str:
        links = [self.link(self.words(max(1, longest - 4), longest)) for _ in self.some(fewest, most)]
        heading = self.maybe(0.9, f"<h3>{self.says(role)}</h3>") if role in FRAME_WORDS else ""
        listed = f"<ul>{''.join(f'<li>{link}</li>' for link in links)}</ul>"
        return self.box(role, heading + (listed if longest > 2 else self.rng.choice([listed, " ".join(links)])))

    def comments(self) -> str:
        comments = (f"<b>{self.words(1, 2)}</b> {self.says('date')}<p>{self.prose()}</p>" for _ in self.some(1, 6))
        shape = self.box("comment", "{}")
        inner = "".join(shape.replace("{}", comment) for comment in comments)
        return self.box("comments", f"<h3>{self.says('comments')}</h3>{inner}")

    def teasers(self) -> str:
        shape = self.box("teaser", "{}")
        cards = (f"<h4>{self.link(self.words(4, 9))}</h4><p>{self.sentence()}</p>" for _ in self.some(2, 4))
        return self.box("related", f"<h2>{self.says('related')}</h2>{''.join(shape.replace('{}', c) for c in cards)}")

    def pitch(self, role: str) -> str:
        heading = self.maybe(0.7, f"<h3>{self.says(role)}</h3>")
        form = '<form><input type="email"><button>OK</button></form>' if role == "newsletter" else ""
        return self.box(role, f"{heading}<p>{self.says(role + '_text')} {self.maybe(0.5, self.sentence())}</p>{form}")

    def endings(self, chance: float) -> str:
        parts = [self.menu("share", 2, 4, 1), self.menu("tags", 1, 5), self.menu("related", 2, 5, 8), self.teasers()]
        parts += [self.pitch("newsletter"), self.pitch("author"), self.menu("pager", 1, 2, 6)]
        self.rng.shuffle(parts)
        return "".join(self.maybe(chance, part) for part in parts)

    def layout_table(self, main: str, side: str) -> str:
        """As old pages have it, with line breaks for paragraphs."""
        links = self.rng.choice([" ", "<br>", " | "]).join(self.link(self.words(1, 2)) for _ in self.some(2, 6))
        text = main.replace("<p>", "<br><br>").replace("</p>", "") if self.rng.random() < 0.6 else main
        return f"<table><tr><td>{links}</td><td>{text}</td><td>{side}</td></tr></table>"

    def page(self) -> tuple[str, str]:
        rng, title, site = self.rng, self.words(2, 8), self.words(1, 2)
        form = rng.choices(["flat", "sections", "split", "pictures", "notice"], [8, 2, 2, 1.5, 2])[0]
        content, body = self.body(form)
        notes = self.maybe(0.12, self.footnotes())
        busy = 0.3 if form in ("pictures", "notice") else rng.choice([0, 0, 0.1, 0.3])
        byline = rng.choice([self.says("date"), f"{self.says('by')} {self.words(2, 2)} · {self.says('date')}"])
        top = self.maybe(0.9, f"<h1>{title}</h1>") + self.maybe(0.45, self.box("byline", byline))
        top = self.box("heading", top) if rng.random() < 0.35 else top
        article = self.box("article", top + body + notes + self.endings(busy / 2))
        main = (
            self.maybe(busy, self.menu("crumbs", 2, 3))
            + article
            + self.endings(busy)
            + self.maybe(busy * 1.5, self.comments())
        )
        about = f"<h3>{self.words(1, 2)}</h3><p>{self.prose()}</p>"
        side = self.maybe(busy * 2, self.box("sidebar", self.maybe(0.6, about) + self.menu("related", 2, 6, 7)))
        header = self.box("header", self.maybe(0.6, self.link(site)) + self.menu("menu", 2, 7))
        legal = self.maybe(0.1 + busy, f"<p>{self.says('legal_text')} {self.prose(4)}</p>")
        if rng.random() < 0.4:
            main, legal = main + (legal and self.box("legal", legal)), ""
        footer = self.box(
            "footer", f"{self.maybe(0.3, self.menu('menu', 2, 5))}{legal}<p>{self.says('footer')} {site}</p>"
        )
        consent = self.maybe(
            busy, self.box("consent", f"<p>{self.says('consent_text')} {self.prose(5)}</p><button>OK</button>")
        )
        middle = (self.box("main", main) if rng.random() < 0.6 else main) + side
        if self.style == "bare" and rng.random() < 0.5:
            middle = self.layout_table(main.replace("h1>", "b>"), side)
            header = self.maybe(0.3, header)
        framed = rng.random() < 0.75
        parts = [header * framed, consent, self.box("page", middle) if rng.random() < 0.3 else middle, footer * framed]
        head = f"<title>{title}{self.maybe(0.6, f' | {site}')}</title>"
        head += self.maybe(0.2, '<meta property="og:type" content="article">')
        return content + notes, f"<html><head>{head}</head><body>{''.join(parts)}</body></html>"
