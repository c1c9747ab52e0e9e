//! What a font tells beyond its characters, worked out once for each of a document's fonts.

use std::sync::{Arc, Mutex, PoisonError};

use pdfboss_core::{Document as Pdf, FastMap, ObjRef, Object};
use pdfboss_text::{FontCache, TextSpan};

use super::script_glyphs::ScriptGlyphs;
use crate::pdf::objects::{dictionary, value};

const BOLD_NAMES: [&str; 8] = ["SFBX", "CMBX", "CMSSBX", "SFSX", "-Medi", "Demi", "Heavy", "Black"];
const TYPEWRITER_NAMES: [&str; 10] =
    ["courier", "mono", "consol", "menlo", "cmtt", "sftt", "txtt", "typewriter", "monl", "code"];

#[derive(Default)]
pub struct Font {
    is_bold: bool,
    /// The fixed-pitch flag is no guide: many East Asian text fonts set it.
    is_typewriter: bool,
    /// TeX's symbol font calls itself italic.
    is_tex_symbols: bool,
    pub scripts: ScriptGlyphs,
}

#[derive(Default)]
pub struct Fonts {
    pub decoders: FontCache,
    known: Mutex<FastMap<ObjRef, Arc<Font>>>,
}

impl Fonts {
    pub fn get(&self, pdf: &Pdf, font: &Object) -> Arc<Font> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(font) = font.as_ref().and_then(|id| known().get(&id).cloned()) {
            return font;
        }
        let loaded = Arc::new(self.load(pdf, font).unwrap_or_default());
        known().extend(font.as_ref().map(|id| (id, Arc::clone(&loaded))));
        loaded
    }

    fn load(&self, pdf: &Pdf, object: &Object) -> Option<Font> {
        let font = dictionary(pdf, object)?;
        let described = || value(pdf, &dictionary(pdf, font.get("FontDescriptor")?)?, "FontName");
        let name = value(pdf, &font, "BaseFont").or_else(described);
        let name = name.as_ref().and_then(Object::as_name).map_or("", |name| &name.0);
        let weight = name.replace("-Medium", "");
        let family = name.to_ascii_lowercase().replace("unicode", "").replace("monotype", "");
        Some(Font {
            is_bold: BOLD_NAMES.iter().any(|bold| weight.contains(bold)),
            is_typewriter: TYPEWRITER_NAMES.iter().any(|typed| family.contains(typed)),
            is_tex_symbols: name.contains("CMSY"),
            scripts: ScriptGlyphs::of(pdf, object, &font, &self.decoders),
        })
    }
}

/// Gives each span what its font tells. `fonts` are the page's, which spans name by number.
pub fn apply(spans: &mut [TextSpan], fonts: &[Arc<Font>]) {
    for span in spans {
        if let Some(font) = span.font.parse().ok().and_then(|number: usize| fonts.get(number)) {
            span.bold |= font.is_bold;
            span.italic &= !font.is_tex_symbols;
            span.monospace = font.is_typewriter;
        }
    }
}
