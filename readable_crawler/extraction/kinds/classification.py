"""Decide a page's kind. A crawl drops every kind but the article, so a page in doubt is an article."""

from dataclasses import dataclass

from ..article import Metadata
from ..document import Document
from ..findings import Content, Declared
from ..page import PageKind
from .client_side import needs_rendering
from .indexes import is_index
from .notices import notice_kind
from .page_facts import PageFacts
from .paywall import is_cut_by_paywall

_FOOTER = 200  # characters


@dataclass(frozen=True, slots=True)
class Classification:
    kind: PageKind
    needs_rendering: bool
    warnings: list[str]


def classify(
    document: Document, declared: Declared, content: Content, metadata: Metadata, *, tell_indexes: bool = True
) -> Classification:
    """Detecting an index is slow. Without `tell_indexes` it is skipped, and an index may pass for an article."""
    page = PageFacts(document, declared, content, metadata)
    kind = notice_kind(page)
    is_cut = kind is None and is_cut_by_paywall(page)
    if kind is None:
        if (tell_indexes or is_cut) and is_index(page):
            kind = PageKind.INDEX
        else:
            kind = PageKind.EMPTY if _is_empty(page) else PageKind.ARTICLE
    # A browser is not used to get past a challenge, an error or a login form.
    scripted = kind not in (PageKind.CHALLENGE, PageKind.ERROR, PageKind.LOGIN) and needs_rendering(page)
    return Classification(kind, scripted, ["paywall"] if is_cut and kind is PageKind.ARTICLE else [])


def _is_empty(page: PageFacts) -> bool:
    """For want of anything else, an undated page's content may be the site's footer."""
    content = page.content
    if content.picture_count or not content.text:
        return not (content.picture_count or len(content.tree))
    if page.size > _FOOTER or page.metadata.published or not content.anchors:
        return False
    return all(each.tag == "footer" or next(each.iterancestors("footer"), None) is not None for each in content.anchors)
