"""Small, clean pages, built at random around the corpus's sentences.

The corpus is nearly all large pages, on which a short line or a list of links is clutter more often than not. On a
personal blog or a project's manual it is content. These pages also show what the corpus seldom has: songs, photo
posts, grids of cards, and endless pages with further articles.
"""

import random
import re
from collections.abc import Iterator
from html import escape

from readable_crawler.extraction.content.blocks import cut_blocks
from readable_crawler.extraction.document import parse

from .corpus import Corpus, Label, LabelledPage
from .page_parts import FRAME_WORDS
from .random_content import RandomContent

_SENTENCE = re.compile(r"[^\n.!?。！？]{8,300}[.!?。！？]")
_FEWEST_SENTENCES = 12
_WEIGHT = 0.14
_PAGES_AN_ARTICLE = 3
_FORMS = {"flat": 8, "sections": 2, "split": 2, "pictures": 1.8, "notice": 3}
_FORMS |= {"photo": 2.4, "song": 0.7, "cards": 2.2, "contents": 1}
_SHORT_FORMS = ("pictures", "notice", "photo")


def small_pages(corpus: Corpus) -> Iterator[LabelledPage]:
    """Each page is in the fold of the article that lends it its sentences."""
    for source in corpus.labels:
        if source["kind"] in ("article", "documentation"):
            sentences = [escape(sentence.strip()) for sentence in _SENTENCE.findall(source.get("text", ""))]
            if len(sentences) >= _FEWEST_SENTENCES:
                yield from (_small_page(source, sentences, number) for number in range(_PAGES_AN_ARTICLE))


def _small_page(source: Label, sentences: list[str], number: int) -> LabelledPage:
    key = f"small/{source['key']}/{number}"
    writer = _PageWriter(random.Random(key), sentences)
    form = writer.rng.choices(list(_FORMS), list(_FORMS.values()))[0]
    content, html = writer.page(form)
    text = "\n".join(cut_blocks(parse(content, None).outline).texts)
    return LabelledPage({"set": "small", "key": key, "kind": form, "url": source["url"], "text": text}, html, _WEIGHT)


