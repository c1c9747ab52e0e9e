//! The pictures that shapes name by their place in the file's store ([MS-ODRAW] 2.2.20).

use std::fmt::Display;

use office_oxide::cfb::extract_blip_images;
use office_oxide::doc::images::extract_images;
use rustc_hash::FxHashMap;
use tp_office::bitmap;
use tp_office::pictures::Pictures;
use tp_tree::{Assets, Inline, NoteKind, ReadOptions, Receipt, Text};

use super::number;
use super::records::Record;

/// The picture's own record, which stands in its entry of the store or else in the stream `apart`.
pub fn stored_picture<'a>(entry: Record<'a>, apart: &'a [u8]) -> Option<&'a [u8]> {
    let inside = Record::at(entry.body, 36 + number::<1>(entry.body, 33)?);
    Some(inside.or_else(|| Record::at(apart, number::<4>(entry.body, 28)?))?.whole)
}

pub struct Gallery {
    pictures: Pictures,
    omit: bool,
    /// By the address of the record, so that a picture is decoded once however often it is shown.
    targets: FxHashMap<usize, Option<Text>>,
    /// Records that overlap could otherwise multiply the file.
    bytes_left: usize,
}

impl Gallery {
    pub fn new(file: &[u8], options: &ReadOptions) -> Self {
        Self {
            pictures: Pictures::new(options),
            omit: options.omit_pictures,
            targets: FxHashMap::default(),
            bytes_left: file.len(),
        }
    }

    pub fn show(
        &mut self,
        record: Option<&[u8]>,
        receipt: &mut Receipt,
        place: impl Display,
    ) -> Option<Inline> {
        let target = match self.omit {
            true => Some(Text::default()),
            false => record.and_then(|record| self.target(record, receipt, &place)),
        };
        if target.is_none() {
            receipt.note(NoteKind::Dropped, "pictures that cannot be decoded", place);
        }
        Some(Inline::image(target?, ""))
    }

    fn target(
        &mut self,
        record: &[u8],
        receipt: &mut Receipt,
        place: impl Display,
    ) -> Option<Text> {
        let decode = || {
            self.bytes_left = self.bytes_left.checked_sub(record.len())?;
            // The second also knows the form in which Word kept pictures before there were shapes.
            let picture =
                extract_blip_images(record).pop().or_else(|| extract_images(record).pop())?;
            Some(self.pictures.add(bitmap::file_of(picture), receipt, place))
        };
        self.targets.entry(record.as_ptr().addr()).or_insert_with(decode).clone()
    }

    pub fn into_assets(self) -> Assets {
        self.pictures.into_assets()
    }
}
