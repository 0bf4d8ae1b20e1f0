"""What kind of page this is, and whether it needs a browser."""

from dataclasses import dataclass

from .._article import Metadata
from .._document import Document
from .._findings import Content, Declared, SiteFindings
from .._page import PageKind


@dataclass(frozen=True, slots=True)
class Verdict:
    kind: PageKind
    needs_rendering: bool
    warnings: list[str]


def classify(
    document: Document, declared: Declared, findings: SiteFindings, content: Content, metadata: Metadata
) -> Verdict:
    if not content.text and not content.picture_count:
        return Verdict(PageKind.EMPTY, document.root.find(".//script") is not None, [])
    linked = sum(len(link.text_content()) for link in content.tree.iter("a"))
    return Verdict(PageKind.INDEX if linked > 0.6 * len(content.text) else PageKind.ARTICLE, False, [])
