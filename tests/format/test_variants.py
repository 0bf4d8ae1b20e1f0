"""Footnotes, tabs, icons, tooltips and direction in the markup of different tools, through content detection."""

import pytest

from readable_crawler import ExtractOptions, extract
from tests.support.markdown import URL, extract_body
from tests.support.pages import page, paragraphs

TEXT = paragraphs("variants", 4)
ONE, TWO = "The harbour trust took the soundings two summers ago.", "A third survey was begun and then abandoned."


def markdown(first, middle="", second="", end="", after=""):
    body = f"<p>{TEXT[0]}{first}</p>{middle}<p>{TEXT[1]}</p><p>{TEXT[2]}{second}</p>"
    body += f"<p>{TEXT[3]}</p>{end}"
    html = page("Harbour notes", f"<article><h1>Harbour notes</h1><div class='post-body'>{body}</div></article>{after}")
    return extract(html, ExtractOptions(markdown=True), url=URL).content_markdown


def both(note, joint=""):
    return note.format(1, ONE) + joint + note.format(2, TWO)


NOTES = {
    "endnotes pasted from Word": ('<a href="file:///C:/a.docx#_edn{0}">[{0}]</a>', both("<p>[{0}] {1}</p>")),
    "LibreOffice": (
        '<a href="#sdfootnote{0}sym" name="sdfootnote{0}anc"><sup>{0}</sup></a>',
        both('<div id="sdfootnote{0}"><p><a href="#sdfootnote{0}anc" name="sdfootnote{0}sym">{0}</a>{1}</p></div>'),
    ),
    "links without anchors": ('<a href="#_ftn{0}">[{0}]</a>', both('<p><a href="#_ftnref{0}">{0}</a> {1}</p>')),
    "numbers as headings": (
        '<a id="DOCF{0}" href="#FOOT{0}"><sup>{0}</sup></a>',
        "<hr><h4>Fußnoten</h4>" + both('<h3><a id="FOOT{0}" href="#DOCF{0}">({0})</a></h3><p>{1}</p>'),
    ),
    "numbers as terms": ('<a href="#n{0}">[{0}]</a>', "<dl>" + both('<dt id="n{0}">{0}</dt><dd>{1}</dd>') + "</dl>"),
    "unlinked terms": ("<sup>{0}</sup>", "<h2>Footnotes</h2><dl>" + both("<dt>{0}.</dt><dd>{1}</dd>") + "</dl>"),
    "numbers in boxes": (
        '<a class="footnote-anchor" href="https://old.example.org/p/a#footnote-{0}">{0}</a>',
        both('<div><div><a id="footnote-{0}" href="#top">{0}</a></div><div><p>{1}</p></div></div>'),
    ),
    "numbers in cells": ('<sup><a href="#r{0}">{0}</a></sup>', f"<table>{both('<tr><td id=r{0}>{0}.<td>{1}')}</table>"),
    "a list below a rule": ("<sup>{0}</sup>", f"<hr><ol>{both('<li>{1}')}</ol>"),
    "lines below dashes": ("<sup>({0})</sup>", f"<p>-----</p><p>{both('({0}) {1}', '<br>')}</p>"),
    "bare numbers": ("<sup>{0}</sup>", "<hr>" + both("<p>{0} {1}</p>")),
    "plain text": ("[{0}]", f"<p>{both('[{0}] {1}', '<br>')}</p>"),
    "Japanese": ("（※{0}）", both("<p>※{0}{1}</p>")),
    "Chinese": ("<sup>注{0}</sup>", "<hr>" + both("<p>注{0}：{1}</p>")),
    "another wiki": (
        '<sup><a href="#fn__{0}" id="fnt__{0}" class="fn_top">{0})</a></sup>',
        both(
            '<div class="fn"><sup><a href="#fnt__{0}" id="fn__{0}">{0})</a></sup><div class="content">{1}</div></div>'
        ),
    ),
}


def assert_has_both_notes(found):
    blocks = [block for block in found.split("\n\n") if block.strip("-\\")]
    assert blocks == [f"{TEXT[0]}[^1]", TEXT[1], f"{TEXT[2]}[^2]", TEXT[3], f"[^1]: {ONE}", f"[^2]: {TWO}"]


