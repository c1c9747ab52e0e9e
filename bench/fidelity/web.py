"""Facts from web pages and EPUB books."""

from __future__ import annotations

import re
from pathlib import Path

from lxml import etree

from .facts import Facts, is_external
from .package import Package, resolve
from .reader import Reader, Role
from .trees import Element, attr, child, name, parse_html, text_of

HTML_BLOCKS = set(
    "address article aside blockquote body br caption center dd details div dl dt fieldset figcaption"
    " figure footer form header hr legend main nav ol p pre section summary table tr ul".split()
)


class HtmlReader(Reader):
    """An EPUB chapter, and the base for web pages and rendered Markdown."""

    def role(self, element: Element) -> Role:
        tag = name(element)
        if tag in ("script", "style"):
            return Role.SKIP
        if tag == "math":
            return Role.EQUATION
        if self.is_optional(element):
            return Role.OPTIONAL
        if (
            re.search(r"\b(foot|end|rear)note\b", f"{attr(element, 'type')} {element.get('role')}")
            and tag != "a"
        ):
            return Role.FOOTNOTE
        if tag == "img":
            return Role.IMAGE if element.get("src") else Role.OPTIONAL
        if tag in ("td", "th"):
            return self.cell_role(element)
        if tag == "li":
            first = next((e for e in element.iterdescendants("*") if text_of(e).strip()), None)
            only_wraps = (
                first is not None and name(first) in ("ul", "ol") and not (element.text or "").strip()
            )
            return Role.BLOCK if only_wraps else Role.ITEM
        if tag == "a" and self.is_link(element):
            self.facts.link(attr(element, "href"))
        if re.fullmatch("h[1-6]", tag):
            return Role.HEADING
        return Role.BLOCK if tag in HTML_BLOCKS else Role.INLINE

    def is_link(self, anchor: Element) -> bool:
        return is_external(attr(anchor, "href")) and bool(text_of(anchor).strip())

    def is_optional(self, element: Element) -> bool:
        return (
            name(element)
            in ("head", "nav", "svg", "rt", "noscript", "template", "iframe", "object", "audio", "video")
            or element.get("hidden") is not None
            or element.get("aria-hidden") == "true"
            or bool(re.search(r"display:\s*none", element.get("style") or ""))
        )


class PageReader(HtmlReader):
    """A web page: a converter may keep or drop whatever surrounds the content."""

    def is_link(self, anchor: Element) -> bool:
        return not attr(anchor, "href").startswith("javascript:") and bool(text_of(anchor).strip())

    def is_optional(self, element: Element) -> bool:
        tag = name(element)
        return (
            super().is_optional(element)
            or tag in ("aside", "footer", "button", "select", "textarea", "label", "dialog")
            or (tag == "header" and next(element.iterancestors("main", "article"), None) is None)
            or element.get("role") in ("navigation", "banner", "contentinfo", "complementary", "search")
        )


def read_html(path: Path) -> Facts:
    facts, root = Facts(), parse_html(path.read_bytes())
    PageReader(facts).read(root)
    for meta in root.iter("meta"):
        facts.allow("meta " + " ".join(map(str, meta.values())))
    return facts


def read_epub(path: Path) -> Facts:
    facts, package = Facts(), Package(path)
    manifest = attr(child(package.xml("META-INF/container.xml"), "rootfiles/rootfile"), "full-path")
    book = package.xml(manifest)
    parts = {attr(item, "id"): resolve(manifest, attr(item, "href")) for item in book.iter("{*}item")}
    spine = {
        parts.get(attr(ref, "idref"), ""): attr(ref, "linear") != "no" for ref in book.iter("{*}itemref")
    }
    for part, linear in spine.items():
        try:
            chapter = package.xml(part)
        except etree.XMLSyntaxError:
            chapter = parse_html(package.parts[part])
        if linear:
            HtmlReader(facts).read(chapter)
        else:
            facts.allow_tree(chapter)
    facts.allow_tree(book)
    return facts
