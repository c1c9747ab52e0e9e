//! The state of one reading, and the walk over what may hold paragraphs.

use std::fmt;

use tp_package::{Element, Package, Relationships, Xml};
use tp_tree::{Align, Block, Mark, Marks, Meta, NoteKind, ReadOptions, Receipt, Result, Text};

use super::ReadOther;
use super::fields::Field;
use super::margins::Margins;
use super::notes::Notes;
use super::numbering::Numbering;
use super::pages::Pages;
use super::styles::Styles;
use crate::drawing::alternative;
use crate::flow::Flow;
use crate::headings::Headings;
use crate::line::Line;
use crate::pictures::Pictures;

pub struct Reader<'a, 'p> {
    pub package: &'a Package<'p>,
    pub options: ReadOptions,
    pub receipt: &'a mut Receipt,
    /// `None` inside a file that is itself merged in.
    pub read_other: Option<ReadOther>,
    /// Of the part being read.
    pub relationships: Relationships,
    pub meta: Meta,
    pub styles: Styles,
    pub numbering: Numbering,
    pub pictures: Pictures,
    pub notes: Notes,
    pub margins: Margins,
    pub pages: Pages,
    pub headings: Headings,
    pub place: Place,
    pub pen: Pen,
    /// How many tables and text boxes are open.
    pub depth: usize,
    /// Whole passages are in a typewriter font, so that font does not mean code.
    pub is_typewritten: bool,
    pub has_nested_stories: bool,
    pub has_cross_references: bool,
}

/// What lasts from one paragraph to the next. A text box has its own.
#[derive(Default)]
pub struct Pen {
    pub line: Line,
    pub fields: Vec<Field>,
    /// Where the open `hyperlink` element leads.
    pub link: Option<Text>,
    /// The marks of the open tracked changes.
    pub revision: Marks,
}

/// A sequence of paragraphs and tables, as Word calls it.
pub struct Story {
    pub kind: StoryKind,
    pub flow: Flow,
    /// Of the first paragraph that shows anything.
    pub align: Option<Align>,
    /// How many empty paragraphs came last.
    pub blank_lines: usize,
    /// Inside the control in which our writer repeats the title, author and date.
    pub is_front_matter: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StoryKind {
    Body,
    Cell,
    /// A text box, note, header or footer.
    Aside,
}

impl Story {
    pub fn new(kind: StoryKind) -> Self {
        Self { kind, flow: Flow::default(), align: None, blank_lines: 0, is_front_matter: false }
    }
}

/// Where the reader is, for the receipt.
pub enum Place {
    /// Of those with text, until there is a heading to go by.
    Paragraph(usize),
    Under(Text),
    Part(&'static str),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Paragraph(number) => write!(f, "paragraph {number}"),
            Self::Under(heading) => write!(f, "under “{heading:.60}”"),
            Self::Part(name) => f.write_str(name),
        }
    }
}

impl<'a, 'p> Reader<'a, 'p> {
    pub fn new(
        package: &'a Package<'p>,
        main: &str,
        options: ReadOptions,
        receipt: &'a mut Receipt,
        read_other: Option<ReadOther>,
    ) -> Result<Self> {
        let relationships = package.relationships(main)?;
        let part = |kind, usual| relationships.parts_of_kind(kind).next().unwrap_or(usual);
        if relationships.parts_of_kind("vbaProject").next().is_some() {
            receipt.note(NoteKind::Dropped, "macros", "");
        }
        Ok(Self {
            package,
            options,
            receipt,
            read_other,
            meta: package.core_properties()?,
            styles: Styles::read(package, part("styles", "word/styles.xml"))?,
            numbering: Numbering::in_part(part("numbering", "word/numbering.xml")),
            relationships,
            pictures: Pictures::new(&options),
            notes: Notes::default(),
            margins: Margins::default(),
            pages: Pages::default(),
            headings: Headings::default(),
            place: Place::Paragraph(1),
            pen: Pen::default(),
            depth: 0,
            is_typewritten: false,
            has_nested_stories: false,
            has_cross_references: false,
        })
    }

