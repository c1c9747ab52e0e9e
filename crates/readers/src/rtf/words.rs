//! What each control word does.

use tp_office::code_pages;
use tp_office::docx::Role;
use tp_tree::{Align, Inline, Mark, Result};

use super::Reader;
use super::state::{Destination, Opened, Properties, Run};
use super::story::MAX_TABLE_DEPTH;
use super::tables::{CellShape, RowShape};

impl Reader<'_> {
    pub(super) fn word(&mut self, name: &str, value: Option<i32>) -> Result<()> {
        self.decode_bytes();
        let is_optional = std::mem::take(&mut self.is_optional);
        match self.state.destination {
            Destination::Skipped => return Ok(()),
            Destination::Equation if value.is_none() && self.state.opened.is_none() => {
                if let Some(element) = name.strip_prefix('m') {
                    self.equation.open(element);
                    self.state.opened = Some(Opened::EquationPart);
                    return Ok(());
                }
            }
            _ => {}
        }
        if value.is_none() && self.open_destination(name) {
            return Ok(());
        }
        if is_optional && !(name == "cs" && self.state.destination != Destination::Styles) {
            self.state.destination = Destination::Skipped;
            return Ok(());
        }
        let number = value.unwrap_or(1);
        let is_known = self.run_word(name, number)
            || self.paragraph_word(name, value.unwrap_or(0))
            || self.character_word(name, number)
            || self.document_word(name, number);
        if !is_known && self.state.destination == Destination::Story {
            self.row_word(name, number);
            self.ending_word(name)?;
        }
        Ok(())
    }

    fn run_word(&mut self, name: &str, number: i32) -> bool {
        let (run, on) = (&mut self.state.run, number != 0);
        match name {
            "plain" => *run = Run::default(),
            "f" => run.font = Some(number),
            "fs" => run.size = u8::try_from(number).ok(),
            "b" => run.marks.set(Mark::Strong, on),
            "i" => run.marks.set(Mark::Emphasis, on),
            "ul" | "uld" | "uldb" | "ulw" | "ulth" | "uldash" | "ulwave" => {
                run.marks.set(Mark::Underline, on)
            }
            "ulnone" => run.marks.set(Mark::Underline, false),
            "strike" | "striked" => run.marks.set(Mark::Strike, on),
            "highlight" => run.marks.set(Mark::Highlight, on),
            "super" | "sub" | "up" | "dn" | "nosupersub" => {
                run.marks.set(Mark::Superscript, on && matches!(name, "super" | "up"));
                run.marks.set(Mark::Subscript, on && matches!(name, "sub" | "dn"));
            }
            "revised" => run.marks.set(Mark::Inserted, on),
            "deleted" => run.deleted = on,
            "v" => run.hidden = on,
            _ => return false,
        }
        true
    }

    fn paragraph_word(&mut self, name: &str, number: i32) -> bool {
        let paragraph = &mut self.state.paragraph;
        match name {
            "pard" => *paragraph = Properties::default(),
            "s" => {
                (paragraph.style, paragraph.role) =
                    (number, self.styles.get(&number).copied().unwrap_or_default())
            }
            "sbasedon" if paragraph.role == Role::Body => {
                paragraph.role = self
                    .styles
                    .get(&number)
                    .copied()
                    .filter(|role| *role != Role::Title)
                    .unwrap_or_default();
            }
            "outlinelevel" if number == 9 => paragraph.role = Role::Body,
            "outlinelevel" if (0..9).contains(&number) => {
                paragraph.role = Role::Heading(number as u8 + 1)
            }
            "li" => paragraph.position.indent = number,
            "ls" => paragraph.position.list = number as usize,
            "ilvl" => paragraph.position.level = number.clamp(0, 8) as u8,
            "intbl" => paragraph.depth = paragraph.depth.max(1),
            "itap" => paragraph.depth = (number.max(0) as usize).min(MAX_TABLE_DEPTH),
            "ql" | "qj" => paragraph.align = Align::Default,
            "qc" => paragraph.align = Align::Center,
            "qr" => paragraph.align = Align::Right,
            _ => return false,
        }
        true
    }

    fn character_word(&mut self, name: &str, number: i32) -> bool {
        match name {
            "u" => self.unicode(number),
            "uc" => self.state.stand_ins = Some(number.max(0) as usize),
            "line" => self.inline(Inline::LineBreak),
            "tab" => self.character('\t'),
            "emspace" | "enspace" | "qmspace" | "column" => self.character(' '),
            "emdash" => self.character('—'),
            "endash" => self.character('–'),
            "bullet" => self.character('•'),
            "lquote" => self.character('‘'),
            "rquote" => self.character('’'),
            "ldblquote" => self.character('“'),
            "rdblquote" => self.character('”'),
            "zwj" => self.character('\u{200D}'),
            "zwnj" => self.character('\u{200C}'),
            _ => return false,
        }
        true
    }

    fn document_word(&mut self, name: &str, number: i32) -> bool {
        let font = self.state.run.font.unwrap_or_default();
        match name {
            "ansicpg" => self.encoding = code_pages::of_code_page(number).unwrap_or(self.encoding),
            "mac" => self.encoding = encoding_rs::MACINTOSH,
            "deff" => self.default_font = number,
            "fcharset" => {
                self.fonts.entry(font).or_default().encoding = code_pages::of_character_set(number)
            }
            "cpg" => {
                self.fonts.entry(font).or_default().encoding = code_pages::of_code_page(number)
            }
            "yr" => self.created[0] = number,
            "mo" => self.created[1] = number,
            "dy" => self.created[2] = number,
            "dibitmap" => {
                if let Some(Opened::Picture { is_bare_bitmap }) = &mut self.state.opened {
                    *is_bare_bitmap = true;
                }
            }
            _ => return false,
        }
        true
    }

    fn row_word(&mut self, name: &str, number: i32) {
        let row = &mut self.story.shapes[usize::from(self.state.defines_inner_row)];
        match name {
            "trowd" => *row = RowShape::default(),
            "trhdr" => row.is_header = true,
            "clmrg" => row.next.joins_left = true,
            "clvmrg" => row.next.joins_above = true,
            "cellx" => row.cells.push(CellShape { right: number, ..std::mem::take(&mut row.next) }),
            _ => {}
        }
    }

    fn ending_word(&mut self, name: &str) -> Result<()> {
        let paragraph = self.state.paragraph;
        match name {
            "par" if self.is_visible() => self.story.end_paragraph(paragraph),
            "sect" | "page" if !self.story.line.is_blank() => self.story.end_paragraph(paragraph),
            "cell" => self.story.end_cell(paragraph, 1),
            "row" => self.story.end_row(paragraph, 1),
            "nestcell" => self.story.end_cell(paragraph, paragraph.depth.max(2)),
            "nestrow" => self.story.end_row(paragraph, paragraph.depth.max(2)),
            _ => Ok(()),
        }
    }
}
