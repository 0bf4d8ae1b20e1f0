"""Tell data tables from layout tables, and unwrap the latter."""

from lxml.html import HtmlElement

from .icons import CELL_VALUE
from .tags import HEADING_TAGS
from .tree import is_blank, text_of

_LONGEST_DATA_CELL = 700
_LONGEST_HEADED_CELL = 4000
_LONGEST_CELL_IN_LONE_ROW = 60
_MOST_BREAKS_IN_CELL = 8


def repair_tables(root: HtmlElement) -> None:
    for foot in list(root.iter("tfoot")):
        # Older HTML put the foot before the body; it is shown last.
        if (parent := foot.getparent()) is not None and foot.getnext() is not None:
            parent.append(foot)
    rows_of: dict[HtmlElement, list[HtmlElement]] = {table: [] for table in root.iter("table")}
    for row in root.iter("tr") if rows_of else ():
        if (table := next(row.iterancestors("table"), None)) is not None:
            rows_of[table].append(row)
    for table, rows in rows_of.items():
        cells = [own for row in rows if (own := list(row.iterchildren("td", "th")))]
        if _holds_data(table, cells):
            _mark_header(cells)
            _write_icon_values(cells)
        else:
            for part in (table, *table.iterchildren("caption"), *rows, *(cell for row in cells for cell in row)):
                part.tag = "div"


def _holds_data(table: HtmlElement, rows: list[list[HtmlElement]]) -> bool:
    if not rows or table.get("role") in ("presentation", "none") or "ltx_eq" in table.get("class", ""):
        return False
    first = rows[0]
    headers = sum(cell.tag == "th" for row in rows for cell in row)
    is_headed = headers > 1 or table.find("thead") is not None or table.find("caption") is not None
    if table.find(".//table") is not None:
        return is_headed and len(rows) > 2 and all(cell.find(".//table//table") is None for row in rows for cell in row)
    lengths = [[_length(cell) for cell in row] for row in rows]
    longest = max(map(max, lengths))
    if is_headed or (len(rows) > 1 and all(cell.tag == "th" for cell in first)):
        return longest <= _LONGEST_HEADED_CELL or len(first) > 1 == len({cell.tag for cell in first})
    full_rows = sum(sum(map(bool, row)) > 1 for row in lengths)
    if len(rows) == 1:
        return sum(map(bool, lengths[0])) > 2 and longest <= _LONGEST_CELL_IN_LONE_ROW
    if full_rows * 3 < len(rows) or not table.text_content().strip():
        return False
    if full_rows == 1 and next(table.iter(*HEADING_TAGS), None) is not None:
        return False
    long_cells = (
        cell
        for row, sizes in zip(rows, lengths, strict=True)
        for cell, size in zip(row, sizes, strict=True)
        if size > _LONGEST_DATA_CELL
    )
    return not any(full_rows < 3 or _holds_paragraphs(cell) for cell in long_cells)


def _length(cell: HtmlElement) -> int:
    if CELL_VALUE in cell.attrib:
        return 1
    if not len(cell):
        return len((cell.text or "").strip())
    return len(text_of(cell)) or int(cell.find(".//img") is not None)


def _holds_paragraphs(cell: HtmlElement) -> bool:
    return sum(1 for _ in cell.iter("p", "br", "div", *HEADING_TAGS)) > _MOST_BREAKS_IN_CELL


def _mark_header(rows: list[list[HtmlElement]]) -> None:
    """Editors that have no header cells make the first row bold."""
    first = rows[0]
    parent = next(first[0].iterancestors("thead", "table"))
    filled = [cell for cell in first if text_of(cell)]
    is_set_off = len(rows) > 1 and bool(filled) and all(map(_is_bold, filled))
    if parent.tag == "thead" or (is_set_off and not all(map(_is_bold, rows[1]))):
        for cell in first:
            cell.tag = "th"


def _write_icon_values(rows: list[list[HtmlElement]]) -> None:
    for cell in (cell for row in rows for cell in row):
        if value := cell.get(CELL_VALUE):
            cell[:] = []
            cell.text = value


def _is_bold(cell: HtmlElement) -> bool:
    if cell.tag == "th":
        return True
    bold = "".join(part.text_content() for part in cell.iter("b", "strong", *HEADING_TAGS))
    return not is_blank(bold) and len("".join(bold.split())) >= len("".join(cell.text_content().split()))