@pytest.mark.parametrize("place", ["end", "after"])
@pytest.mark.parametrize(("mark", "notes"), NOTES.values(), ids=NOTES)
def test_notes_at_the_end_become_footnotes(mark, notes, place):
    assert_has_both_notes(markdown(mark.format(1), second=mark.format(2), **{place: notes}))


@pytest.mark.parametrize(
    "note",
    [
        "<aside><p><sup>{0}</sup> {1}</p></aside>",
        "<aside>{0}. {1}</aside>",
        '<div class="margin-note"><span>{0}</span> <span>{1}</span></div>',
    ],
)
@pytest.mark.parametrize("mark", ["<sup>{}</sup>", '<span class="note-ref">{}</span>'])
def test_notes_beside_their_paragraphs_become_footnotes(mark, note):
    second = f"{mark.format(2)}</p>{note.format(2, TWO)}<p>"
    assert_has_both_notes(markdown(mark.format(1), note.format(1, ONE), second))


@pytest.mark.parametrize(
    "end",
    [
        f"<ol>{both('<li>{1}')}</ol>",
        f"<hr><ol>{both('<li>{1}')}<li>Then go home.</ol>",
        f"<aside><ol>{both('<li><a href=/{0}>{1}</a>')}</ol></aside>",
    ],
    ids=["steps", "more items than marks", "most read"],
)
def test_another_numbered_list_is_not_taken_for_notes(end):
    assert "[^" not in markdown("<sup>1</sup>", second="<sup>2</sup>", end=end)


def test_a_note_keeps_its_later_paragraphs():
    notes = both('<h5><a id="FOOT{0}">({0})</a></h5><p>{1}</p><p>More on {0}.</p>')
    found = markdown("<a href=#FOOT1>[1]</a>", second="<a href=#FOOT2>[2]</a>", after=f"<div class=footnotes>{notes}")
    assert found.endswith(f"[^1]: {ONE}\n\n    More on 1.\n\n[^2]: {TWO}\n\n    More on 2.")


@pytest.mark.parametrize(
    "markup",
    [
        '<span class="ref" data-note-id="n{0}"><a href="#">*</a></span></p><aside id="n{0}" hidden>{1}</aside><p>',
        '<sup aria-describedby="n{0}">{0}</sup><span id="n{0}" role="tooltip">{1}</span>',
        '<span class="footnote-ref" data-note="{1}">{0}</span>',
    ],
)
def test_notes_that_pop_up_become_footnotes(markup):
    assert_has_both_notes(markdown(markup.format(1, ONE), second=markup.format(2, TWO)))


def test_one_mark_may_cite_two_notes():
    assert f"{TEXT[0]}[^1][^2]\n" in markdown("<sup>1, 2</sup>", end=f"<h2>Notes</h2><ol>{both('<li>{1}')}</ol>")


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<pre><i>1</i><b>x = 1</b>\n<i>2</i><b>  y</b></pre>", "```\nx = 1\n  y\n```"),
        ("<pre><i>1</i><b> Ada</b>\n<i>2</i><b> Kim</b></pre>", "```\n1 Ada\n2 Kim\n```"),
        ("<code class=block>a</code><code class=block>b</code>", "```\na\n```\n\n```\nb\n```"),
        ("<div class=mermaid>graph TD\n  A-->B</div>", "```mermaid\ngraph TD\n  A-->B\n```"),
        ("<div style='font:monospace;white-space:pre'><div>if x:</div><div> y</div></div>", "```\nif x:\n y\n```"),
        ("<p><span class=a>json.</span><span class=b>Decoder</span></p>", "json.Decoder"),
        ("<h2><img src=/a.jpg></h2>", "![](https://example.com/a.jpg)"),
        ("<div class=diagram><img src=/flow.svg></div>", "![](https://example.com/flow.svg)"),
    ],
)
def test_other_markup_of_documentation(markup, expected):
    assert f"{TEXT[0]}\n\n{expected}\n\n{TEXT[1]}" in markdown("", markup)


def tabs(markup):
    return markup.format(1, "npm", "npm install tide") + markup.format(2, "Yarn", "yarn add tide")


