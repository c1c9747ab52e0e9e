//! The pictures and equations that control characters in the text stand for.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tp_tree::{Assets, Inline, NoteKind, ReadOptions, Receipt};

use super::binary::{Container, File, Story, Table, entries};
use super::look::Look;
use super::properties::property;
use super::styles::Styles;
use crate::legacy::records::{GROUP, OPTIONS, Record, SHAPE, records};
use crate::legacy::{Gallery, number, stored_picture};

const IS_FORM_DATA: usize = 0x0806;
const IS_OBJECT: usize = 0x080A;
/// A picture's offset, or an object's number.
const LOCATION: usize = 0x6A03;

const STORE: usize = 0xF001;
const STORE_ENTRY: usize = 0xF007;
const SHAPE_ID: usize = 0xF00A;
const FLAGS_OPTION: usize = 0x3BF;
const IS_HIDDEN: usize = 0x2_0002;

/// The field of an embedded object, whose result is the object's picture.
#[derive(Clone, Copy, PartialEq)]
enum Object {
    Translated,
    Unread,
}

pub struct Graphics<'a> {
    file: &'a File,
    styles: &'a Styles<'a>,
    container: Container<'a>,
    /// The stream of the pictures in the line, once one is met.
    data: Option<Vec<u8>>,
    options: &'a ReadOptions,
    gallery: Gallery,
    store: Vec<Record<'a>>,
    /// Floating shapes and groups, by the places of their anchors.
    anchored: FxHashMap<usize, Record<'a>>,
    /// The text of each shape, by its id.
    text_boxes: FxHashMap<usize, Range<usize>>,
    /// The numbers of those that were read. A second field cannot show the same object.
    objects: FxHashSet<usize>,
    open_object: Option<Object>,
}

impl<'a> Graphics<'a> {
    pub fn new(
        file: &'a File,
        styles: &'a Styles<'a>,
        container: Container<'a>,
        gallery: Gallery,
        options: &'a ReadOptions,
    ) -> Self {
        let drawings = file.table(Table::Drawings);
        let shared = Record::at(drawings, 0).unwrap_or_default();
        // A byte before each drawing says whether it is the body's or the headers'.
        let body = Record::at(drawings, shared.whole.len() + 1).and_then(|body| body.child(GROUP));
        let shapes: FxHashMap<_, _> = body
            .iter()
            .flat_map(|group| group.children())
            .filter_map(|shape| Some((id(shape)?, shape)))
            .collect();
        let anchored = entries(file.table(Table::Anchors), 26).filter_map(|(places, anchor)| {
            Some((places.start, *shapes.get(&number::<4>(anchor, 0)?)?))
        });
        let start = file.story(Story::TextBoxes).start;
        let text_boxes = entries(file.table(Table::TextBoxes), 22).filter_map(|(text, entry)| {
            Some((number::<4>(entry, 14)?, start + text.start..start + text.end))
        });
        Self {
            file,
            styles,
            options,
            gallery,
            store: shared.child(STORE).iter().flat_map(|store| store.children()).collect(),
            anchored: anchored.collect(),
            text_boxes: text_boxes.collect(),
            objects: FxHashSet::default(),
            container,
            data: None,
            open_object: None,
        }
    }

    /// For a visible control character, with the properties of its run.
    pub fn at(&mut self, place: usize, run: &[u8], receipt: &mut Receipt) -> Option<Inline> {
        let is_object = || property(run, IS_OBJECT) == Some(1);
        match self.file.text[place] {
            0x01 if self.open_object == Some(Object::Translated) => None,
            0x01 if is_object() => self.equation(run).or_else(|| drop_object(receipt)),
            0x01 => self.picture_in_line(run, receipt).inspect(|_| {
                if self.open_object.take().is_some() {
                    receipt.note(
                        NoteKind::Approximated,
                        "embedded objects, kept as their pictures",
                        "",
                    );
                }
            }),
            0x14 if is_object() => {
                let equation = self.equation(run);
                self.open_object =
                    Some(if equation.is_some() { Object::Translated } else { Object::Unread });
                equation
            }
            0x15 if self.open_object.take() == Some(Object::Unread) => drop_object(receipt),
            _ => None,
        }
    }

