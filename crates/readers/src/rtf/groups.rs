//! Groups, and the destinations that they open and close.

use tp_office::docx::anchor_name;
use tp_office::{bitmap, comments};
use tp_tree::limits::check_nesting;
use tp_tree::{Inline, NoteKind, Result};

use super::Reader;
use super::fields::Field;
use super::state::{Aside, Destination, Opened, Value};

/// Notes in boxes in headers are as deep as real files go. Each level may hold tables and lists.
const MAX_ASIDES: usize = 4;

impl Reader<'_> {
    pub(super) fn open_group(&mut self) -> Result<()> {
        self.decode_bytes();
        self.stand_ins = 0;
        self.outer_states.push(self.state.clone());
        self.state.opened = None;
        check_nesting(self.outer_states.len())
    }

    pub(super) fn close_group(&mut self) -> Result<()> {
        self.decode_bytes();
        (self.stand_ins, self.is_optional) = (0, false);
        let Some(outer) = self.outer_states.pop() else { return Ok(()) };
        match std::mem::replace(&mut self.state, outer).opened {
            Some(Opened::Value(value, start)) => {
                let text = self.captured.split_off(start);
                self.take_value(value, text);
            }
            Some(Opened::Story(aside)) => self.close_aside(aside)?,
            Some(Opened::Picture { is_bare_bitmap }) => self.close_picture(is_bare_bitmap),
            Some(Opened::EquationPart) => self.equation.close(),
            Some(Opened::Equation) => match self.equation.take_latex() {
                Some(latex) => self.inline(Inline::Math(latex.into())),
                None => self.receipt.note(NoteKind::Dropped, "equations that cannot be read", ""),
            },
            None => {}
        }
        Ok(())
    }

    /// Returns whether `name` is a destination.
    pub(super) fn open_destination(&mut self, name: &str) -> bool {
        if self.state.opened.is_some() {
            return false;
        }
        let value = |value| (Destination::Value, Some(Opened::Value(value, self.captured.len())));
        (self.state.destination, self.state.opened) = match name {
            "fonttbl" => (Destination::Fonts, None),
            "stylesheet" => (Destination::Styles, None),
            "info" | "creatim" | "sp" | "picprop" => (Destination::Wrapper, None),
            "shppict" | "shpinst" | "do" | "ud" => return true,
            "title" => value(Value::Title),
            "author" => value(Value::Author),
            "fldinst" => value(Value::Instruction),
            "listtext" | "pntext" => value(Value::Marker),
            "bkmkstart" => value(Value::Bookmark),
            "atnauthor" => value(Value::Commenter),
            "sn" => value(Value::PropertyName),
            "sv" if matches!(&*self.property, "pib" | "fillBlip") => return true,
            "sv" => value(Value::PropertyContent),
            "pict" => (Destination::Picture, Some(Opened::Picture { is_bare_bitmap: false })),
            "moMathPara" => return true,
            "moMath" => {
                self.equation.open("oMath");
                (Destination::Equation, Some(Opened::Equation))
            }
            "fldrslt" => {
                if let Some(Field::Link(target)) =
                    Field::parse(&std::mem::take(&mut self.instruction))
                {
                    self.state.link = Some(target);
                }
                return true;
            }
            "nesttableprops" => {
                self.state.defines_inner_row = true;
                return true;
            }
            "objdata" => {
                self.skip(NoteKind::Approximated, "embedded objects, kept as their pictures")
            }
            "NeXTGraphic" => self.skip(NoteKind::Dropped, "pictures kept outside the file"),
            "annotation" if !self.options.review => self.skip(NoteKind::Hidden, comments::LEFT_OUT),
            "annotation" => self.open_aside(Aside::Comment),
            "footnote" => self.open_aside(Aside::Footnote),
            "shptxt" | "dptxbxtext" => self.open_aside(Aside::TextBox),
            "header" | "headerl" | "headerr" | "headerf" => self.open_aside(Aside::Margin),
            "footer" | "footerl" | "footerr" | "footerf" => self.open_aside(Aside::Margin),
            // Settings, index entries, and copies for readers that know less than we do.
            "colortbl" | "listtable" | "listoverridetable" | "revtbl" | "revtim" | "printim"
            | "buptim" | "nonshppict" | "shprslt" | "nonesttables" | "mmathPict" | "xe" | "tc"
            | "pntxta" | "pntxtb" | "ftnsep" | "ftnsepc" | "aftnsep" | "aftnsepc" => {
                (Destination::Skipped, None)
            }
            _ => return false,
        };
        true
    }

    fn skip(&mut self, kind: NoteKind, what: &str) -> (Destination, Option<Opened>) {
        self.receipt.note(kind, what, "");
        (Destination::Skipped, None)
    }

    fn take_value(&mut self, value: Value, text: String) {
        let filled = || Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        match value {
            Value::Title => self.document.meta.title = filled(),
            Value::Author => self.document.meta.author = filled(),
            Value::Instruction => match Field::parse(&text) {
                Some(Field::Symbol(sign)) => self.character(sign),
                _ => self.instruction = text,
            },
            Value::Marker => self.story.marker = Some(text),
            Value::Bookmark => self.story.line.anchor(&anchor_name(text.trim())),
            Value::Commenter => self.commenter = text,
            Value::PropertyName => self.property = text.trim().into(),
            Value::PropertyContent if self.property == "wzDescription" => {
                self.description = text.trim().replace(char::is_control, " ").into();
            }
            Value::PropertyContent if self.property == "gtextUNICODE" => {
                self.story
                    .boxes
                    .push(tp_tree::Block::paragraph(text.replace(char::is_control, " ")));
            }
            Value::PropertyContent => {}
        }
    }

    fn open_aside(&mut self, aside: Aside) -> (Destination, Option<Opened>) {
        if self.outer_stories.len() >= MAX_ASIDES {
            return self.skip(NoteKind::Dropped, "notes and text boxes nested too deeply");
        }
        if !self.is_visible() {
            return (Destination::Skipped, None);
        }
        self.outer_stories.push(std::mem::take(&mut self.story));
        (self.state.paragraph, self.state.link) = Default::default();
        self.state.run.marks = Default::default();
        (Destination::Story, Some(Opened::Story(aside)))
    }

    fn close_aside(&mut self, aside: Aside) -> Result<()> {
        let blocks = self.story.finish()?;
        self.story = self.outer_stories.pop().unwrap_or_default();
        match aside {
            Aside::TextBox => self.story.boxes.extend(blocks),
            Aside::Margin => self.margins.add(blocks),
            Aside::Footnote | Aside::Comment => {
                let note = if aside == Aside::Comment {
                    comments::signed(&self.commenter, "", blocks)
                } else {
                    blocks
                };
                self.story.line.between(Inline::FootnoteRef(self.document.footnotes.len()));
                self.document.footnotes.push(note);
            }
        }
        Ok(())
    }

    fn close_picture(&mut self, is_bare_bitmap: bool) {
        let (bytes, alt) =
            (std::mem::take(&mut self.picture), std::mem::take(&mut self.description));
        if !self.is_visible() || bytes.is_empty() && !self.options.omit_pictures {
            return;
        }
        let bytes = if is_bare_bitmap { bitmap::with_file_header(bytes) } else { bytes };
        let target = self.pictures.add(bytes, self.receipt, "");
        // A shape's picture stands among its properties.
        let destination = std::mem::replace(&mut self.state.destination, Destination::Story);
        self.inline(Inline::image(target, alt));
        self.state.destination = destination;
    }
}
