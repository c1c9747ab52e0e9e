"""Facts from Excel files, and the right ways to print a number or date."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from pathlib import Path

from .facts import WORD, Facts, is_external
from .package import Package, relationship_id
from .trees import Element, attr, child, text_of

MONTHS = "january february march april may june july august september october november december".split()
DAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
CALENDAR_WORDS = {form for word in (*MONTHS, *DAYS, "am", "pm") for form in (word, word[:3])}
BUILTIN_FORMATS = {
    **dict.fromkeys((1, 3, 5, 6, 37, 38, 41, 42), "0"),
    **dict.fromkeys((2, 4, 7, 8, 39, 40, 43, 44), "0.00"),
    **dict.fromkeys((*range(14, 23), *range(27, 37), 45, 46, 47, *range(50, 59)), "ymd hms"),
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
}


def number_key(value: float) -> str:
    return f"{value + 0.0:.9g}"


def date_key(parts: Iterable[int]) -> str:
    return f"date {sorted(set(parts) - {0})}"


def value_key(cell: str) -> str:
    """The number or date that an output cell reads as."""
    bare = re.sub(r"(?<=\d)[,\s](?=\d{3})|\s", "", cell).replace("\u2212", "-")
    if found := re.fullmatch(r"([^\d.]{0,5})(\d*\.?\d+(?:[eE][-+]?\d+)?)\D{0,8}", bare):
        return number_key(float(found[2]) * (-1 if re.search(r"[-(]", found[1]) else 1))
    if re.fullmatch(r"\W?[-\u2013\u2014]\W?", bare):  # zero in accounting formats
        return number_key(0)
    if found := re.fullmatch(r"\s*(\d+) (\d+)/([1-9]\d*)\s*", cell):
        return number_key(int(found[1]) + int(found[2]) / int(found[3]))
    months = [n for n, month in enumerate(MONTHS, 1) if month[:3] in cell.lower()]
    return date_key([*months, *map(int, re.findall(r"\d{1,9}", cell))])


def value_forms(value: float, code: str, epoch: datetime) -> list[str]:
    """The keys of every right way to print a numeric cell with the given format code."""
    code = re.sub(r'"[^"]*"|\[[^]]*]|[\\_*].', "", code).partition(";")[0].lower()
    if re.search("[ymdhs]", code) and 0 <= value < 2_900_000:
        at = epoch + timedelta(seconds=round(value * 86400))
        years: tuple[list[int], ...] = ([at.year], [at.year % 100], [])
        dates = [[*y, at.month, *d] for y in years for d in ([at.day], [])] + [[]]
        hours = (at.hour, at.hour % 12 or 12, int(value * 24))
        times = [[h, at.minute, *s] for h in hours for s in ([at.second], [])] + [[]]
        return list(dict.fromkeys(date_key(d + t) for d in dates for t in times if d or t))
    decimals = re.search(r"\.(0*)", code)
    fewest = len(decimals[1]) if decimals else 0 if re.search("[0#]", code) else 4
    if "e+" in code:
        return [number_key(value), number_key(float(f"{value:.{fewest}e}"))]
    scaled = [value, value * 100] if "%" in code else [value]
    rounded = (round(v * (1 + 1e-14), places) for v in scaled for places in range(fewest, 11))
    return list(dict.fromkeys(map(number_key, (*scaled, *rounded))))


def string_item(item: Element | None) -> str:
    runs = [] if item is None else [*item.iterfind("{*}t"), *item.iterfind("{*}r/{*}t")]
    return re.sub(r"_x00[01][0-9A-Fa-f]_", " ", "".join(map(text_of, runs)))


def sheet_cells(sheet: Element) -> Iterator[tuple[Element, bool]]:
    """Each cell, and whether its row and column are shown."""
    on = ("1", "true")
    spans = [
        (int(attr(c, "min")), int(attr(c, "max"))) for c in sheet.iter("{*}col") if c.get("hidden") in on
    ]
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        for position, cell in enumerate(row.iterfind("{*}c"), 1):
            letters = (cell.get("r") or "").rstrip("0123456789")
            column = sum((ord(c) - 64) * 26**n for n, c in enumerate(reversed(letters))) or position
            yield cell, row.get("hidden") not in on and not any(a <= column <= b for a, b in spans)


def read_xlsx(path: Path) -> Facts:
    facts, package = Facts(), Package(path)
    main = package.related("", "officeDocument")
    book, styles = package.xml(main), package.xml(package.related(main, "styles"))
    strings = [string_item(s) for s in package.xml(package.related(main, "sharedStrings")).iter("{*}si")]
    custom = {
        int(attr(f, "numFmtId")): attr(f, "formatCode") for f in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    codes = BUILTIN_FORMATS | custom
    formats = [codes.get(int(x.get("numFmtId") or 0), "") for x in styles.iterfind("{*}cellXfs/{*}xf")]
    mac = attr(child(book, "workbookPr"), "date1904") in ("1", "true")
    epoch = datetime.fromisoformat("1904-01-01" if mac else "1899-12-30")
    relationships = package.relationships(main)
    for entry in book.iterfind("{*}sheets/{*}sheet"):
        facts.allow(attr(entry, "name") + " sheet")
        part = relationships.get(relationship_id(entry), ("", ""))[1]
        sheet, visible = package.xml(part), attr(entry, "state") in ("", "visible")
        for cell, shown in sheet_cells(sheet):
            kind, raw = cell.get("t") or "n", text_of(child(cell, "v")).strip()
            if kind == "n" and raw:
                style = int(cell.get("s") or 0)
                code = formats[style] if style < len(formats) else ""
                facts.allow(code)
                blank = float(raw) == 0 and code.count(";") > 1  # the format may hide a zero
                if visible and shown and not blank:
                    facts.values.append(value_forms(float(raw), code, epoch))
                continue
            text = strings[int(raw)] if kind == "s" and raw else raw or string_item(child(cell, "is"))
            if kind == "b":
                text = "true" if raw == "1" else "false"
            if not (visible and shown) or kind in ("e", "d"):
                facts.allow(text)
            elif WORD.search(text):
                facts.require(text)
                facts.cells.append(text)
        for relation, target in package.relationships(part).values():
            if visible and relation == "hyperlink" and is_external(target):
                facts.link(target)
        for margins in sheet.iter("{*}headerFooter"):
            facts.allow_tree(margins)
    facts.optional.update(dict.fromkeys(CALENDAR_WORDS, len(facts.values)))
    package.allow_parts(facts, r"[cC]omments|charts/|drawings/|diagrams/|docProps/core")
    return facts
