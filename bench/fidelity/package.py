"""A zip of XML parts and their relationships."""

from __future__ import annotations

import posixpath
import re
import zipfile
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from .facts import Facts
from .trees import Element, attr


class Package:
    """A zip of XML parts."""

    def __init__(self, path: Path) -> None:
        with zipfile.ZipFile(path) as archive:
            media = re.compile(r"\.(png|jpe?g|gif|[ew]mf|tiff?|bin|mp[34]|[ot]tf)$", re.IGNORECASE)
            self.parts = {n: archive.read(n) for n in archive.namelist() if not media.search(n)}

    def xml(self, part: str) -> Element:
        """The parsed part, or an empty element when there is no such part."""
        if not self.parts.get(part):
            return etree.Element("missing")
        parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
        return etree.fromstring(self.parts[part], parser)

    def relationships(self, part: str) -> dict[str, tuple[str, str]]:
        """Relationship id -> (kind, part name or external address)."""
        folder, base = posixpath.split(part)
        found = {}
        for rel in self.xml(posixpath.join(folder, "_rels", base + ".rels")).iter("{*}Relationship"):
            target = attr(rel, "Target")
            if attr(rel, "TargetMode") != "External":
                target = resolve(part, target)
            found[attr(rel, "Id")] = (attr(rel, "Type").rpartition("/")[2], target)
        return found

    def related(self, part: str, kind: str) -> str:
        return next((t for k, t in self.relationships(part).values() if k == kind), "")

    def allow_parts(self, facts: Facts, pattern: str) -> None:
        for part in self.parts:
            if part.endswith(".xml") and re.search(pattern, part):
                facts.allow_tree(self.xml(part))


def resolve(part: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(target))).lstrip("/")


def relationship_id(element: Element) -> str:
    return next((str(v) for k, v in element.items() if str(k).endswith("relationships}id")), "")