class _PageWriter(RandomContent):
    """Puts random content into a random frame of menus, teasers and other clutter."""

    def page(self, form: str) -> tuple[str, str]:
        """The content alone, and the whole page."""
        rng, title, site = self.rng, self.words(2, 8), self.words(1, 2)
        busy = rng.choice([0.1, 0.3, 0.3] if form in _SHORT_FORMS else [0, 0, 0.1, 0.3])
        content, main = self.story(title, form, busy)
        main = self.maybe(busy, self.menu("crumbs", 2, 3)) + main + self.endings(busy)
        main += self.maybe(busy * 1.5, self.comments())
        about = f"<h3>{self.words(1, 2)}</h3><p>{self.prose()}</p>"
        side = self.box("sidebar", self.maybe(0.7, about) + self.maybe(0.85, self.menu("related", 2, 6, 7)))
        side = self.maybe(0.7 if form in ("contents", "pictures") else busy * 2, side)
        header = self.box("header", self.maybe(0.6, self.link(site)) + self.menu("menu", 2, 7))
        legal = self.maybe(0.1 + busy, f"<p>{self.says('legal_text')} {self.prose(4)}</p>")
        if rng.random() < 0.4:
            main, legal = main + (legal and self.box("legal", legal)), ""
        line = rng.choice(["<p>{}</p>", "<p>{}</p>", "<div>{}</div>"])
        blurb = self.maybe(0.1 + 1.5 * busy, "".join(line.format(self.prose(2)) for _ in self.some(1, 2)))
        last_line = self.maybe(0.55 if blurb else 1, f"<p>{self.says('footer')} {site}</p>")
        footer = self.box("footer", self.maybe(0.3, self.menu("menu", 2, 5)) + blurb + legal + last_line)
        consent = self.box("consent", f"<p>{self.says('consent_text')} {self.prose(5)}</p><button>OK</button>")
        middle = (self.box("main", main) if rng.random() < 0.6 else main) + side
        if self.style == "bare" and rng.random() < 0.3:
            middle = self.layout_table(main.replace("h1>", "b>"), side)
            header = self.maybe(0.3, header)
        middle = self.box("page", middle) if rng.random() < 0.3 else middle
        framed = rng.random() < 0.8
        body = header * framed + self.maybe(busy, consent) + middle + footer * framed
        head = f"<title>{title}{self.maybe(0.6, f' | {site}')}</title>"
        head += self.maybe(0.2, '<meta property="og:type" content="article">')
        return content, f"<html><head>{head}</head><body>{body}</body></html>"

    def story(self, title: str, form: str, busy: float) -> tuple[str, str]:
        """The content alone, and the article with its title and whatever other stories follow it."""
        rng, parts = self.rng, self.parts(form)
        notes = self.maybe(0.12 * (form in ("flat", "sections", "notice")), self.footnotes())
        subtitle = self.maybe(0.15 * (form != "photo"), self.subtitle())
        byline = rng.choice([self.says("date"), f"{self.says('by')} {self.words(2, 2)} · {self.says('date')}"])
        byline = self.maybe(0.45, self.box("byline", byline))
        heading, article = self.box("heading") if rng.random() < 0.35 else "{}", self.box("article")
        body = self.box("body") if rng.random() < 0.6 else "{}"
        rank = rng.choice("11112") if form in _SHORT_FORMS else "1"
        top = heading.format(self.maybe(0.93, f"<h{rank}>{title}</h{rank}>") + subtitle + byline)
        inner = self.with_interruptions(parts, form)
        inner = body.format(inner + notes) if rng.random() < 0.5 else body.format(inner) + notes
        meta = self.maybe(0.07 + busy * 0.6, self.meta_line())
        inside = rng.random() < 0.5
        html = article.format(top + inner + meta * inside + self.endings(busy / 2)) + meta * (not inside)

        if form == "cards" and rng.random() < 0.6:  # the title is in the first of several sections
            opening = self.box("opening", top + parts[0])
            html = rng.choice([article, "{}", "{}"]).format(opening + "".join(parts[1:]))
        elif form == "photo" and body != "{}" and self.style != "bare":  # or it could be the text below a lead picture
            html += self.maybe(0.3, self.box("page", f"<p>{self.prose(2)}</p>"))
        elif form in ("flat", "notice") and "<h1>" in top and rng.random() < 0.14:
            level, further = rng.choice("1112"), ""
            for _ in self.some(1, 3):
                headline = f"<h{level}>{rng.choice([self.link, str, str])(self.words(3, 9))}</h{level}>"
                text = "".join(self.paragraph() for _ in self.some(2, 7))
                further += article.format(heading.format(headline + byline) + body.format(text))
            html += self.box("stream", further) if rng.random() < 0.35 else further
        elif form in ("flat", "notice", "split") and rng.random() < 0.14:
            stream = self.teaser_stream()
            html = article.format(top + inner + stream) if body != "{}" and rng.random() < 0.5 else html + stream
        return subtitle + "".join(parts) + notes, html

    def parts(self, form: str) -> list[str]:
        match form:
            case "pictures":
                return [self.picture() for _ in self.some(3, 10)]
            case "notice":
                text = self.rng.choice([f"<p>{self.prose(2)}</p>"] * 3 + [self.short_line()])
                return [self.maybe(0.3, f"<p>{self.image()}</p>") + text, self.maybe(0.4, self.short_line())]
            case "split":
                last = self.rng.choice([self.short_line, self.paragraph])
                return [self.maybe(0.5, self.short_line()), *self.sections(), last()]
            case "sections":
                return [f"<section>{part}</section>" for part in self.sections()]
            case "cards":
                shape = self.rng.choice(["{}", self.box("grid"), self.box("grid", self.box("page"))])
                first, *rest = self.card_sections()
                return [first + self.maybe(0.4, self.cards()), *map(shape.format, rest)]
        return {"photo": self.photographs, "song": self.song, "contents": self.contents}.get(form, self.sections)()

    def subtitle(self) -> str:
        text = self.rng.choice([self.words(4, 12), self.sentence()])
        return self.rng.choice([self.box("subtitle", text), f'<h2 class="subtitle">{text}</h2>', f"<p>{text}</p>"])

    def with_interruptions(self, parts: list[str], form: str) -> str:
        if form == "split":
            wrapper = self.box("page", self.rng.choice(["{}", "<div><div>{}</div></div>"]))
            offer = self.maybe(0.4, self.link(self.words(3, 6)))
            advert = self.maybe(0.8, self.box("advert", f"<span>{self.says('advert')}</span>{offer}"))
            return advert.join(wrapper.format(part) for part in parts if part)
        return "".join(part + self.maybe(0.06, self.interruption()) for part in parts)

    def interruption(self) -> str:
        cross_link = f"<p><b>{self.says('cross_link')}:</b> {self.link(self.words(5, 10))}</p>"
        boxes = [self.pitch("newsletter"), self.menu("related", 1, 3, 8), self.menu("share", 2, 4, 1)]
        return self.rng.choice([cross_link, *boxes])

    def meta_line(self) -> str:
        """Date, category and author, with each little word between them in an element of its own."""
        date = self.rng.choice(["{}", "<time>{}</time>"]).format(self.says("date"))
        values = [date, self.link(self.words(1, 2)), self.words(2, 2), self.maybe(0.5, self.link("x"))]
        word = self.rng.choice(["<p>{}</p>", "<div>{}</div>"])
        pairs = [
            word.format(label) + self.box("meta_value", value)
            for label, value in zip(self.says("meta_labels").split(","), values, strict=True)
        ]
        row = self.rng.choice(["{}", self.box("page")])
        return self.box("meta_line", "".join(map(row.format, pairs[: self.rng.randint(2, 4)])))

    def menu(self, role: str, fewest: int, most: int, longest: int = 2) -> str:
        links = [self.link(self.words(max(1, longest - 4), longest)) for _ in self.some(fewest, most)]
        heading = self.maybe(0.9, f"<h3>{self.says(role)}</h3>") if role in FRAME_WORDS else ""
        listed = self.listed(links)
        return self.box(role, heading + (listed if longest > 2 else self.rng.choice([listed, " ".join(links)])))

    def comments(self) -> str:
        date = self.maybe(0.7, self.says("date"))
        comments = [f"<b>{self.words(1, 2)}</b> {date}<p>{self.prose()}</p>" for _ in self.some(1, 6)]
        return self.box("comments", f"<h3>{self.says('comments')}</h3>{self.repeated('comment', comments)}")

    def teasers(self) -> str:
        cards = [f"<h4>{self.link(self.words(4, 9))}</h4><p>{self.sentence()}</p>" for _ in self.some(2, 4)]
        return self.box("related", f"<h2>{self.says('related')}</h2>{self.repeated('teaser', cards)}")

    def teaser_stream(self) -> str:
        """Teasers with long excerpts, often under no heading and no telling name."""
        rng, longest = self.rng, self.rng.choice([1, 3, 6])
        headline = rng.choice(["<h2>{}</h2>", "<h3>{}</h3>", "<h3>{}</h3>", "<div>{}</div>", "<p><b>{}</b></p>"])
        excerpt = rng.choice(["<p>{}</p>", "<p>{}</p>", "<div>{}</div>", "<p>{}…</p>"])
        before = self.maybe(0.3, self.link(self.image()))
        after = self.maybe(0.5, rng.choice([self.says("date"), self.words(1, 2), self.link("Read more")]))
        cards = [
            before + headline.format(self.link(self.words(5, 11))) + excerpt.format(self.prose(longest)) + after
            for _ in self.some(2, 7)
        ]
        return self.box("stream", self.maybe(0.3, f"<h2>{self.words(1, 3)}</h2>") + self.repeated("teaser", cards))

    def pitch(self, role: str) -> str:
        heading = self.maybe(0.7, f"<h3>{self.says(role)}</h3>")
        form = '<form><input type="email"><button>OK</button></form>' if role == "newsletter" else ""
        return self.box(role, f"{heading}<p>{self.says(role + '_text')} {self.maybe(0.5, self.sentence())}</p>{form}")

    def endings(self, probability: float) -> str:
        parts = [self.menu("share", 2, 4, 1), self.menu("tags", 1, 5), self.menu("related", 2, 5, 8), self.teasers()]
        parts += [self.pitch("newsletter"), self.pitch("author"), self.menu("pager", 1, 2, 6)]
        self.rng.shuffle(parts)
        return "".join(self.maybe(probability, part) for part in parts)

    def layout_table(self, main: str, side: str) -> str:
        """As old pages have it, with line breaks for paragraphs."""
        links = self.rng.choice([" ", "<br>", " | "]).join(self.link(self.words(1, 2)) for _ in self.some(2, 6))
        text = main.replace("<p>", "<br><br>").replace("</p>", "") if self.rng.random() < 0.6 else main
        return f"<table><tr><td>{links}</td><td>{text}</td><td>{side}</td></tr></table>"
