"""The parts of a generated page that are its content."""

from collections.abc import Callable
from html import escape

from .page_parts import CODE_LINES, COLUMN_CLASSES
from .random_text import RandomText


class RandomContent(RandomText):
    def sections(self) -> list[str]:
        weights: dict[Callable[[], str], float] = {
            self.paragraph: self.rng.choice([3, 12, 30]),
            self.code: self.rng.choice([0, 2, 8]),
            self.items: 2,
            self.short_line: 2,
            self.links: 1,
            self.table: 1,
            self.quotation: 1,
            self.linked_sentence: 0.4,
            self.repeated_paragraph: 0.4,
            self.marked_paragraphs: 0.7,
            self.cards: 0.4,
        }
        sections, levels = [], self.rng.choices(["223", "1"], [9, 1])[0]
        for number in range(self.rng.choice([1, 1, 1, 2, 3, 4, 6])):
            level = self.rng.choice(levels)
            heading = self.maybe(0.9 if number else 0.15, f"<h{level}>{self.words(1, 6)}</h{level}>")
            makers = self.rng.choices(list(weights), list(weights.values()), k=self.rng.randint(0, 4))
            opening = self.paragraph() if not makers or self.rng.random() < 0.8 else ""
            sections.append(heading + opening + "".join(make() for make in makers))
        return sections

    def paragraph(self) -> str:
        term = self.words(1, 1)
        inlines = [self.link(self.words(1, 5)), f"<code>{term}</code>", f"<button>{term}</button>", ""]
        inline = self.rng.choices(inlines, [4, 4, 1, 12])[0]
        return f"<p>{self.prose()} {inline} {self.sentence() if inline else ''}</p>"

    def lead_in(self, probability: float) -> str:
        return self.maybe(probability, f"<p>{self.words(2, 10)}{self.rng.choice('::.')}</p>")

    def code(self) -> str:
        lines = escape("\n".join(self.rng.sample(CODE_LINES, self.rng.randint(1, 6))))
        block = f"<pre><code>{lines}</code></pre>"
        return self.lead_in(0.5) + self.rng.choice([block, f'<div class="highlight">{block}</div>'])

    def listed(self, items: list[str]) -> str:
        tag = self.rng.choice(["ul", "ul", "ol"])
        return f"<{tag}>{''.join(f'<li>{item}</li>' for item in items)}</{tag}>"

    def items(self) -> str:
        most = self.rng.choice([2, 6, 14])
        return self.lead_in(0.6) + self.listed([self.words(1, most) for _ in self.some(2, 7)])

    def links(self) -> str:
        notes = self.rng.random() < 0.4
        items = [self.link(self.words(2, 7)) + (f" - {self.words(3, 9)}" if notes else "") for _ in self.some(2, 6)]
        return self.lead_in(1) + self.listed(items)

    def table(self) -> str:
        cells: list[Callable[[], str]] = [
            lambda: self.words(1, 4),
            lambda: str(self.rng.randrange(2000)),
            lambda: self.link(self.words(1, 2)),
        ]
        makers = self.rng.choices(cells, [3, 3, 1], k=self.rng.randint(2, 4))
        columns = [(make, self.maybe(0.2, f' class="{self.rng.choice(COLUMN_CLASSES)}"')) for make in makers]
        head = "".join(f"<th>{self.words(1, 2)}</th>" for _ in columns)
        rows = ("".join(f"<td{name}>{make()}</td>" for make, name in columns) for _ in self.some(1, 6))
        return f"{self.lead_in(0.4)}<table><tr>{head}</tr>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"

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

    def repeated_paragraph(self) -> str:
        again = f"<p>{self.prose(2)}</p>"
        return again + "".join(self.paragraph() + again for _ in self.some(1, 2))

    def marked_paragraphs(self) -> str:
        """In plain sight, although their attributes suggest otherwise."""
        inner = "".join(self.paragraph() for _ in self.some(1, 3))
        return self.rng.choice(
            [
                f'<div aria-hidden="true">{inner}</div>',
                f'<div class="{self.rng.choice(["more", "rest", "continued"])}" aria-hidden="true">{inner}</div>',
                f'<p aria-hidden="true">{self.prose()}</p>',
                f"<dialog open>{inner}</dialog>",
            ]
        )

    def song(self) -> list[str]:
        shape = self.rng.choice(["<p>{}</p>", "<p>{}</p>", '<div class="stanza">{}</div>'])
        line = self.rng.choice(["{}<br>", "{},<br>", "<p>{}</p>" if "div" in shape else "{}<br>"])

        def verse() -> str:
            return shape.format("".join(line.format(self.words(3, 8)) for _ in self.some(2, 5)))

        refrain = self.maybe(0.75, verse())
        return [self.maybe(0.5, self.paragraph()), *(verse() + refrain for _ in self.some(2, 5))]

    def cards(self) -> str:
        """Unlike a teaser, such a card has a name for a heading, not a headline."""
        level, linked, icon = self.rng.choice("2334"), self.rng.random(), self.maybe(0.25, self.image())
        cards, line = [], self.rng.choice(["<p>{}</p>", "<p>{}</p>", '<div class="card-text">{}</div>'])
        inner = self.rng.choice(["{}", "{}", '<div class="card"><div class="card-body">{}</div></div>'])
        for _ in self.some(2, 6):
            name, text = self.words(1, 3), line.format(self.rng.choice([self.sentence(), self.words(6, 16) + "."]))
            heading = f"<h{level}>{self.link(name) if linked < 0.3 else name}</h{level}>"
            if 0.3 <= linked < 0.5:
                heading = self.link(heading)
            cards.append(self.link(icon + heading + text) if linked > 0.88 else icon + heading + text)
        return self.box("grid", self.repeated("card", list(map(inner.format, cards))))

    def card_sections(self) -> list[str]:
        headings = (self.maybe(0.4, f"<h2>{self.words(1, 4)}</h2>") for _ in self.some(1, 3))
        return [f"<p>{self.prose(2)}</p>", *(heading + self.cards() for heading in headings)]

    def contents(self) -> list[str]:
        """A chapter of a manual that only lists its sections."""
        numbered = self.maybe(0.3, f"{self.rng.randint(1, 9)}.")

        def entries(depth: int) -> str:
            names = (f"{numbered}{number + 1}. " * bool(numbered) + self.words(1, 5) for number in self.some(2, 7))
            return self.listed([self.link(name) + (self.maybe(0.15, entries(0)) if depth else "") for name in names])

        listed = self.rng.choice([entries(1), self.box("contents", entries(1))])
        return [self.maybe(0.45, f"<p>{self.prose(2)}</p>"), listed]

    def picture(self) -> str:
        return f"<p>{self.image()}</p>{self.short_line()}"

    def photographs(self) -> list[str]:
        shape = self.rng.choice(["{}", "<p>{}</p>", "<figure>{}</figure>"])
        return [shape.format(self.image()) for _ in range(self.rng.choice([1, 1, 1, 2, 5]))]

    def footnotes(self) -> str:
        back = '<a href="#r">↩</a>'
        heading = self.maybe(0.4, f"<h2>{self.says('footnotes')}</h2>")
        cited = self.rng.random() < 0.5
        notes = [
            f"{back} {self.words(2, 3)}, <i>{self.words(2, 6)}</i> ({self.rng.randint(1900, 2025)})."
            if cited
            else f"<p>{self.sentence()} {back}</p>"
            for _ in self.some(1, 4)
        ]
        return heading + self.box("footnotes", f"<ol>{''.join(f'<li>{note}</li>' for note in notes)}</ol>")
