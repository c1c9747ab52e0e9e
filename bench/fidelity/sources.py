"""The formats that can be scored."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from .facts import Facts
from .odt import read_odt
from .office import read_docx, read_pptx
from .sheets import read_xlsx
from .web import read_epub, read_html

READERS: dict[str, Callable[[Path], Facts]] = {
    "docx": read_docx,
    "pptx": read_pptx,
    "xlsx": read_xlsx,
    "odt": read_odt,
    "epub": read_epub,
    "html": read_html,
}


def format_of(path: Path) -> str:
    suffix = path.suffix.lower().lstrip(".")
    return "html" if suffix == "htm" else suffix
