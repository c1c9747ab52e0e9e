"""Generated inputs of any size. The same size always gives the same content."""

from __future__ import annotations

import copy
import random
from collections.abc import Callable
from pathlib import Path

import docx
import openpyxl


class Prose:
    def __init__(self) -> None:
        self.random = random.Random(1)
        letters = "etaoinshrdlucmfw"
        self.words = [
            "".join(self.random.choices(letters, k=self.random.randint(2, 10))) for _ in range(5000)
        ]

    def __call__(self, count: int) -> str:
        return " ".join(self.random.choices(self.words, k=count))


Maker = Callable[[Path, int], None]


def made(folder: Path, maker: Maker, size: int, extension: str) -> Path:
    path = folder / "inputs" / f"{maker.__name__}-{size}.{extension}"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_stem("unfinished")
        maker(unfinished, size)
        unfinished.rename(path)
    return path


def word_pages(path: Path, pages: int) -> None:
    words, document = Prose(), docx.Document()
    document.add_heading(words(4), 1)
    for _ in range(4):
        paragraph = document.add_paragraph(words(40) + " ")
        paragraph.add_run(words(3)).bold = True
        paragraph.add_run(" " + words(30))
    for _ in range(3):
        document.add_paragraph(words(8), style="List Bullet")
    for row in document.add_table(6, 5).rows:
        for cell in row.cells:
            cell.text = words(2)
    document.add_page_break()  # type: ignore[no-untyped-call]
    # The library slows down with every paragraph, so the other pages are copies with new text.
    *page, section = document.element.body
    for _ in range(pages - 1):
        for element in map(copy.deepcopy, page):
            for text in element.iter("{*}t"):
                text.text = " ".join(word and words(1) for word in text.text.split(" "))
            section.addprevious(element)
    document.save(str(path))


def sheet_rows(path: Path, rows: int) -> None:
    words, book = Prose(), openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("data")
    sheet.append([f"column {column}" for column in range(10)])
    for number in range(rows):
        amounts = (round(words.random.random() * 1e4, 2) for _ in range(5))
        sheet.append([number, *(words(1) for _ in range(4)), *amounts])
    book.save(path)


def csv_rows(path: Path, rows: int) -> None:
    words = Prose()
    lines = (f'{number},{words(1)},"{words(2)}, {words(1)}",{number / 7:.2f}\n' for number in range(rows))
    path.write_text("id,name,remark,amount\n" + "".join(lines))


def html_sections(path: Path, sections: int) -> None:
    words = Prose()

    def section() -> str:
        rows = "".join("<tr>" + "".join(f"<td>{words(2)}</td>" for _ in range(4)) + "</tr>" for _ in range(5))
        return (
            f"<section><h2>{words(4)}</h2><p>{words(60)} <b>{words(2)}</b> "
            f'<a href="/{words(1)}">{words(2)}</a> {words(40)}</p>'
            f"<ul>{''.join(f'<li>{words(8)}</li>' for _ in range(4))}</ul>"
            f"<table><tr>{f'<th>{words(1)}</th>' * 4}</tr>{rows}</table></section>\n"
        )

    body = "".join(section() for _ in range(sections))
    path.write_text(f"<!doctype html><html><head><meta charset=utf-8></head><body>{body}</body></html>")


def markdown_bytes(path: Path, size: int) -> None:
    words, text = Prose(), "---\ntitle: Sample\n---\n\n"
    while len(text) < size:
        rows = "".join(f"| {words(2)} | {words(2)} | {words(1)} |\n" for _ in range(4))
        text += (
            f"## {words(4)}\n\n{words(60)} **{words(2)}** [{words(2)}](https://example.com/) {words(40)}\n\n"
            f"- {words(8)}\n- {words(8)}\n\n| a | b | c |\n|---|---|---|\n{rows}\n"
            f"```rust\nlet {words(1)} = {len(text)};\n```\n\n"
        )
    path.write_text(text)


def footnotes(path: Path, count: int) -> None:
    words = Prose()
    path.write_text("".join(f"{words(12)}[^{n}]\n\n[^{n}]: {words(8)}\n\n" for n in range(1, count + 1)))


def list_items(path: Path, count: int) -> None:
    words = Prose()
    path.write_text("".join(f"1. {words(6)}\n   - {words(4)}\n" for _ in range(count // 2)))


def table_rows(path: Path, count: int) -> None:
    words = Prose()
    rows = "".join(f"| {n} | {words(2)} | {words(4)} |\n" for n in range(count))
    path.write_text(f"| n | name | remark |\n|--:|---|---|\n{rows}")
