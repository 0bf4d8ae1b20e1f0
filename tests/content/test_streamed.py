"""Parts that arrive later in the response, for a script to swap in, end up in their places."""

import pytest
from lxml import etree

from readable_crawler import extract
from readable_crawler.extraction.parsing import parse_html
from tests.support.pages import paragraphs

A, B, C, D = TEXTS = paragraphs("streamed", 4)
WAITING = "<div class='skeleton'><p>Wird geladen, bitte warten.</p></div>"

# What stands between the first and the last paragraph, and what follows the footer.
SHAPES = {
    "React": (
        f'<!--$?--><template id="B:0"></template>{WAITING}<!--/$-->',
        f'<div hidden id="S:1"><p>{B}</p><p>{C}</p></div><script>$RC("B:0","S:1")</script>',
    ),
    "React, stripped of scripts": (
        f'<!--$?-->\n<template id="app-B:a"></template><!--$-->{WAITING}<!--/$-->{WAITING}<!--/$-->',
        f'<div hidden id="app-S:a"><p>{B}</p><p>{C}</p></div>',
    ),
    "React, a segment inside a part": (
        f'<!--$?--><template id="B:0"></template>{WAITING}<!--/$-->',
        f'<div hidden id="S:0"><!--$--><template id="P:1"></template><p>{C}</p><!--/$--></div>'
        f'<div hidden id="S:1"><p>{B}</p></div><script>$RS("S:1","P:1")</script><script>$RC("B:0","S:0")</script>',
    ),
    "React, rows of a table": (
        f'<p>{B}</p><table><tbody><template id="P:2"></template></tbody></table>',
        f'<table hidden><tbody id="S:2"><tr><td>{C}</td></tr></tbody></table><script>$RS("S:2","P:2")</script>',
    ),
    "Solid": (
        f'<template id="pl-0-3"></template>{WAITING}<!--pl-0-3-->',
        f'<template id="0-3"><p>{B}</p><p>{C}</p></template><script>$df("0-3")</script>',
    ),
    "a site's own script": (
        '<section id="slot-7">Wird geladen</section>',
        f"<template id=chunk-7><p>{B}</p><p>{C}</p></template><script>fill('#chunk-7', '#slot-7');</script>",
    ),
}


@pytest.mark.parametrize(("middle", "late"), SHAPES.values(), ids=SHAPES)
def test_a_late_part_takes_its_placeholders_place(middle, late):
    article = f"<article><h1>Die Mühle</h1><p>{A}</p>{middle}<p>{D}</p></article>"
    assert (
        extract(f"<!doctype html><body>{article}<footer>Impressum</footer>{late}").text_content.split("\n\n") == TEXTS
    )


@pytest.mark.parametrize(
    "html",
    [
        f'<div id="one"><p>{A}</p></div><div hidden="" id="two"><p>{B}</p></div><script>tabs("one", "two")</script>',
        '<div hidden="" id="S:0">Itself <template id="B:0"></template></div><script>$RC("B:0","S:0")</script>',
        '<button id="more">More</button><div hidden="" id="rest">The rest</div><script>toggle("more", "rest")</script>',
    ],
    ids=["tabs", "a placeholder in its own part", "a button"],
)
def test_other_hidden_elements_stay_where_they_are(html):
    assert etree.tostring(parse_html(html).find("body"), method="html", encoding="unicode") == f"<body>{html}</body>"
