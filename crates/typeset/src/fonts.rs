//! Chooses the fonts for one document: the bundled ones, and the system's only for what those lack.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use fontdb::{Database, FaceInfo, Source};
use typst::foundations::Bytes;
use typst::text::{Coverage, Font, FontInfo};

pub const BODY_FAMILY: &str = "Libertinus Serif";
pub const CODE_FAMILY: &str = "DejaVu Sans Mono";

/// Families are tried in the order of these beginnings of their names, then by name.
const PREFERRED: [&str; 12] = [
    "Noto Color Emoji",
    "Apple Color Emoji",
    "Segoe UI Emoji",
    "Noto Naskh Arabic",
    "Noto Serif CJK SC",
    "Noto Sans CJK SC",
    "Noto Serif",
    "Noto Sans",
    "Songti",
    "Microsoft YaHei",
    "Times",
    "Arial",
];

static BUNDLED: LazyLock<Vec<Font>> =
    LazyLock::new(|| typst_kit::fonts::embedded().map(|(font, _)| font).collect());

/// Only names are read here. Reading each font's characters as well would take ten times as long.
static SYSTEM: LazyLock<System> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut faces: HashMap<&str, Vec<FaceInfo>> = HashMap::new();
    for face in database.faces() {
        if let Some((name, _)) = face
            .families
            .first()
            .filter(|(name, _)| !name.starts_with('.') && !name.contains("LastResort"))
        {
            faces.entry(name).or_default().push(face.clone());
        }
    }
    let mut families: Vec<_> =
        faces.into_iter().map(|(name, faces)| Family::new(name, faces)).collect();
    families.sort_by_cached_key(|family| {
        let rank = PREFERRED.iter().position(|start| family.name.starts_with(start));
        (rank.unwrap_or(PREFERRED.len()), family.name.clone())
    });
    System { database, families }
});

struct System {
    database: Database,
    families: Vec<Family>,
}

struct Family {
    name: String,
    /// The regular face, and the bold one where there is one.
    faces: Vec<FaceInfo>,
    coverage: OnceLock<Option<Coverage>>,
    fonts: OnceLock<Vec<Font>>,
}

impl Family {
    fn new(name: &str, all: Vec<FaceInfo>) -> Self {
        let nearest = |weight: u16| {
            all.iter().min_by_key(|face| {
                let is_unusual =
                    face.style != fontdb::Style::Normal || face.stretch != fontdb::Stretch::Normal;
                (is_unusual, face.weight.0.abs_diff(weight), &face.post_script_name)
            })
        };
        let mut faces: Vec<_> = [400, 700].into_iter().filter_map(nearest).cloned().collect();
        faces.dedup_by_key(|face| face.id);
        Self { name: name.into(), faces, coverage: OnceLock::new(), fonts: OnceLock::new() }
    }

    fn covers(&self, c: char) -> bool {
        let read = || {
            Some(SYSTEM.database.with_face_data(self.faces.first()?.id, FontInfo::new)??.coverage)
        };
        self.coverage.get_or_init(read).as_ref().is_some_and(|coverage| coverage.contains(c.into()))
    }

    fn fonts(&self) -> &[Font] {
        let load = |face: &FaceInfo| match &face.source {
            Source::File(path) => Font::new(Bytes::new(std::fs::read(path).ok()?), face.index),
            _ => None,
        };
        self.fonts.get_or_init(|| self.faces.iter().filter_map(load).collect())
    }
}

#[derive(Default)]
pub struct Fonts {
    borrowed: Vec<&'static Font>,
    /// Whether each character seen so far can be shown.
    seen: HashMap<char, bool>,
}

impl Fonts {
    /// Finds fonts for `text`, and returns the characters that none has.
    pub fn cover(&mut self, text: &str) -> Vec<char> {
        if text.is_ascii() {
            return Vec::new();
        }
        text.chars().filter(|c| !c.is_ascii() && !self.cover_char(*c)).collect()
    }

    fn cover_char(&mut self, c: char) -> bool {
        if let Some(known) = self.seen.get(&c) {
            return *known;
        }
        let has = |font: &Font| font.info().coverage.contains(c.into());
        let is_bundled = BUNDLED.iter().any(has);
        // The font for code has Arabic and other scripts, but is no font to read them in.
        let is_foreign = c.is_alphabetic()
            && matches!(c, '\u{530}'..'\u{1d00}' | '\u{3000}'..'\u{fb00}')
            && !has(body());
        let is_settled = is_invisible(c)
            || is_bundled && !is_foreign
            || self.borrowed.iter().any(|font| has(font));
        let is_shown = is_settled || self.borrow(|family| family.covers(c)) || is_bundled;
        self.seen.insert(c, is_shown);
        is_shown
    }

    fn borrow(&mut self, suits: impl Fn(&Family) -> bool) -> bool {
        let family =
            SYSTEM.families.iter().find(|family| suits(family) && !family.fonts().is_empty());
        self.borrowed.extend(family.into_iter().flat_map(Family::fonts));
        family.is_some()
    }

    /// Adds a font without serifs, if the system has one, and returns its family.
    pub fn borrow_sans(&mut self) -> Option<&'static str> {
        ["Arial", "Liberation Sans", "Helvetica", "Noto Sans", "DejaVu Sans"]
            .into_iter()
            .find(|name| self.borrow(|family| family.name == *name))
    }

    pub fn has_seen(&self, characters: std::ops::RangeInclusive<char>) -> bool {
        self.seen.keys().any(|c| characters.contains(c))
    }

    pub fn borrowed_families(&self) -> Vec<&'static str> {
        let mut names: Vec<_> =
            self.borrowed.iter().map(|font| font.info().family.as_str()).collect();
        names.dedup();
        names
    }

    pub fn all(&self) -> impl Iterator<Item = &'static Font> {
        self.borrowed.iter().copied().chain(BUNDLED.iter())
    }
}

/// Says which characters no font has, for the receipt.
pub fn missing_glyphs(c: char) -> String {
    let kind = match c {
        '\u{2e80}'..'\u{a000}' | '\u{ac00}'..'\u{d7b0}' | '\u{ff00}'..'\u{fff0}' => {
            "Chinese, Japanese or Korean characters"
        }
        '\u{e000}'..'\u{f900}' => "symbols of a private font",
        '\u{2600}'..'\u{2c00}' | '\u{1f000}'..'\u{1fb00}' => "emoji",
        _ => "characters",
    };
    format!("{kind} that no installed font has, shown as boxes")
}

fn is_invisible(c: char) -> bool {
    c.is_whitespace() || c.is_control() || typst::text::is_default_ignorable(c)
}

fn body() -> &'static Font {
    &BUNDLED[0]
}

/// The width of `c` in the body font, in ems. Beyond ASCII it is a generous guess.
pub fn advance(c: char) -> f32 {
    static ASCII: LazyLock<Vec<f32>> = LazyLock::new(|| {
        let face = body().clone().instantiate(
            Default::default(),
            typst::layout::Abs::pt(11.0),
            &Default::default(),
        );
        let width = |c: char| face.x_advance(face.ttf().glyph_index(c)?.0);
        ('\0'..='\x7f').map(|c| width(c).map_or(0.25, |width| width.get() as f32)).collect()
    });
    ASCII.get(c as usize).copied().unwrap_or_else(|| tp_writers::columns::guessed_advance(c))
}
