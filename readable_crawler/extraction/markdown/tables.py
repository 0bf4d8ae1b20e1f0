"""Write a GFM table, with blank cells where a merged cell reaches, so that each value stays in its column."""

from typing import NamedTuple

# Spans that would need more blank cells than this, for each real one, are ignored.
_MOST_BLANKS_PER_CELL = 20
_RULES = {"center": ":---:", "right": "---:"}


class Cell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1
    align: str = ""


def write_table(rows: list[list[Cell]], *, has_header: bool) -> str:
    budget = _MOST_BLANKS_PER_CELL * sum(map(len, rows))
    grid = _place(rows, budget) or [dict(enumerate(row)) for row in rows]
    # A column in which no cell begins would be blank all the way down.
    place = {column: index for index, column in enumerate(sorted({column for row in grid for column in row}))}
    width = len(place)
    pad = width * len(grid) <= budget  # a renderer fills short rows itself
    lines: list[str] = []
    for row in grid if has_header else [{}, *grid]:
        texts = [""] * (width if pad or not lines else place[max(row)] + 1)
        for column, cell in row.items():
            texts[place[column]] = cell.text
        lines.append(f"| {' | '.join(texts)} |")
    aligned = {place[column]: cell.align for column, cell in grid[0].items() if cell.columns == 1}
    lines.insert(1, f"| {' | '.join(_RULES.get(aligned.get(index, ''), '---') for index in range(width))} |")
    return "\n".join(lines)


def _place(rows: list[list[Cell]], budget: int) -> list[dict[int, Cell]] | None:
    """Each row's cells by their first column, or None if that takes more blank cells than `budget`."""
    grid = []
    reaching_down: dict[int, tuple[int, int]] = {}  # first column: the row where the cell ends, and its width
    skipped = 0
    for number, row in enumerate(rows):
        placed = {}
        column = 0
        for cell in row:
            while (above := reaching_down.get(column)) and above[0] > number:
                column += above[1]
                skipped += 1
            placed[column] = cell
            if cell.rows > 1:
                reaching_down[column] = (number + cell.rows, cell.columns)
            column += cell.columns
        if skipped > budget:
            return None
        grid.append(placed)
    width = len({column for row in grid for column in row})
    return grid if sum(min(max(row) + 1, width) - len(row) for row in grid) <= budget else None
