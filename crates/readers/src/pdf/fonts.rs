//! What a font's name tells, worked out once for each of a page's fonts.

use rustc_hash::FxHashMap;
use tp_tree::Text;

const BOLD_NAMES: [&str; 8] = ["SFBX", "CMBX", "CMSSBX", "SFSX", "-Medi", "Demi", "Heavy", "Black"];
const TYPEWRITER_NAMES: [&str; 10] =
    ["courier", "mono", "consol", "menlo", "cmtt", "sftt", "txtt", "typewriter", "monl", "code"];

#[derive(Clone, Copy)]
pub struct Font {
    pub is_bold: bool,
    /// The fixed-pitch flag is no guide: many East Asian text fonts set it.
    pub is_typewriter: bool,
    pub is_tex_symbols: bool,
    pub is_tex_italic: bool,
}

#[derive(Default)]
pub struct Fonts(FxHashMap<Text, Font>);

impl Fonts {
    pub fn named(&mut self, name: &str) -> Font {
        if let Some(known) = self.0.get(name) {
            return *known;
        }
        let weight = name.replace("-Medium", "");
        let family = name.to_ascii_lowercase().replace("unicode", "").replace("monotype", "");
        *self.0.entry(name.into()).or_insert(Font {
            is_bold: BOLD_NAMES.iter().any(|bold| weight.contains(bold)),
            is_typewriter: TYPEWRITER_NAMES.iter().any(|typed| family.contains(typed)),
            is_tex_symbols: name.contains("CMSY"),
            is_tex_italic: name.contains("CMMI"),
        })
    }
}
