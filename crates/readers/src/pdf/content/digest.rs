//! A page's content as pdfboss gets it: with forms written out, and only text and rules left.
//!
//! pdfboss reports text without what lies under or over it. So here the text's colour is a grey
//! that numbers its [`Writing`](super::paint::Writing).

use pdfboss_core::{Matrix, Object, Page, Rect};

use super::paint::GREYS;
use super::statements::Statement;
use crate::pdf::objects::{entries, made_page};

#[derive(Default)]
pub struct Digest {
    content: Vec<u8>,
    /// How much of the content has an effect that outlasts a restored state.
    lasting: usize,
    /// The content names each by its place here, as it does each of `properties`.
    fonts: Vec<Object>,
    properties: Vec<Object>,
}

impl Digest {
    /// Adds a statement that only changes the state.
    pub fn set(&mut self, statement: Statement) {
        self.content.extend_from_slice(statement.source);
        self.content.push(b'\n');
    }

    /// Adds statements that draw, mark or move the text.
    pub fn add(&mut self, statements: &[u8]) {
        self.content.extend_from_slice(statements);
        self.content.push(b'\n');
        self.lasting = self.content.len();
    }

    /// Returns what [`Self::restore`] takes.
    pub fn save(&mut self) -> usize {
        self.content.extend_from_slice(b"q ");
        self.content.len() - 2
    }

    pub fn restore(&mut self, saved: usize) {
        match self.lasting > saved {
            true => self.content.extend_from_slice(b"Q "),
            false => self.content.truncate(saved),
        }
    }

    pub fn transform(&mut self, Matrix { a, b, c, d, e, f }: Matrix) {
        self.content.extend_from_slice(format!("{a} {b} {c} {d} {e} {f} cm ").as_bytes());
    }

    pub fn add_font(&mut self, font: Object) {
        self.fonts.push(font);
    }

    /// `size` is as written, with the space before it.
    pub fn set_font(&mut self, number: usize, size: &[u8]) {
        self.number(b'/', number, number.max(1).ilog10() + 1);
        self.content.extend_from_slice(size);
        self.content.extend_from_slice(b" Tf ");
    }

    pub fn set_writing(&mut self, number: usize) {
        self.number(b'.', number, GREYS.ilog10());
        self.content.extend_from_slice(b" g ");
    }

    pub fn begin_sequence(&mut self, tag: &str, properties: Object) {
        self.add(format!("/{tag}/{} BDC", self.properties.len()).as_bytes());
        self.properties.push(properties);
    }

    /// Mathematics needs this for almost every sign, and `format!` is slow.
    fn number(&mut self, prefix: u8, number: usize, digits: u32) {
        let digit = |place| b'0' + (number / 10usize.pow(place) % 10) as u8;
        self.content.push(prefix);
        self.content.extend((0..digits).rev().map(digit));
    }

    pub fn into_page(self, area: Rect, annotations: Vec<Object>) -> Page {
        let numbered = |objects| Object::Dict(entries((0..).map(|n| n.to_string()).zip(objects)));
        let resources = [("Font", numbered(self.fonts)), ("Properties", numbered(self.properties))];
        made_page(area, entries(resources), self.content, annotations)
    }
}
