"""A rule as a page of plain text, with its tables: the same on screen and on the command line."""

from tableside.engine.messages import say
from tableside.engine.rulebook import DiceTable, Row, Rulebook
from tableside.engine.text import unknown

OPEN, ABOVE, BELOW = "open", "above", "below"
"""A value of a first or last row, which says that it goes on past its number."""


def band(row: Row) -> str:
    if end := row.values.get(OPEN):
        return f"{row.low}+" if end == ABOVE else f"{row.high} or less"
    if row.low == row.high:
        return str(row.low)
    return f"{row.low}{' to ' if row.low < 0 else '-'}{row.high}"


def table_lines(table: DiceTable) -> list[str]:
    bands = max(len(band(row)) for row in table.rows)
    ids = max(len(row.id) for row in table.rows)
    return [
        f"Table {table.id}: {table.title}" + (f" ({table.dice})" if table.dice else ""),
        *(f"  {band(row):>{bands}}  {row.id:{ids}}  {row.text}".rstrip() for row in table.rows),
    ]


def rule_page(rulebook: Rulebook, id: str) -> list[str]:
    """Paragraphs and table rows, unwrapped. A table's id gives the page of its rule."""
    if id not in rulebook.rules and id in rulebook.tables:
        id = rulebook.tables[id].rule
    if id not in rulebook.rules:
        raise unknown(say("rule"), id, rulebook.rules)
    rule = rulebook.rules[id]
    lines = [f"{rule.id}: {rule.title}"]
    for paragraph in rule.text.split("\n\n"):
        # An indented paragraph is a list or a table, and keeps its lines.
        indented = paragraph.startswith(" ")
        lines += ["", *(paragraph.splitlines() if indented else [" ".join(paragraph.split())])]
    for table in rulebook.tables.values():
        if table.rule == id:
            lines += ["", *table_lines(table)]
    return lines
