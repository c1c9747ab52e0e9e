"""XML and HTML trees, in any namespace."""

from __future__ import annotations

import re
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element


def name(element: Element) -> str:
    """The tag without its namespace; empty for comments and entities."""
    tag = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def attr(element: Element | None, local: str) -> str:
    """An attribute in any namespace; empty when it or the element is missing."""
    pairs = [] if element is None else element.items()
    return next((str(v) for k, v in pairs if re.split("[}:]", str(k))[-1] == local), "")


def child(element: Element | None, path: str) -> Element | None:
    """The first match of a slash-separated path of local names."""
    return None if element is None else element.find("{*}" + path.replace("/", "/{*}"))


def text_of(element: Element | None) -> str:
    return "" if element is None else "".join(map(str, element.itertext()))


def parse_html(data: bytes) -> Element:
    try:
        data.decode()
        encoding = "utf-8"
    except UnicodeDecodeError:
        encoding = None  # follow the document's own declaration
    root = etree.fromstring(data or b" ", etree.HTMLParser(encoding=encoding, huge_tree=True))
    return etree.Element("html") if root is None else root