CODE = "<pre><code>{2}</code></pre>"
TABS = {
    "ARIA": f"""<div><ul role="tablist">{tabs("<li role=tab>{1}</li>")}</ul>
        <div>{tabs(f"<div role=tabpanel hidden>{CODE}</div>")}</div></div>""",
    "buttons": f"""<div class="code-tabs"><div>{tabs("<button aria-controls=p{0}>{1}</button>")}</div>
        {tabs(f"<div id=p{{0}}>{CODE}</div>")}</div>""",
    "links": f"""<ul class="nav nav-tabs">{tabs("<li><a href=#p{0}>{1}</a></li>")}</ul>
        <div class="tab-content">{tabs(f"<div class=tab-pane id=p{{0}}>{CODE}</div>")}</div>""",
    "a code group": f"""<div class="vp-code-group">
        <div class="tabs">{tabs("<input type=radio><label>{1}</label>")}</div>
        <div class="blocks">{tabs(f"<div><button class=copy></button>{CODE}</div>")}</div></div>""",
    "labels between the panels": f"""<div class="sd-tab-set">
        {tabs(f"<input type=radio><label>{{1}}</label><div class=sd-tab-content>{CODE}</div>")}</div>""",
    "labels as attributes": f"""<div class="tabs">{tabs(f"<div class=tab data-title={{1}}>{CODE}</div>")}</div>""",
}


@pytest.mark.parametrize("markup", TABS.values(), ids=TABS)
def test_each_tabs_label_stands_above_its_panel(markup):
    panels = "**npm**\n\n```\nnpm install tide\n```\n\n**Yarn**\n\n```\nyarn add tide\n```"
    assert f"{TEXT[0]}\n\n{panels}\n\n{TEXT[1]}" in markdown("", markup)


@pytest.mark.parametrize(
    ("yes", "no", "row"),
    [
        ('<img src="a.png" alt="Ja.png" width="16">', '<img src="b.png" alt="Nein" width="16">', "Ja | Nein"),
        ('<img src="/i/check.png">', '<img src="/i/cross.png">', "✓ | ✗"),
        ("<svg><title>Oui</title></svg>", '<span title="Non"><svg></svg></span>', "Oui | Non"),
        ('<svg><use href="/i.svg#icon-check"/></svg>', '<svg class="lucide lucide-x"></svg>', "✓ | ✗"),
        ('<i role="img" aria-label="Sí"></i>', '<i role="img" aria-label="No"></i>', "Sí | No"),
        ('<i class="material-icons">done</i>', '<span class="material-symbols-outlined">close</span>', "✓ | ✗"),
    ],
)
def test_an_icon_alone_in_a_cell_is_its_value(yes, no, row):
    table = f"<table><tr><th>Plan<th>Mail<th>Phone<tr><td>Small<td>{yes}<td>{no}<tr><td>Large<td>3<td></table>"
    assert f"| Small | {row} |\n| Large | 3 |  |" in markdown("", table)


@pytest.mark.parametrize(
    "markup",
    [
        '<span class="material-symbols-rounded">arrow_forward</span> pallets',
        "<mat-icon>home</mat-icon>pallets",
        '<span class="btn__icon">download</span> pallets',
        '<i class="icon">\ue87d</i> pallets',
        '<a class="tooltip">pallets<span>Two pads that catch the wheel</span></a>',
        '<span aria-describedby="t">pallets</span><span id="t" role="tooltip">Two pads</span>',
        '<span class="glossary"><dfn>pallets</dfn><span class="glossary__popup">Two pads on the wheel</span></span>',
        '<abbr>pallets</abbr><span class="tooltip-content">Two pads that catch the wheel</span>',
        '<span class="tooltip" title="Two pads"><span>pallets</span></span>',
        '<span class="tooltip-text">pallets</span>',
    ],
)
def test_icon_names_and_tooltips_are_no_part_of_a_sentence(markup):
    assert extract_body(f"<p>The {markup} were worn.</p>").text_content == "The pallets were worn."


def test_each_right_to_left_block_says_so():
    body = "<h2>נמל</h2><ul><li>המעבורת Ferry יוצאת<pre>ls</pre></ul><p>The word שלום is a greeting.</p><pre>שלום</pre>"
    assert extract_body(body).content_html.split("\n") == [
        '<h2 dir="rtl">נמל</h2>',
        '<ul dir="rtl"><li><p>המעבורת Ferry יוצאת</p><pre dir="ltr"><code>ls</code></pre></li></ul>',
        "<p>The word שלום is a greeting.</p>",
        "<pre><code>שלום</code></pre>",
    ]
