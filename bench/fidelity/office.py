"""Facts from Word and PowerPoint files."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from .facts import Facts, is_external
from .package import Package, relationship_id
from .reader import Reader, Role
from .trees import Element, attr, child, name, text_of


class OfficeReader(Reader):
    """What WordprocessingML and PresentationML have in common."""

    def __init__(self, facts: Facts, package: Package, part: str) -> None:
        super().__init__(facts)
        self.targets = {key: target for key, (_, target) in package.relationships(part).items()}

    def characters(self, element: Element, text: str | None) -> str:
        return (text or "") if name(element) == "t" else ""

    def role(self, element: Element) -> Role:
        match name(element):
            case "Fallback":  # repeats the Choice before it
                return Role.SKIP
            case "oMath":
                return Role.EQUATION if text_of(element).strip() else Role.SKIP
            case "tc":
                return Role.OPTIONAL if is_merged_away(element) else self.cell_role(element)
            case "br" | "tab" | "cr" | "ptab" | "noBreakHyphen":
                return Role.BLOCK
            case "docPr" | "cNvPr":
                self.facts.allow(attr(element, "name"))
            case "hyperlink" | "hlinkClick":
                target = self.targets.get(relationship_id(element), "")
                run = element if name(element) == "hyperlink" else next(element.iterancestors("{*}r"), None)
                if is_external(target) and text_of(run).strip():
                    self.facts.link(target)
        return Role.INLINE


def is_merged_away(cell: Element) -> bool:
    """Whether the cell continues a vertical merge, which hides its own content."""
    merge = child(cell, "tcPr/vMerge")
    return cell.get("vMerge") in ("1", "true") or (merge is not None and attr(merge, "val") != "restart")


class DocxReader(OfficeReader):
    def __init__(self, facts: Facts, package: Package, part: str) -> None:
        super().__init__(facts, package, part)
        main = package.related("", "officeDocument")
        styles = package.xml(package.related(main, "styles"))
        numbering = package.xml(package.related(main, "numbering"))
        self.styles = {attr(s, "styleId"): s for s in styles.iter("{*}style")}
        abstract = {attr(a, "abstractNumId"): a for a in numbering.iter("{*}abstractNum")}
        self.lists = {
            attr(n, "numId"): abstract.get(attr(child(n, "abstractNumId"), "val"))
            for n in numbering.iter("{*}num")
        }
        self.referenced: set[tuple[str, str]] = set()
        self.fields: list[str | None] = []  # open fields: the code so far, None in the result

    def characters(self, element: Element, text: str | None) -> str:
        in_code = any(code is not None for code in self.fields)
        return "" if in_code else super().characters(element, text)

    def role(self, element: Element) -> Role:
        match tag := name(element):
            case "del" | "moveFrom" | "pPr" | "rPr":
                return Role.SKIP
            case "tr" if child(element, "trPr/del") is not None:
                return Role.SKIP
            case "r" if (vanish := child(element, "rPr/vanish")) is not None:
                self.follow_fields(element.iter("{*}fldChar") if hidden(vanish) else [])
                return Role.OPTIONAL if hidden(vanish) else Role.INLINE
            case "object" | "rt":
                return Role.OPTIONAL
            case "p":
                return self.paragraph_role(element)
            case "txbxContent":
                return Role.FLOAT
            case "footnote" | "endnote":
                return Role.FOOTNOTE
            case "blip" | "imagedata":
                return Role.IMAGE if attr(element, "embed") or attr(element, "id") else Role.SKIP
            case "footnoteReference" | "endnoteReference":
                self.referenced.add((tag.removesuffix("Reference"), attr(element, "id")))
            case "fldChar" | "instrText":
                self.follow_fields([element])
            case "fldSimple":
                self.field_link(attr(element, "instr"))
        return super().role(element)

    def follow_fields(self, marks: Iterable[Element]) -> None:
        for mark in marks:
            kind = attr(mark, "fldCharType")
            if kind == "begin":
                self.fields.append("")
            elif self.fields and kind == "end":
                self.fields.pop()
            elif self.fields and (code := self.fields[-1]) is not None:
                self.fields[-1] = None if kind == "separate" else code + text_of(mark)
                if kind == "separate":
                    self.field_link(code)

    def field_link(self, code: str) -> None:
        if (found := re.match(r'\s*HYPERLINK\s+"([^"]+)"', code)) and is_external(found[1]):
            self.facts.link(found[1])

    def paragraph_role(self, paragraph: Element) -> Role:
        chain = [paragraph]
        style = self.styles.get(attr(child(paragraph, "pPr/pStyle"), "val"))
        while style is not None and style not in chain:
            chain.append(style)
            style = self.styles.get(attr(child(style, "basedOn"), "val"))

        def inherited(path: str) -> str:
            return next(filter(None, (attr(child(link, path), "val") for link in chain)), "")

        if re.fullmatch(r"toc (\d|heading)", inherited("name").lower()):
            self.follow_fields(paragraph.iter("{*}fldChar"))
            return Role.OPTIONAL
        outline = inherited("pPr/outlineLvl")
        if re.fullmatch(r"heading \d", inherited("name").lower()) or outline not in ("", "9"):
            return Role.HEADING
        definition = self.lists.get(inherited("pPr/numPr/numId"))
        depth = inherited("pPr/numPr/ilvl") or "0"
        for level in [] if definition is None else definition.iter("{*}lvl"):
            if attr(level, "ilvl") == depth and attr(child(level, "numFmt"), "val") != "none":
                return Role.ITEM
        return Role.BLOCK


def hidden(toggle: Element) -> bool:
    return attr(toggle, "val") not in ("0", "false", "off")


def read_docx(path: Path) -> Facts:
    facts, package = Facts(), Package(path)
    main = package.related("", "officeDocument")
    body = DocxReader(facts, package, main)
    body.read(package.xml(main))
    for kind in ("footnote", "endnote"):
        part = package.related(main, kind + "s")
        reader = DocxReader(facts, package, part)
        for note in package.xml(part).iter("{*}" + kind):
            if (kind, attr(note, "id")) in body.referenced:
                reader.read(note)
    package.allow_parts(facts, r"header|footer|comments|charts/|diagrams/|docProps/core")
    return facts


class SlideReader(OfficeReader):
    def __init__(self, facts: Facts, package: Package, part: str) -> None:
        super().__init__(facts, package, part)
        layout = package.related(part, "slideLayout")
        self.layout = package.xml(layout)
        self.master = package.xml(package.related(layout, "slideMaster") if layout else "")

    def role(self, element: Element) -> Role:
        match name(element):
            case "sp":
                kind = attr(placeholder(element), "type")
                if (
                    kind in ("dt", "ftr", "hdr", "sldNum")
                    or attr(child(element, "nvSpPr/cNvPr"), "hidden") == "1"
                ):
                    return Role.OPTIONAL
                return Role.HEADING if kind in ("title", "ctrTitle") else Role.BLOCK
            case "pic":
                return Role.IMAGE
            case "oleObj":
                return Role.OPTIONAL
            case "p":
                return Role.ITEM if self.has_bullet(element) else Role.BLOCK
        return super().role(element)

    def has_bullet(self, paragraph: Element) -> bool:
        """Follow the paragraph, its shape, the layout and the master to the first answer."""
        own = child(paragraph, "pPr")
        level = f"lvl{int(attr(own, 'lvl') or 0) + 1}pPr"
        shape = next(paragraph.iterancestors("{*}sp"), None)
        chain = [own, child(shape, f"txBody/lstStyle/{level}")]
        if (slot := placeholder(shape)) is not None:
            if attr(slot, "type") in ("title", "ctrTitle"):
                return False
            for parent, key, value in (
                (self.layout, "idx", attr(slot, "idx")),
                (self.master, "type", "body"),
            ):
                shapes = (s for s in parent.iter("{*}sp") if value and attr(placeholder(s), key) == value)
                chain.append(child(next(shapes, None), f"txBody/lstStyle/{level}"))
            chain.append(child(self.master, f"txStyles/bodyStyle/{level}"))
        settings = (name(s) for properties in chain if properties is not None for s in properties)
        answers = (s for s in settings if s in ("buNone", "buChar", "buAutoNum", "buBlip"))
        return next(answers, "buNone") != "buNone"


def placeholder(shape: Element | None) -> Element | None:
    return child(shape, "nvSpPr/nvPr/ph")


def read_pptx(path: Path) -> Facts:
    facts, package = Facts(), Package(path)
    main = package.related("", "officeDocument")
    relationships = package.relationships(main)
    for entry in package.xml(main).iterfind("{*}sldIdLst/{*}sldId"):
        part = relationships[relationship_id(entry)][1]
        slide, notes = package.xml(part), package.xml(package.related(part, "notesSlide"))
        if slide.get("show") in ("0", "false"):
            facts.allow_tree(slide)
            facts.allow_tree(notes)
            continue
        SlideReader(facts, package, part).read(slide)
        spoken = Facts()  # speaker notes count for their words only
        SlideReader(spoken, package, "").read(notes)
        facts.words.update(spoken.words)
        facts.optional.update(spoken.optional)
    package.allow_parts(facts, r"[cC]omment|charts/|diagrams/|docProps/core")
    return facts