    /// All that stand in a stretch of the text.
    pub fn within(&mut self, places: Range<usize>, receipt: &mut Receipt) -> Vec<Inline> {
        let (file, mut found) = (self.file, Vec::new());
        for run in file.runs(places) {
            for place in run.places.filter(|place| matches!(file.text[*place], 0x01 | 0x14 | 0x15))
            {
                if Look::at(place, run.properties, file, self.styles).is_shown(self.options) {
                    found.extend(self.at(place, run.properties, receipt));
                }
            }
        }
        found
    }

    pub fn into_assets(self) -> Assets {
        self.gallery.into_assets()
    }

    fn equation(&mut self, run: &[u8]) -> Option<Inline> {
        let number = property(run, LOCATION).filter(|number| self.objects.insert(*number))?;
        let stream = self
            .container
            .open_stream_by_path(&format!("ObjectPool/_{number}/Equation Native"))
            .ok()?;
        Some(Inline::Math(tp_math::mtef_to_latex(&stream).ok()?.into()))
    }

    /// It is a header, and then a shape with an entry of its own, or in old files the picture itself.
    fn picture_in_line(&mut self, run: &[u8], receipt: &mut Receipt) -> Option<Inline> {
        const SHAPE_FORM: usize = 0x64;
        const LINKED_FORM: usize = 0x66;
        let location =
            property(run, LOCATION).filter(|_| property(run, IS_FORM_DATA) != Some(1))?;
        let data =
            self.data.get_or_insert_with(|| self.container.open_stream("Data").unwrap_or_default());
        let record = data.get(location..)?;
        let record = record.get(..number::<4>(record, 0)?)?;
        let header = number::<2>(record, 4)?;
        let start = match number::<2>(record, 6)? {
            SHAPE_FORM => header,
            LINKED_FORM => header + 1 + number::<1>(record, header)?,
            _ => return self.gallery.show(Some(record), receipt, ""),
        };
        let entry = records(record.get(start..)?).find(|record| record.kind == STORE_ENTRY)?;
        self.gallery.show(stored_picture(entry, &[]), receipt, "")
    }

    /// For the anchor at `place`. A floating object is a shape whose text is the object's field.
    pub fn floating(&mut self, place: usize, receipt: &mut Receipt) -> Vec<Inline> {
        let mut found = Vec::new();
        self.anchored.remove(&place).unwrap_or_default().walk(&mut |shape| {
            let flags = shape.option(OPTIONS, FLAGS_OPTION).unwrap_or(0);
            if flags & IS_HIDDEN == IS_HIDDEN && !self.options.hidden {
                return receipt.note(NoteKind::Hidden, "shapes", "");
            }
            let text = id(shape)
                .filter(|_| shape.kind == SHAPE)
                .and_then(|id| self.text_boxes.remove(&id));
            let inside = self.within(text.unwrap_or_default(), receipt);
            if let (Some(index), []) = (shape.picture(), &inside[..]) {
                let record =
                    self.store.get(index).and_then(|entry| stored_picture(*entry, &self.file.main));
                found.extend(self.gallery.show(record, receipt, ""));
            }
            found.extend(inside);
        });
        found
    }
}

/// A group has that of its first shape.
fn id(shape: Record) -> Option<usize> {
    let own = if shape.kind == GROUP { shape.child(SHAPE)? } else { shape };
    number::<4>(own.child(SHAPE_ID)?.body, 0)
}

fn drop_object(receipt: &mut Receipt) -> Option<Inline> {
    receipt.note(NoteKind::Dropped, "embedded objects", "");
    None
}
