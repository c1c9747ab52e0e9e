"""Facts from OpenDocument text."""

from __future__ import annotations

from pathlib import Path

from .facts import Facts, is_external
from .package import Package, resolve
from .reader import Reader, Role
from .trees import Element, attr, child, name, text_of


class OdtReader(Reader):
    def __init__(self, facts: Facts, package: Package) -> None:
        super().__init__(facts)
        self.package = package

    def role(self, element: Element) -> Role:
        match tag := name(element):
            case "tracked-changes" | "binary-data" | "script":
                return Role.SKIP
            case "annotation" | "note-citation" | "desc" | "forms" | "ruby-text" | "number":
                return Role.OPTIONAL
            case "table-of-content":
                return Role.OPTIONAL
            case "title" if "svg" in str(element.tag):
                return Role.OPTIONAL
            case "section" if attr(element, "display") == "none":
                return Role.OPTIONAL
            case "h":
                return Role.HEADING
            case "list-item":
                return Role.ITEM if len(element) and name(element[0]) == "p" else Role.BLOCK
            case "table-cell":
                return self.cell_role(element)
            case "note-body":
                return Role.FOOTNOTE
            case "frame":
                return self.frame_role(element)
            case "custom-shape":
                return Role.FLOAT
            case "p" | "s" | "tab" | "line-break":
                return Role.BLOCK
            case "a" if is_external(attr(element, "href")) and text_of(element).strip():
                self.facts.link(attr(element, "href"))
        return Role.SKIP if tag.endswith("-source") else Role.INLINE  # an index's template

    def frame_role(self, frame: Element) -> Role:
        self.facts.allow(attr(frame, "name"))
        if (embedded := child(frame, "object")) is not None:
            root = self.package.xml(resolve("", attr(embedded, "href") + "/content.xml"))
            return (
                Role.EQUATION
                if name(root) == "math" or child(embedded, "math") is not None
                else Role.OPTIONAL
            )
        if child(frame, "object-ole") is not None:
            return Role.OPTIONAL
        return Role.FLOAT if child(frame, "image") is None else Role.IMAGE


def read_odt(path: Path) -> Facts:
    facts, package = Facts(), Package(path)
    for body in package.xml("content.xml").iterfind("{*}body"):
        OdtReader(facts, package).read(body)
    package.allow_parts(facts, r"^(styles|meta)\.xml|/content\.xml")
    return facts