    pub fn note(&mut self, kind: NoteKind, what: &str) {
        self.receipt.note(kind, what, &self.place);
    }

    pub fn blocks(&mut self, xml: &mut Xml, parent: Element, story: &mut Story) -> Result<()> {
        while let Some(child) = xml.child(parent)? {
            self.block(xml, child, story)?;
        }
        Ok(())
    }

    pub fn block(&mut self, xml: &mut Xml, element: Element, story: &mut Story) -> Result<()> {
        match xml.name() {
            "p" => self.paragraph(xml, element, story)?,
            "tbl" => self.table(xml, element, story)?,
            "body" | "sdtContent" | "customXml" | "smartTag" => self.blocks(xml, element, story)?,
            "sdt" => {
                let outer = story.is_front_matter;
                self.blocks(xml, element, story)?;
                story.is_front_matter = outer;
            }
            "sdtPr" => {
                story.is_front_matter = xml.child_named(element, "tag")?.is_some()
                    && xml.raw_attr("val") == Some("front-matter");
            }
            "ins" | "moveTo" | "del" | "moveFrom" => {
                self.tracked(revision(xml), |this| this.blocks(xml, element, story))?;
            }
            "AlternateContent" => {
                if let Some(branch) = alternative(xml, element)? {
                    self.blocks(xml, branch, story)?;
                }
            }
            "oMathPara" | "oMath" | "r" => self.stray_content(xml, element, story)?,
            "bookmarkStart" => self.bookmark(xml),
            "sectPr" => self.margins.read_section(xml, element)?,
            "altChunk" => self.merged_file(xml, story)?,
            _ => {}
        }
        Ok(())
    }

    /// Reads the content of a tracked change, unless that is a deletion and the view is the accepted one.
    pub fn tracked(
        &mut self,
        change: Mark,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let outer = self.pen.revision;
        if self.options.review {
            self.pen.revision = outer.with(change);
        } else {
            self.note(NoteKind::Hidden, "tracked changes, read as accepted");
            if change == Mark::Strike {
                return Ok(());
            }
        }
        read(self)?;
        self.pen.revision = outer;
        Ok(())
    }

    pub fn bookmark(&mut self, xml: &Xml) {
        let Some(name) = xml.attr("name").filter(|name| name != "_GoBack") else { return };
        if let Some(page) = name.strip_prefix("_Page").and_then(|page| page.parse().ok()) {
            return self.pages.source_page(page);
        }
        self.has_cross_references = true;
        self.notes.bookmark(&name);
        self.pen.line.anchor(&anchor_name(&name));
    }

    /// The blocks in `parent`, read with no regard to the paragraph that is open.
    pub fn aside(&mut self, xml: &mut Xml, parent: Element) -> Result<Vec<Block>> {
        let pen = Pen { revision: self.pen.revision, ..Pen::default() };
        let outer = (std::mem::replace(&mut self.pen, pen), self.pages);
        let mut story = Story::new(StoryKind::Aside);
        self.nested(|this| this.blocks(xml, parent, &mut story))?;
        let blocks = self.end_story(story);
        (self.pen, self.pages) = outer;
        Ok(blocks)
    }

    pub fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.depth += 1;
        self.has_nested_stories |= self.depth > 4;
        read(self)?;
        self.depth -= 1;
        Ok(())
    }

    /// Text that waits to join a next paragraph becomes one of its own.
    pub fn flush_line(&mut self, story: &mut Story) {
        if !self.pen.line.is_blank() {
            story.flow.push(Block::Paragraph(self.pen.line.finish()));
        }
    }

    pub fn end_story(&mut self, mut story: Story) -> Vec<Block> {
        self.flush_line(&mut story);
        story.flow.finish()
    }
}

/// The mark for the tracked change just reached.
pub fn revision(xml: &Xml) -> Mark {
    if matches!(xml.name(), "ins" | "moveTo") { Mark::Inserted } else { Mark::Strike }
}

/// Word ignores letter case when it follows a link.
pub fn anchor_name(bookmark: &str) -> Text {
    Text::from_str_to_lowercase(bookmark)
}
