"""Take out of later pages what they repeat from earlier ones."""

from lxml.html import HtmlElement


def drop_repeats(trees: list[HtmlElement], title: str | None) -> None:
    seen = {title}
    for index, tree in enumerate(trees):
        blocks = [(block, " ".join(block.text_content().split())) for block in tree.iter("p", "h1", "h2")]
        for block, text in blocks:
            if index and text and text in seen:
                block.drop_tree()
        seen.update(text for _, text in blocks)
