"""Conversions at one size and at ten times that size."""

from __future__ import annotations

from . import inputs, table
from .setting import Setting

MOST_GROWTH = 12
# What grows, its maker, the input's format, the smaller size, and the outputs.
GROWTH: tuple[tuple[str, inputs.Maker, str, int, tuple[str, ...]], ...] = (
    ("DOCX pages", inputs.word_pages, "docx", 200, ("md",)),
    ("XLSX rows", inputs.sheet_rows, "xlsx", 20_000, ("md",)),
    ("CSV rows", inputs.csv_rows, "csv", 20_000, ("md",)),
    ("HTML sections", inputs.html_sections, "html", 1250, ("md",)),
    ("Footnotes", inputs.footnotes, "md", 2000, ("html", "docx", "epub")),
    ("List items", inputs.list_items, "md", 5000, ("html", "docx", "epub")),
    ("Table rows", inputs.table_rows, "md", 5000, ("html", "docx", "epub")),
    ("Footnotes", inputs.footnotes, "md", 200, ("pdf",)),
    ("List items", inputs.list_items, "md", 500, ("pdf",)),
    ("Table rows", inputs.table_rows, "md", 500, ("pdf",)),
)


def report(setting: Setting) -> None:
    table.begin("Ten times the size, CPU", "What grows", "To", "From", "Small", "Large", "Ratio", "Target")
    for label, maker, extension, size, outputs in GROWTH:
        sources = [inputs.made(setting.cache, maker, n, extension) for n in (size, size * 10)]
        for to in outputs:
            output = setting.results / f"result.{to}"
            costs = setting.costs(*((setting.tp, "convert", source, "-o", output) for source in sources))
            small, large = (cost.cpu_ms for cost in costs)
            ratio = large / small
            times = table.ms(small), table.ms(large)
            table.row(label, to, f"{size:,}", *times, f"{ratio:.1f}x", table.at_most(ratio, MOST_GROWTH, "x"))
