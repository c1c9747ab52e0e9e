//! Gathers what the file's own structures add to office_oxide's reading.

use std::io::Cursor;

use office_oxide::ir::{Element, Section};
use tp_tree::{Assets, Block, Error, NoteKind, ReadOptions, Receipt, Result};

use super::binary::{Container, File, Story};
use super::graphics::Graphics;
use super::outline::{Asides, Outline};
use super::styles::Styles;
use super::survey::Survey;
use crate::legacy::Gallery;
use crate::word;

#[derive(Default)]
pub struct Additions {
    pub outline: Outline,
    pub asides: Asides,
    /// The pictures and equations of notes and headers, which office_oxide gives as plain text.
    pub unplaced: Vec<Block>,
    pub assets: Assets,
}

impl Additions {
    /// There are none before Word 97.
    pub fn read(
        bytes: &[u8],
        sections: &[Section],
        options: &ReadOptions,
        receipt: &mut Receipt,
    ) -> Result<Self> {
        let mut container = Container::new(Cursor::new(bytes)).map_err(Error::damaged)?;
        let Some(file) = File::open(&mut container) else {
            let elements = sections.iter().flat_map(|section| &section.elements);
            let objects = elements.filter(|element| matches!(element, Element::Image(_))).count();
            receipt.count(NoteKind::Dropped, "embedded objects", "", objects as u64);
            return Ok(Self::default());
        };
        let styles = Styles::read(&file);
        let mut graphics =
            Graphics::new(&file, &styles, container, Gallery::new(bytes, options), options);
        let mut survey = Survey::new(&file, &styles, options, receipt);
        let (outline, asides) = (survey.body(&mut graphics), survey.asides());
        let mut found = Vec::new();
        for story in [Story::Footnotes, Story::Endnotes, Story::Headers, Story::HeaderTextBoxes] {
            found.extend(graphics.within(file.story(story), receipt));
        }
        found.dedup();
        let what = "pictures and equations of notes and headers, which stand at the end";
        receipt.count(NoteKind::Approximated, what, "", found.len() as u64);
        let unplaced = found.into_iter().map(|graphic| word::block(vec![graphic])).collect();
        Ok(Self { outline, asides, unplaced, assets: graphics.into_assets() })
    }
}
