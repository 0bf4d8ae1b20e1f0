"""parsel's `Selector`, imported when a site extractor first runs: most pages need none, and the import is slow."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from parsel import Selector


def as_selector(node: Any) -> "Selector":
    from parsel import Selector

    return Selector(root=node, type="html")


def unwrapped(node: Any) -> Any:
    from parsel import Selector

    return node.root if isinstance(node, Selector) else node
