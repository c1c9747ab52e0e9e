"""The walk that collects facts from any tree."""

from __future__ import annotations

import html
from enum import Enum, auto
from functools import cache

from lxml import etree

from .facts import WORD, Facts
from .trees import Element, name


class Role(Enum):
    SKIP = auto()
    OPTIONAL = auto()
    INLINE = auto()
    BLOCK = auto()
    FLOAT = auto()  # a text box: its words count, but not as part of the paragraph around it
    HEADING = auto()
    ITEM = auto()
    CELL = auto()
    FOOTNOTE = auto()
    IMAGE = auto()
    EQUATION = auto()


class Reader:
    """Collects facts from a tree. A subclass says what role each element plays."""

    structure_in_tables = False  # a pipe table cannot hold headings or lists

    def __init__(self, facts: Facts) -> None:
        self.facts = facts

    def role(self, element: Element) -> Role:
        raise NotImplementedError

    def characters(self, element: Element, text: str | None) -> str:
        """The document text carried by a text node directly inside `element`."""
        return text or ""

    def read(self, root: Element) -> None:
        self.facts.require(self.walk(root, in_table=False))

    def walk(self, element: Element, in_table: bool) -> str:
        """Record the structure under `element`; return its text, with form feeds between blocks."""
        facts = self.facts
        if not name(element):
            return html.unescape(element.text or "") if isinstance(element, etree._Entity) else ""
        role = self.role(element)
        if role is Role.SKIP:
            return ""
        if role in (Role.OPTIONAL, Role.IMAGE, Role.EQUATION):
            facts.allow_tree(element)
            facts.images += role is Role.IMAGE
            facts.equations += role is Role.EQUATION
            return " "
        facts.allow_descriptions(element)
        in_table = in_table or name(element) in ("table", "tbl")
        pieces = [self.characters(element, element.text)]
        for node in element:
            pieces += [self.walk(node, in_table), self.characters(element, node.tail)]
        text = "".join(pieces)
        if role is Role.INLINE:
            return text
        if role is not Role.BLOCK and WORD.search(text):
            self.record(role, text, in_table)
        if role in (Role.FLOAT, Role.FOOTNOTE):
            facts.require(text)
            return " "
        return f" {text} " if name(element) in ("br", "tab", "s", "line-break") else f"\f{text}\f"

    def record(self, role: Role, text: str, in_table: bool) -> None:
        expressible = self.structure_in_tables or not in_table
        if role is Role.CELL:
            self.facts.cells.append(text)
        elif role is Role.FOOTNOTE:
            self.facts.footnotes.append(text)
        elif role is Role.HEADING and expressible:
            self.facts.headings.append(text)
        elif role is Role.ITEM and expressible:
            self.facts.items.append(text)

    def cell_role(self, cell: Element) -> Role:
        """Cells count in data tables only: at least 2 x 2, with no table inside."""
        table = next(cell.iterancestors("{*}table", "{*}tbl"), None)
        return Role.CELL if table is not None and is_data_table(table) else Role.BLOCK


@cache
def is_data_table(table: Element) -> bool:
    nested = next(table.iterdescendants("{*}table", "{*}tbl"), None) is not None
    if nested or table.get("role") == "presentation":
        return False
    rows = table.iter("{*}tr", "{*}table-row")
    widths = [sum(1 for _ in r.iter("{*}td", "{*}th", "{*}tc", "{*}table-cell")) for r in rows]
    return len(widths) > 1 and max(widths) > 1
