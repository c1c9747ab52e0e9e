//! Reads a run of blocks, and decides what each paragraph is.

use tp_package::{Element, Xml};
use tp_tree::{Align, Block, Inline, Mark, Result, Text, plain_text};

use super::inlines::Paragraph;
use super::styles::{Role, Style};
use super::{Context, Reader, is_shape};
use crate::flow::{Container, Flow, Marker, Position};
use crate::headings::Headings;
use crate::line::{join_lines, prefix, unwrap_mark};

/// In CSS pixels. A paragraph set in this far on both sides is a quotation.
const QUOTE_INDENT: f32 = 24.0;

/// The blocks read so far.
#[derive(Default)]
pub struct Body {
    pub flow: Flow,
    /// Of the last paragraph.
    pub align: Align,
    pub headings: Headings,
    follows_code: bool,
}

/// Levels stand in for indents, since the lists say themselves how they nest.
fn position(level: u8) -> Position {
    Position { list: 0, level, indent: (i32::from(level) + 1) * 720 }
}

impl Reader<'_> {
    /// The blocks in a cell, a note or a shape.
    pub fn blocks(&mut self, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
        let mut body = Body::default();
        self.read_blocks(xml, element, Context::default(), &mut body)?;
        Ok(body.flow.finish())
    }

    pub fn read_blocks(
        &mut self,
        xml: &mut Xml,
        parent: Element,
        mut context: Context,
        body: &mut Body,
    ) -> Result<()> {
        while let Some(element) = xml.child(parent)? {
            let is_paragraph = matches!(xml.name(), "p" | "h");
            self.read_block(xml, element, context, body)?;
            if let Some(item) = &mut context.item {
                item.is_marked &= !is_paragraph;
            }
        }
        Ok(())
    }

    pub fn read_block(
        &mut self,
        xml: &mut Xml,
        element: Element,
        context: Context,
        body: &mut Body,
    ) -> Result<()> {
        match xml.name() {
            "p" | "h" => self.read_paragraph(xml, element, context, body)?,
            "list" => self.read_list(xml, element, context, body)?,
            "numbered-paragraph" => self.read_numbered_paragraph(xml, element, context, body)?,
            "table" => {
                let style = self.styles.table(xml);
                if context.is_body_text {
                    if style.begins_page == Some(true) {
                        self.pages.begin();
                    }
                    body.add_boundary(self.pages.boundary(self.pages.current()), context);
                }
                body.add_all(self.read_table(xml, element)?, context);
                if context.is_body_text {
                    self.pages.end_block(style);
                }
            }
            "soft-page-break" => self.pages.turn(),
            "section" => {
                let is_hidden = xml.raw_attr("display") == Some("none")
                    || xml.bool_attr("is-hidden") == Some(true);
                if self.admits(is_hidden, "sections") {
                    self.read_blocks(xml, element, context, body)?;
                }
            }
            "table-of-content" | "illustration-index" | "table-index" | "object-index"
            | "user-index" | "alphabetical-index" | "bibliography" | "index-body"
            | "index-title" => self.read_blocks(xml, element, context, body)?,
            "tracked-changes" => self.read_changes(xml, element)?,
            "change-start" | "change-end" => self.changes.mark(xml),
            "change" => body.add_all(self.changes.take_deleted(xml), context),
            name if is_shape(name) => body.add_all(self.shape(xml, element)?, context),
            _ => {}
        }
        Ok(())
    }

    fn read_paragraph(
        &mut self,
        xml: &mut Xml,
        element: Element,
        context: Context,
        body: &mut Body,
    ) -> Result<()> {
        let mut style = self.styles.paragraph(xml);
        let is_heading = xml.name() == "h";
        let mut marker = None;
        if is_heading {
            let level = xml.parse_attr("outline-level").unwrap_or(match style.role {
                Some(Role::Heading(level)) => level,
                _ => 1,
            });
            style.role = Some(Role::Heading(level));
            if context.item.is_none() {
                marker = self.count_heading(xml, level, style);
            }
        }
        if let Some(item) = context.item.filter(|item| item.is_marked) {
            marker = self.count_item(item, style);
        }
        let is_code = marker.is_none()
            && match style.role {
                None => context.is_body_text && style.is_monospaced == Some(true),
                role => role == Some(Role::Code),
            };
        if context.is_body_text && style.begins_page == Some(true) {
            self.pages.begin();
        }
        let paragraph = self.read_inlines(xml, element, style, is_code)?;
        if context.is_body_text {
            if matches!(style.role, Some(Role::Heading(_))) && !paragraph.is_blank {
                self.place = format!("under “{:.60}”", plain_text(&paragraph.inlines));
            }
            if !(paragraph.is_blank || is_code && body.follows_code) {
                let boundary = self.pages.boundary(paragraph.page);
                body.add_boundary(boundary, context);
            }
            self.pages.end_block(style);
        }
        body.align = style.align.unwrap_or_default();
        body.add(paragraph, style, marker, context);
        Ok(())
    }
}

