"""Facts from a converter's Markdown, as GitHub would render it."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from .facts import EMAIL, URL, Facts
from .reader import Role
from .trees import Element, parse_html
from .web import HtmlReader


class Markdown(MarkdownIt):
    """GitHub's dialect with footnotes and math, accepting any link target."""

    def __init__(self) -> None:
        super().__init__("commonmark", {"maxNesting": 100})
        self.enable(["table", "strikethrough"])
        self.use(footnote_plugin, inline=False, move_to_end=False)
        self.use(
            dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
        )

    def validateLink(self, url: str) -> bool:
        return True

    def to_html(self, text: str) -> str:
        tokens = self.parse(text)
        for token in tokens:
            if token.type in ("heading_open", "list_item_open"):
                token.attrSet("data-markdown", "")
            elif token.type == "footnote_reference_open":
                token.tag, token.attrs = "div", {"role": "doc-footnote"}
            elif token.type == "footnote_reference_close":
                token.tag = "div"
            if token.children:
                token.children = [t for t in token.children if t.type != "footnote_ref"]
        return str(self.renderer.render(tokens, self.options, {}))


class OutputReader(HtmlReader):
    """Markdown as a reader would see it once rendered."""

    structure_in_tables = True

    def role(self, element: Element) -> Role:
        if re.fullmatch("math (inline|block)|language-math", element.get("class") or ""):
            return Role.EQUATION
        role = super().role(element)
        if role in (Role.HEADING, Role.ITEM) and element.get("data-markdown") is None:
            return Role.BLOCK
        return role

    def characters(self, element: Element, text: str | None) -> str:
        for address in URL.findall(text or ""):  # GitHub links bare addresses
            self.facts.link(address)
        for address in EMAIL.findall(text or ""):
            self.facts.link(f"mailto:{address}")
        return text or ""

    def cell_role(self, cell: Element) -> Role:
        return Role.CELL

    def is_link(self, anchor: Element) -> bool:
        return True

    def is_optional(self, element: Element) -> bool:
        return False


def read_markdown(text: str) -> Facts:
    facts = Facts()
    front_matter = re.match(r"---\n(?=[\w-]+:)(?:.+\n)*?(?:---)?\n", text)  # to its rule or a blank line
    rendered = Markdown().to_html(text[front_matter.end() :] if front_matter else text)
    rendered = re.sub(r"</?(body|html)\b[^>]*>", "", rendered)
    OutputReader(facts).read(parse_html(f"<body>{rendered}".encode(errors="replace")))
    return facts
