"""Put the tests of a page's kind in order. A dropped article is lost, so a page in doubt is an article."""

from dataclasses import dataclass

from ..article import Metadata
from ..document import Document
from ..findings import Content, Declared
from ..page import PageKind
from .evidence import Evidence
from .indexes import is_index
from .paywall import is_cut_by_paywall
from .refusals import refusal_kind
from .scripted import needs_rendering


@dataclass(frozen=True, slots=True)
class Verdict:
    kind: PageKind
    needs_rendering: bool
    warnings: list[str]


def classify(
    document: Document, declared: Declared, content: Content, metadata: Metadata, *, tell_indexes: bool = True
) -> Verdict:
    """Without `tell_indexes`, which is slow, only the warnings hold, and an index may pass for an article."""
    page = Evidence(document, declared, content, metadata)
    kind = refusal_kind(page)
    is_cut = kind is None and is_cut_by_paywall(page)
    if kind is None:
        if (tell_indexes or is_cut) and is_index(page):
            kind = PageKind.INDEX
        else:
            kind = PageKind.ARTICLE if content.text or content.picture_count or len(content.tree) else PageKind.EMPTY
    # A site that challenges or refuses the crawler is taken at its word, and not asked again from a browser.
    scripted = kind not in (PageKind.CHALLENGE, PageKind.ERROR, PageKind.LOGIN) and needs_rendering(page)
    return Verdict(kind, scripted, ["paywall"] if is_cut and kind is PageKind.ARTICLE else [])
