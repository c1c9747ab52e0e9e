//! The typst source of one document as it grows, and the text in it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use tp_math::typst_string;
use tp_tree::{Document, Paper, Receipt, Text};
use tp_writers::highlight::Highlighter;
use tp_writers::losses::Losses;
use tp_writers::outline::Outline;
use tp_writers::put;
use tp_writers::script::{Letters, allows_break};
use typst::foundations::Bytes;

use super::pictures::Loaded;
use crate::fonts::{self, Fonts};

/// All lengths are in points.
pub const MARGIN: f32 = 64.0;
pub const BODY_SIZE: f32 = 11.0;
/// The width of a character of code, in ems of the text around it.
pub const CODE_ADVANCE: f32 = 0.49;

/// A picture or equation, which typst may refuse.
pub struct Risk {
    pub range: Range<usize>,
    /// The picture's target or the equation's LaTeX.
    pub subject: Text,
}

/// The place that is being filled.
#[derive(Clone, Copy)]
pub struct Frame {
    pub width: f32,
    pub height: f32,
    pub font_size: f32,
    pub depth: usize,
    pub right_to_left: bool,
    pub in_link: bool,
    pub in_footnote: bool,
}

pub struct Source<'a> {
    pub out: String,
    pub document: &'a Document,
    pub outline: &'a Outline,
    pub paper: Paper,
    pub losses: Losses<'a>,
    pub fonts: Fonts,
    pub highlighter: Highlighter,
    pub frame: Frame,
    pub has_right_to_left: bool,
    pub files: Vec<Bytes>,
    pub pictures: HashMap<&'a str, Option<Loaded>>,
    pub risks: Vec<Risk>,
    pub refused: &'a HashSet<Text>,
    pub labelled_places: HashSet<usize>,
    pub written_footnotes: HashSet<usize>,
    /// The width of the text since a line could last break, in ems.
    pub unbroken: f32,
}

impl<'a> Source<'a> {
    pub fn new(
        document: &'a Document,
        outline: &'a Outline,
        paper: Paper,
        refused: &'a HashSet<Text>,
        receipt: &'a mut Receipt,
    ) -> Self {
        let letters = Letters::in_blocks(&document.blocks);
        let (width, height) = match paper {
            Paper::A4 => (595.0, 842.0),
            Paper::Letter => (612.0, 792.0),
        };
        let frame = Frame {
            width: width - 2.0 * MARGIN,
            height: height - 2.0 * MARGIN,
            font_size: BODY_SIZE,
            depth: 0,
            right_to_left: letters.run_right_to_left() == Some(true),
            in_link: false,
            in_footnote: false,
        };
        Self {
            out: String::new(),
            document,
            outline,
            paper,
            losses: Losses::new(receipt),
            fonts: Fonts::default(),
            highlighter: Highlighter::default(),
            frame,
            has_right_to_left: letters.right_to_left > 0,
            files: Vec::new(),
            pictures: HashMap::new(),
            risks: Vec::new(),
            refused,
            labelled_places: HashSet::new(),
            written_footnotes: HashSet::new(),
            unbroken: 0.0,
        }
    }

    /// Writes `content` in brackets, with `frame` as its place.
    pub fn within(&mut self, frame: Frame, content: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.frame, frame);
        self.frame.depth += 1;
        self.out.push('[');
        content(self);
        self.out.push(']');
        self.frame = outer;
    }

    /// Writes `content` as the last argument of `call`.
    pub fn call(&mut self, call: &str, content: impl FnOnce(&mut Self)) {
        self.out.extend(["#", call]);
        self.within(self.frame, content);
    }

    pub fn narrowed(&self, ems: f32) -> Frame {
        Frame { width: self.frame.width - ems * self.frame.font_size, ..self.frame }
    }

    /// Marks a place that links lead to, once.
    pub fn label(&mut self, place: Option<usize>) {
        if let Some(place) = place.filter(|place| {
            self.outline.places[*place].is_linked && self.labelled_places.insert(*place)
        }) {
            put!(self.out, "#metadata(none)<p{place}>");
        }
    }

    pub fn cover(&mut self, text: &str) {
        for c in self.fonts.cover(text) {
            self.losses.dropped(&fonts::missing_glyphs(c));
        }
    }

    pub fn text(&mut self, text: &str) {
        self.wrappable(text, fonts::advance);
    }

    pub fn code_text(&mut self, text: &str) {
        self.wrappable(text, |c| {
            if c.is_ascii() { CODE_ADVANCE } else { fonts::advance(c).max(CODE_ADVANCE) }
        });
    }

    /// typst lets a word that is too long run off the page, so such a word gets places to break at.
    fn wrappable(&mut self, text: &str, advance: impl Fn(char) -> f32) {
        self.cover(text);
        let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
        self.losses.control_characters(controls as u64);
        let room = (self.frame.width / self.frame.font_size * 0.93).max(1.0);
        let (mut written, mut start) = (0, 0);
        for word in text.split_inclusive(allows_break) {
            let width: f32 = word.trim_end_matches(allows_break).chars().map(&advance).sum();
            let is_too_long = width > room;
            let piece = if is_too_long { (room / 4.0).min(3.0) } else { room };
            if self.unbroken + width > room {
                let mut joined = false;
                for (at, c) in word.char_indices().take(if is_too_long { usize::MAX } else { 1 }) {
                    let needed = if is_too_long { advance(c) } else { width };
                    if self.unbroken > 0.0
                        && self.unbroken + needed > piece
                        && advance(c) > 0.0
                        && !joined
                        && !allows_break(c)
                    {
                        self.literal(&text[written..start + at]);
                        self.out.push_str("#gap");
                        (written, self.unbroken) = (start + at, 0.0);
                    }
                    self.unbroken += needed;
                    joined = c == '\u{200d}';
                }
            } else {
                self.unbroken += width;
            }
            if word.ends_with(allows_break) {
                self.unbroken = 0.0;
            }
            start += word.len();
        }
        self.literal(&text[written..]);
    }

    fn literal(&mut self, text: &str) {
        if !text.is_empty() {
            self.out.push('#');
            typst_string(text, &mut self.out);
        }
    }
}

pub fn quoted(text: &str) -> String {
    let mut out = String::new();
    typst_string(text, &mut out);
    out
}
