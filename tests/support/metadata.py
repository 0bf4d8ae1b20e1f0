"""An article page with places for whatever may name its title, authors and dates."""

import json

from readable_crawler import ExtractOptions, extract
from tests.support.pages import paragraphs

URL = "https://news.example.com/stories/1/"
HEADLINE = "Harbour board keeps its tide gauge"
_TEXT = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs("metadata", 3))


def json_ld(value):
    return f'<script type="application/ld+json">{value if isinstance(value, str) else json.dumps(value)}</script>'


def news_article(**properties):
    return json_ld({"@context": "https://schema.org", "@type": "NewsArticle", **properties})


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'


def read(
    below="",
    *,
    head="",
    top="",
    above="",
    end="",
    after="",
    title=HEADLINE,
    headline=f"<h1>{HEADLINE}</h1>",
    lang="",
    url=URL,
    **options,
):
    """`above`, `below` and `end` are inside the article; `top` and `after` are outside it."""
    html = (
        f'<html lang="{lang}"><head><title>{title}</title>{head}</head><body>{top}<div class="wrap"><div class="col">'
        f'{above}{headline}{below}<div class="text">{_TEXT}</div>{end}</div>{after}</div></body></html>'
    )
    return extract(html, ExtractOptions(**options), url=url)
