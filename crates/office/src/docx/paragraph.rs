//! Reads one paragraph: its properties, then whatever holds its runs.

use tp_package::{Element, Xml};
use tp_tree::{Block, Inline, Marks, NoteKind, Result, Text};

use super::properties::{Font, ParagraphProperties, RunProperties, is_on};
use super::reader::{Reader, Story, StoryKind, anchor_name, revision};
use super::styles::{Role, Style};
use crate::drawing::{alternative, equation};
use crate::headings::Type;
use crate::numbering::Numbered;

#[derive(Default)]
pub struct Paragraph {
    pub style: Style,
    pub direct: ParagraphProperties,
    pub role: Role,
    /// What its runs start from.
    pub look: RunProperties,
    pub is_in_cell: bool,
    /// Its end is deleted, or it is only the large first letter of the next one.
    joins_next: bool,
    has_hidden_end: bool,
    pub is_rule: bool,
    /// How many page breaks lie before its first word.
    pub page: u32,
    pub set: Type,
    /// Its text with all white space, for as long as it may turn out to be code.
    pub typed: Option<String>,
    /// In a table of contents: whether a tab came last, and what may be a page number after one.
    pub follows_tab: bool,
    pub page_number: Text,
    /// Displayed equations, and the lines of text before them.
    pub pieces: Vec<Block>,
    /// The text boxes and charts that are anchored in it.
    pub floats: Vec<Block>,
}

impl Reader<'_, '_> {
    pub fn paragraph(&mut self, xml: &mut Xml, element: Element, story: &mut Story) -> Result<()> {
        let mut paragraph = self.begin_paragraph(story);
        self.content(xml, element, &mut paragraph)?;
        self.end_paragraph(paragraph, story)
    }

    /// Some programs put an equation or a run where a paragraph belongs.
    pub fn stray_content(
        &mut self,
        xml: &mut Xml,
        element: Element,
        story: &mut Story,
    ) -> Result<()> {
        let mut paragraph = self.begin_paragraph(story);
        self.inline(xml, element, &mut paragraph)?;
        self.end_paragraph(paragraph, story)
    }

    fn begin_paragraph(&self, story: &Story) -> Paragraph {
        let mut paragraph = Paragraph {
            style: self.styles.normal,
            is_in_cell: story.kind == StoryKind::Cell,
            page: self.pages.breaks,
            typed: self.pen.line.is_blank().then(String::new),
            ..Paragraph::default()
        };
        paragraph.settle_look();
        paragraph
    }

    fn end_paragraph(&mut self, mut paragraph: Paragraph, story: &mut Story) -> Result<()> {
        self.end_field_codes();
        let is_blank = self.pen.line.is_blank();
        if paragraph.pieces.is_empty()
            && (paragraph.joins_next || is_blank && paragraph.has_hidden_end)
        {
            paragraph.floats.drain(..).for_each(|block| story.flow.attach(block));
            return Ok(());
        }
        let numbered = self.number(&paragraph)?;
        self.place_paragraph(paragraph, numbered, story);
        Ok(())
    }

    fn number(&mut self, paragraph: &Paragraph) -> Result<Option<Numbered>> {
        let Paragraph { direct, style, .. } = paragraph;
        let Some(list) = direct.list.or(style.paragraph.list).filter(|list| *list != 0) else {
            return Ok(None);
        };
        self.numbering.load(self.package, &self.styles)?;
        let tied = || self.numbering.level_of_style(list, style.index?);
        let level = direct.level.or_else(tied).or(style.paragraph.level);
        Ok(self.numbering.next(list, level.unwrap_or(0)))
    }

    pub fn content(
        &mut self,
        xml: &mut Xml,
        parent: Element,
        paragraph: &mut Paragraph,
    ) -> Result<()> {
        while let Some(child) = xml.child(parent)? {
            self.inline(xml, child, paragraph)?;
        }
        Ok(())
    }

    fn inline(&mut self, xml: &mut Xml, element: Element, paragraph: &mut Paragraph) -> Result<()> {
        match xml.name() {
            "r" => self.run(xml, element, paragraph)?,
            "pPr" => self.paragraph_properties(xml, element, paragraph)?,
            "hyperlink" => {
                let target = self.link_target(xml);
                let outer = std::mem::replace(&mut self.pen.link, target);
                self.follow_links();
                self.content(xml, element, paragraph)?;
                self.pen.link = outer;
                self.follow_links();
            }
            "fldSimple" => {
                self.begin_field(&xml.attr("instr").unwrap_or_default())?;
                self.begin_field_result(paragraph);
                self.content(xml, element, paragraph)?;
                self.end_field(paragraph);
            }
            "ins" | "moveTo" | "del" | "moveFrom" => {
                self.tracked(revision(xml), |this| this.content(xml, element, paragraph))?;
            }
            "bookmarkStart" => self.bookmark(xml),
            "oMath" => self.equation(xml, element, paragraph, false)?,
            "oMathPara" => {
                while let Some(inner) = xml.child_named(element, "oMath")? {
                    self.equation(xml, inner, paragraph, true)?;
                }
            }
            "AlternateContent" => {
                if let Some(branch) = alternative(xml, element)? {
                    self.content(xml, branch, paragraph)?;
                }
            }
            "p" => {
                self.pen.line.line_break();
                self.content(xml, element, paragraph)?;
            }
            "tbl" => {
                let mut story = Story::new(StoryKind::Aside);
                self.table(xml, element, &mut story)?;
                paragraph.pieces.append(&mut story.flow.finish());
            }
            "sdtPr" | "sdtEndPr" | "proofErr" | "bookmarkEnd" => {}
            // Content controls, smart tags and changes of direction only wrap runs.
            _ => self.content(xml, element, paragraph)?,
        }
        Ok(())
    }

