//! Reads what stands inside a paragraph.

use percent_encoding::percent_decode_str;
use tp_package::{Element, Node, Xml};
use tp_tree::{Block, Inline, Mark, Marks, NoteKind, Result, Text};

use super::annotations::Change;
use super::styles::{Role, Style};
use super::{Reader, is_shape};
use crate::headings::Type;
use crate::line::Line;
use crate::sheet::Budget;
use crate::symbols::SymbolFont;

/// The most spaces that one `text:s` stands for in code.
const MAX_SPACES: usize = 200;
/// Of type, in half points.
const USUAL_SIZE: u8 = 24;

#[derive(Default)]
pub struct Paragraph {
    pub inlines: Vec<Inline>,
    /// The text boxes and charts that are anchored in it.
    pub floats: Vec<Block>,
    pub is_blank: bool,
    pub is_code: bool,
    pub set: Type,
    /// The page on which it begins.
    pub page: u32,
}

/// A paragraph while it is read.
struct Open {
    line: Line,
    floats: Vec<Block>,
    link: Option<Text>,
    follows_tab: bool,
    /// It holds more than a block of code can.
    is_rich: bool,
    is_contents_entry: bool,
    set: Type,
    page: u32,
}

impl Reader<'_> {
    pub(super) fn read_inlines(
        &mut self,
        xml: &mut Xml,
        element: Element,
        mut style: Style,
        is_code: bool,
    ) -> Result<Paragraph> {
        let mut open = Open {
            line: self.spare_lines.pop().unwrap_or_default(),
            floats: Vec::new(),
            link: None,
            follows_tab: false,
            is_rich: false,
            is_contents_entry: matches!(style.role, Some(Role::Contents(_))),
            set: Type::default(),
            page: self.pages.current(),
        };
        open.line.verbatim = is_code;
        // Only a change of font within a paragraph marks code.
        style.is_monospaced = None;
        self.read_span(xml, element, style, &mut open)?;
        let (is_blank, inlines) = (open.line.is_blank(), open.line.finish());
        self.spare_lines.push(open.line);
        let Open { floats, is_rich, set, page, .. } = open;
        Ok(Paragraph { inlines, floats, is_blank, is_code: is_code && !is_rich, set, page })
    }

    fn read_span(
        &mut self,
        xml: &mut Xml,
        parent: Element,
        style: Style,
        open: &mut Open,
    ) -> Result<()> {
        while let Some(node) = xml.node(parent)? {
            let Node::Element(element) = node else {
                let text = xml.characters();
                // In code, a line end between tags only lays the XML out.
                if !(open.line.verbatim && text.starts_with('\n') && text.trim_ascii().is_empty()) {
                    self.add_text(&text, style, open);
                }
                continue;
            };
            match xml.name() {
                "span" => self.read_span(xml, element, self.styles.span(xml).over(style), open)?,
                "s" | "tab" if !open.line.verbatim => {
                    self.add_text(" ", style, open);
                    open.follows_tab = xml.name() == "tab";
                }
                "s" => {
                    let count = xml.parse_attr("c").unwrap_or(1).min(MAX_SPACES);
                    self.add_text(&" ".repeat(count), style, open);
                }
                "tab" => self.add_text("\t", style, open),
                "line-break" => {
                    if self.marks(style).is_some() {
                        open.line.line_break();
                    }
                }
                "soft-page-break" => {
                    self.pages.turn();
                    if open.line.is_blank() {
                        open.page = self.pages.current();
                    }
                }
                "bookmark" | "bookmark-start" | "reference-mark" | "reference-mark-start" => {
                    open.line.anchor(&xml.attr("name").unwrap_or_default())
                }
                "sequence" => {
                    xml.attr("ref-name").inspect(|name| open.line.anchor(name));
                    self.read_span(xml, element, style, open)?;
                }
                "bookmark-ref" | "reference-ref" | "sequence-ref" => {
                    let target = xml.attr("ref-name").map(|name| Text::from("#") + &name);
                    self.read_link(xml, element, target, style, open)?;
                }
                "a" => {
                    let target = xml.attr("href").and_then(|href| link_target(&href));
                    open.is_rich |= target.as_ref().is_some_and(|target| !target.starts_with('#'));
                    self.read_link(xml, element, target, style, open)?;
                }
                "ruby-text" => {
                    let reading = format!("({})", xml.text(element)?.trim());
                    self.add_text(&reading, style, open);
                }
                "hidden-text" => {
                    if self.admits(xml.bool_attr("is-hidden") == Some(true), "text") {
                        self.read_span(xml, element, style, open)?;
                    }
                }
                "hidden-paragraph" if xml.bool_attr("is-hidden") == Some(true) => {
                    if !self.admits(true, "text") {
                        open.line.finish();
                        xml.skip(parent)?;
                    }
                }
                "change-start" | "change-end" => self.changes.mark(xml),
                "change" => {
                    let deleted = self.changes.take_deleted(xml);
                    self.add_blocks(deleted, true, Marks::NONE, open);
                }
                "annotation" => {
                    if self.marks(style).is_some() && self.admits_comment() {
                        let body = self.annotation(xml, element)?;
                        self.add_note(body, open);
                    }
                }
                "number" | "script" | "event-listeners" | "bookmark-end" => {}
                name if name == "note" || is_shape(name) => {
                    self.read_inset(xml, element, style, open)?
                }
                _ => self.read_span(xml, element, style, open)?,
            }
        }
        Ok(())
    }

    /// A footnote or a shape.
    fn read_inset(
        &mut self,
        xml: &mut Xml,
        element: Element,
        style: Style,
        open: &mut Open,
    ) -> Result<()> {
        let Some(marks) = self.marks(style) else {
            self.admits(style.is_hidden == Some(true), "text");
            return Ok(());
        };
        if xml.name() != "note" {
            let blocks = self.shape(xml, element)?;
            self.add_blocks(blocks, false, marks, open);
        } else if let Some(body) = xml.child_named(element, "note-body")? {
            let body = self.blocks(xml, body)?;
            self.add_note(body, open);
        }
        Ok(())
    }

    fn read_link(
        &mut self,
        xml: &mut Xml,
        element: Element,
        target: Option<Text>,
        style: Style,
        open: &mut Open,
    ) -> Result<()> {
        if open.link.is_some() {
            return self.read_span(xml, element, style, open);
        }
        self.weight += Budget::RICH_CELL_BYTES + target.as_ref().map_or(0, Text::len);
        open.line.link_to(target.as_ref());
        open.link = target;
        self.read_span(xml, element, style, open)?;
        open.link = None;
        open.line.link_to(None);
        Ok(())
    }

    /// `None` where the text is not to be shown.
    #[inline]
    fn marks(&self, style: Style) -> Option<Marks> {
        match self.changes.open {
            _ if style.is_hidden == Some(true) && !self.options.hidden => None,
            Some(Change::Deletion) => self.options.review.then(|| style.marks.with(Mark::Strike)),
            Some(Change::Insertion) if self.options.review => {
                Some(style.marks.with(Mark::Inserted))
            }
            _ => Some(style.marks),
        }
    }

    fn add_text(&mut self, text: &str, style: Style, open: &mut Open) {
        let is_page_number = open.is_contents_entry
            && open.follows_tab
            && !open.line.is_blank()
            && text.bytes().all(|byte| byte.is_ascii_digit());
        if is_page_number {
            return;
        }
        let Some(marks) = self.marks(style) else {
            self.admits(style.is_hidden == Some(true) && !text.trim().is_empty(), "text");
            return;
        };
        self.weight += text.len() + size_of::<Inline>();
        open.follows_tab = false;
        if text != " " {
            open.set.size = open.set.size.min(style.size.unwrap_or(USUAL_SIZE));
            open.set.is_bold &= marks.has(Mark::Strong);
            open.set.length += text.len();
        }
        // A block of code cannot show a change.
        open.is_rich |= self.options.review && self.changes.open.is_some();
        if let Some(Some(font)) = style.symbols {
            let mut unknown = 0;
            open.line.text(&font.translate_all(text, &mut unknown), marks);
            self.receipt.count(NoteKind::Approximated, SymbolFont::UNKNOWN, &self.place, unknown);
        } else if style.is_monospaced == Some(true) && !open.line.verbatim {
            open.line.code(text, marks);
        } else {
            open.line.text(text, marks);
        }
    }

    fn add_note(&mut self, body: Vec<Block>, open: &mut Open) {
        open.line.link_to(None);
        open.line.between(Inline::FootnoteRef(self.footnotes.len()));
        open.line.link_to(open.link.as_ref());
        open.is_rich = true;
        self.footnotes.push(body);
    }

    /// A lone picture or equation stays in the line, and so does any paragraph where `joins` is set.
    fn add_blocks(&mut self, blocks: Vec<Block>, joins: bool, marks: Marks, open: &mut Open) {
        let is_alone = blocks.len() == 1;
        for (number, block) in blocks.into_iter().enumerate() {
            let inlines = match block {
                Block::Math(latex) if is_alone => vec![Inline::Math(latex)],
                Block::Paragraph(inlines) | Block::Heading { content: inlines, .. } if joins => {
                    inlines
                }
                Block::Paragraph(inlines) if is_alone && is_picture(&inlines) => inlines,
                other => {
                    open.floats.push(other);
                    continue;
                }
            };
            if number > 0 {
                open.line.text(" ", Marks::NONE);
            }
            let changes = Marks::NONE.with(Mark::Inserted).with(Mark::Strike);
            inlines
                .into_iter()
                .for_each(|inline| open.line.push(inline, marks.intersection(changes)));
            open.is_rich = true;
        }
    }
}

fn is_picture(inlines: &[Inline]) -> bool {
    match inlines {
        [Inline::Link(link)] => is_picture(&link.content),
        other => matches!(other, [Inline::Image(_)]),
    }
}

/// Links give a heading's number before its words.
pub fn outline_anchor(heading: &str) -> Text {
    Text::from(heading.trim_start_matches(|sign: char| sign.is_ascii_digit() || sign == '.').trim())
        + "|outline"
}

pub fn link_target(href: &str) -> Option<Text> {
    let Some(name) = href.strip_prefix('#') else {
        // The first step up only leaves the package.
        return Some(Text::from(href.strip_prefix("../").unwrap_or(href)))
            .filter(|href| !href.is_empty());
    };
    let name = percent_decode_str(name).decode_utf8_lossy();
    match name.rsplit_once('|') {
        Some((heading, "outline")) => Some(Text::from("#") + &outline_anchor(heading)),
        None if !name.is_empty() => Some(Text::from("#") + &name),
        _ => None,
    }
}