impl Body {
    fn add_all(&mut self, blocks: Vec<Block>, context: Context) {
        for block in blocks {
            self.follows_code = false;
            self.line_up(context);
            self.flow.attach(block);
        }
    }

    fn add_boundary(&mut self, boundary: Option<Block>, context: Context) {
        match boundary {
            Some(boundary) if context.item.is_some() => self.flow.attach(boundary),
            Some(boundary) => drop(self.flow.push(boundary)),
            None => {}
        }
    }

    /// Ends the lists that `context` is not in.
    fn line_up(&mut self, context: Context) {
        self.flow.align(context.item.map_or(0, |item| position(item.depth).indent));
    }

    fn add(
        &mut self,
        paragraph: Paragraph,
        style: Style,
        marker: Option<(Marker, Text)>,
        context: Context,
    ) {
        let Paragraph { mut inlines, floats, is_blank, is_code, set, .. } = paragraph;
        self.headings.count(set);
        let follows_code = std::mem::replace(&mut self.follows_code, is_code);
        match (style.role, marker, context.item) {
            _ if is_code => {
                self.line_up(context);
                self.flow.code("", &code_lines(&inlines), follows_code);
            }
            (Some(Role::Rule), ..) if is_blank => self.add_all(vec![Block::Rule], context),
            // Its anchors stay, for links may lead there.
            _ if is_blank && inlines.is_empty() => {}
            _ if is_blank => self.flow.attach(Block::Paragraph(inlines)),
            (Some(Role::Heading(level)), marker, _) => {
                self.headings.are_styled = true;
                self.flow.push(heading(level, inlines, marker.map(|(_, label)| label)));
            }
            (_, Some((marker, _)), Some(item)) => {
                self.flow.item(position(item.depth), marker, block(inlines))
            }
            (Some(Role::Contents(level)), ..) => {
                self.flow.item(position(level), Marker::Bullet, Block::Paragraph(inlines))
            }
            (role, ..) => {
                self.line_up(context);
                let is_top = context.is_body_text && context.item.is_none();
                let margins = [style.left_margin, style.right_margin];
                let is_inset = is_top && margins.iter().all(|margin| *margin >= Some(QUOTE_INDENT));
                match role {
                    Some(Role::Term) => self.flow.term(inlines),
                    Some(Role::Definition) => self.flow.definition(block(inlines)),
                    Some(Role::Quote) => self.flow.inside(Container::Quote).attach(block(inlines)),
                    None if is_inset => self.flow.inside(Container::Quote).attach(block(inlines)),
                    None if is_top && !matches!(inlines[..], [Inline::Math(_)]) => {
                        let index = self.flow.push(Block::Paragraph(inlines));
                        self.headings.consider(index, set);
                    }
                    // A caption shares its paragraph with its picture.
                    Some(Role::Caption) if matches!(inlines[..], [Inline::Image(_), _, ..]) => {
                        self.flow.attach(Block::Paragraph(vec![inlines.remove(0)]));
                        self.flow.attach(Block::Paragraph(inlines));
                    }
                    _ => self.flow.attach(block(inlines)),
                }
            }
        }
        self.add_all(floats, context);
    }
}

fn block(mut inlines: Vec<Inline>) -> Block {
    match inlines.as_mut_slice() {
        [Inline::Math(latex)] => Block::Math(std::mem::take(latex)),
        _ => Block::Paragraph(inlines),
    }
}

fn heading(level: u8, mut content: Vec<Inline>, label: Option<Text>) -> Block {
    unwrap_mark(&mut content, Mark::Strong);
    // A link to a heading names it by its words.
    content.push(Inline::Anchor(super::inlines::outline_anchor(&plain_text(&content))));
    join_lines(&mut content);
    prefix(&mut content, label.filter(|label| !label.is_empty()));
    Block::Heading { level: level.clamp(1, 6), content }
}

fn code_lines(inlines: &[Inline]) -> String {
    let lines = inlines.split(|inline| *inline == Inline::LineBreak);
    lines.map(plain_text).collect::<Vec<_>>().join("\n")
}
