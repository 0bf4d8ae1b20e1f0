"""Random text and wrappers for generated pages, made from the sentences of one corpus article."""

import random
import re

from .page_parts import FRAME_WORDS, NAMES


class RandomText:
    def __init__(self, rng: random.Random, sentences: list[str]) -> None:
        self.rng, self.sentences, self.used = rng, sentences, 0
        self.unspaced = sentences[0].count(" ") < len(sentences[0]) / 25
        self.style = rng.choice(["semantic", "semantic", "named", "bare"])

    def maybe(self, probability: float, html: str) -> str:
        return html if self.rng.random() < probability else ""

    def some(self, fewest: int, most: int) -> range:
        return range(self.rng.randint(fewest, most))

    def sentence(self) -> str:
        self.used += 1
        return self.sentences[self.used % len(self.sentences)]

    def prose(self, most: int = 3) -> str:
        return " ".join(self.sentence() for _ in self.some(1, most))

    def words(self, fewest: int, most: int) -> str:
        words = re.findall(r"\w\w" if self.unspaced else r"\w+", self.rng.choice(self.sentences)) or ["item"]
        start = self.rng.randrange(max(len(words) - most, 1))
        chosen = words[start : start + self.rng.randint(fewest, most)]
        return ("" if self.unspaced else " ").join(chosen).capitalize()

    def link(self, text: str) -> str:
        return f'<a href="/{self.rng.randrange(999)}">{text}</a>'

    def image(self) -> str:
        return f'<img src="/pictures/{self.rng.randrange(9999)}.jpg" width="800" height="600">'

    def box(self, role: str, inner: str = "{}") -> str:
        """An element for this part of a page, in the page's style. Without `inner`, a template to fill repeatedly."""
        tags, names = (part.split() for part in NAMES[role])
        tag = self.rng.choice(tags) if self.style == "semantic" else "div"
        named = self.rng.random() < {"semantic": 0.55, "named": 0.95, "bare": 0.15}[self.style]
        name = self.rng.choice(names) if named else self.maybe(0.4, f"c{self.rng.randrange(99)}x")
        return f'<{tag} class="{name}">{inner}</{tag}>' if name else f"<{tag}>{inner}</{tag}>"

    def repeated(self, role: str, items: list[str]) -> str:
        """The items in wrappers that look alike, as cards and comments have."""
        if self.rng.random() < 0.3:
            name = self.rng.choice(NAMES[role][1].split())
            item = self.rng.choice([f"<li>{self.box(role)}</li>", f'<li class="{name}">{{}}</li>'])
            return f"<ul>{''.join(map(item.format, items))}</ul>"
        return "".join(map(self.box(role).format, items))

    def says(self, role: str) -> str:
        return self.rng.choice(FRAME_WORDS[role].split("|"))
