"""What a document holds, in a form that is the same for every format."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import unquote

from .trees import Element, text_of

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # scripts compared by character
WORD = re.compile(rf"[{UNSPACED}]|\d+|[^\W\d_{UNSPACED}]+")
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))
GENERATED = re.compile(r"\d+|[a-z]|[ivx]+|slides?|speaker|notes?")
URL = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;:)]")
EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+", re.ASCII)


def words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text).translate(INVISIBLE).casefold())


def is_external(target: str) -> bool:
    return target.lower().startswith(("http://", "https://", "ftp://", "mailto:"))


@dataclass
class Facts:
    """What a document holds, in a form that is the same for every format."""

    words: Counter[str] = field(default_factory=Counter)
    optional: Counter[str] = field(default_factory=Counter)
    headings: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    values: list[list[str]] = field(default_factory=list)  # per numeric cell: its right forms
    footnotes: list[str] = field(default_factory=list)
    links: set[str] = field(default_factory=set)
    images: int = 0
    equations: int = 0

    def require(self, text: str) -> None:
        self.words.update(words(text))

    def allow(self, text: str) -> None:
        self.optional.update(words(text))

    def allow_tree(self, root: Element) -> None:
        """Allow the text, however its runs are joined, and the descriptions under `root`."""
        pieces = [str(piece) for piece in root.itertext()]
        joined = [text_of(p) for p in root.iter("{*}p")]
        self.optional.update(Counter(words(" ".join(pieces))) | Counter(words(" ".join(joined))))
        for element in root.iter("*"):
            self.allow_descriptions(element)

    def allow_descriptions(self, element: Element) -> None:
        for key in ("alt", "descr", "title", "aria-label", "placeholder", "author"):
            if value := element.get(key):
                self.allow(value)

    def link(self, target: str) -> None:
        if address := unquote(target.strip()).partition("#")[0].rstrip("/"):
            self.links.add(address.casefold())
