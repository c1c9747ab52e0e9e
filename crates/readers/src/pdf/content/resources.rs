//! Looks up the fonts, forms and settings that a content stream names.

use std::cell::RefCell;

use pdfboss_core::{Dict, Document as Pdf, Name, Object};
use rustc_hash::FxHashMap;

use crate::pdf::objects::{dictionary, value};

const KINDS: [&str; 5] = ["Font", "XObject", "ExtGState", "ColorSpace", "Properties"];

#[derive(Default)]
pub struct Resources {
    kinds: [Option<Dict>; KINDS.len()],
    /// The number among the page's fonts of each name that has been used, as it was written.
    pub font_numbers: RefCell<FxHashMap<Vec<u8>, usize>>,
}

impl Resources {
    pub fn new(pdf: &Pdf, mut all: Dict) -> Self {
        let kinds = KINDS.map(|kind| match all.remove(kind)? {
            Object::Dict(named) => Some(named),
            other => dictionary(pdf, &other),
        });
        Self { kinds, font_numbers: RefCell::default() }
    }
}

/// A form's resources, and those of what draws it, which it may use too.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub own: &'a Resources,
    pub outer: Option<&'a Scope<'a>>,
}

impl<'a> Scope<'a> {
    pub fn find(&self, kind: &str, name: &Name) -> Option<&'a Object> {
        let own = self.own.kinds[KINDS.iter().position(|known| *known == kind)?].as_ref();
        own.and_then(|named| named.get(&name.0)).or_else(|| self.outer?.find(kind, name))
    }

    pub fn is_grey(&self, pdf: &Pdf, space: &Name) -> bool {
        let named = || {
            let space = pdf.resolve(self.find("ColorSpace", space)?).ok()?;
            let [Object::Name(kind), profile] = space.as_array()? else { return None };
            let components = || value(pdf, &dictionary(pdf, profile)?, "N")?.as_int();
            Some(kind.0 == "CalGray" || kind.0 == "ICCBased" && components() == Some(1))
        };
        space.0 == "DeviceGray" || named() == Some(true)
    }
}
