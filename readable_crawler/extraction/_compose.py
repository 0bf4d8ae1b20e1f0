"""The second half of extraction: the pages of a story in, one `Article` out."""

import nh3
from lxml.html import fragment_fromstring

from ._article import Article, Image
from ._errors import NoContentError
from ._options import ExtractOptions
from ._page import Story


def compose(story: Story, options: ExtractOptions) -> Article:
    first = story.pages[0]
    html = nh3.clean("".join(page.content_html for page in story.pages))
    tree = fragment_fromstring(html, create_parent="div")
    text = "\n\n".join(line for page in story.pages for line in page.text.splitlines())
    images = [Image(image.get("src", ""), image.get("alt")) for image in tree.iter("img")]
    if not text and not images:
        raise NoContentError("the page has no text and no image")
    markdown = None
    if options.markdown:
        from markdownify import markdownify

        markdown = markdownify(html, heading_style="ATX")
    warnings = [code for page in story.pages for code in page.warnings] + story.warnings
    warnings += ["needs_rendering" for page in story.pages if page.needs_rendering]
    return Article(
        title=first.title,
        content_html=html,
        content_markdown=markdown,
        text_content=text,
        length=len(text),
        word_count=len(text.split()),
        score=first.score,
        quality_score=first.quality,
        parse_time_ms=sum(page.parse_time_ms for page in story.pages),
        images=images,
        next_page_url=story.next_page_url,
        pages=[page.url for page in story.pages if page.url],
        complete=story.complete,
        warnings=list(dict.fromkeys(warnings)),
        metadata=first.metadata,
        debug=first.debug if options.debug else None,
    )