    fn paragraph_properties(
        &mut self,
        xml: &mut Xml,
        element: Element,
        paragraph: &mut Paragraph,
    ) -> Result<()> {
        let mut is_end_hidden = None;
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "pStyle" => {
                    paragraph.style = self.styles.get(xml.raw_attr("val").unwrap_or_default())
                }
                "rPr" => {
                    while xml.child(child)?.is_some() {
                        match xml.name() {
                            "del" | "moveFrom" => paragraph.joins_next = !self.options.review,
                            "vanish" => is_end_hidden = Some(is_on(xml)),
                            _ => {}
                        }
                    }
                }
                "framePr" => {
                    paragraph.joins_next |=
                        matches!(xml.raw_attr("dropCap"), Some("drop" | "margin"));
                }
                "pBdr" if !paragraph.is_in_cell => {
                    // Three hyphens and Enter make a border with only a bottom.
                    let mut sides = 0;
                    while xml.child(child)?.is_some() {
                        if !matches!(xml.raw_attr("val"), Some("nil" | "none")) {
                            sides += 1;
                            paragraph.is_rule = sides == 1 && xml.name() == "bottom";
                        }
                    }
                }
                "sectPr" => self.margins.read_section(xml, child)?,
                _ => paragraph.direct.take(xml, child)?,
            }
        }
        paragraph.has_hidden_end =
            !self.options.hidden && is_end_hidden.or(paragraph.style.run.hidden) == Some(true);
        paragraph.settle_look();
        Ok(())
    }

    fn link_target(&mut self, xml: &Xml) -> Option<Text> {
        let address = xml.relationship_id().and_then(|id| self.relationships.get(id));
        let target =
            target(address.map(|found| found.target.as_str()), xml.attr("anchor").as_deref());
        self.has_cross_references |= target.as_ref().is_some_and(|target| target.starts_with('#'));
        target
    }

    fn equation(
        &mut self,
        xml: &mut Xml,
        element: Element,
        paragraph: &mut Paragraph,
        is_displayed: bool,
    ) -> Result<()> {
        if paragraph.look.hidden == Some(true) && !self.options.hidden {
            self.note(NoteKind::Hidden, "text");
            return Ok(());
        }
        let Some(latex) = equation(xml, element, self.receipt, &self.place)? else { return Ok(()) };
        let line = &mut self.pen.line;
        paragraph.typed = None;
        let needs_line =
            paragraph.is_in_cell || matches!(paragraph.role, Role::Heading(_) | Role::Title);
        if self.pen.revision != Marks::NONE {
            line.push(Inline::Math(latex), self.pen.revision);
        } else if is_displayed && !needs_line {
            paragraph.pieces.extend((!line.is_blank()).then(|| Block::Paragraph(line.finish())));
            paragraph.pieces.push(Block::Math(latex));
        } else {
            if is_displayed {
                line.line_break();
            }
            line.between(Inline::Math(latex));
        }
        Ok(())
    }
}

impl Paragraph {
    fn settle_look(&mut self) {
        self.role = match (self.style.role.unwrap_or_default(), self.direct.outline) {
            (Role::Body, Some(level @ 0..9)) => Role::Heading(level + 1),
            (role, _) => role,
        };
        self.look = self.style.run;
        // A heading is bold and a quote italic without any emphasis being meant.
        if self.role != Role::Body {
            self.look.marks = Marks::NONE;
        }
    }

    /// Whether `font` sets text apart from the paragraph's own as code.
    pub fn shows_as_code(&self, font: Font) -> bool {
        font == Font::Code || font == Font::Monospace && self.look.font != Some(Font::Monospace)
    }
}

/// Where a link leads that has an address, a bookmark or both.
pub fn target(address: Option<&str>, bookmark: Option<&str>) -> Option<Text> {
    let address = address.unwrap_or_default().trim();
    let bookmark = bookmark.or(address.strip_prefix('#')).filter(|name| !name.is_empty());
    match bookmark {
        Some(name) if address.is_empty() || address.starts_with('#') => {
            Some(Text::from("#") + &anchor_name(name))
        }
        Some(name) => Some(Text::from(address) + "#" + name),
        None => (!address.is_empty()).then(|| address.into()),
    }
}
