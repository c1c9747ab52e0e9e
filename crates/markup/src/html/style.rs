//! What an element's `style` attribute says about its text.

use tp_tree::{Align, Mark, Marks};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style {
    pub hides: bool,
    pub shows: bool,
    /// Hides the element's own text, though its children may undo that.
    pub hides_own_text: bool,
    pub keeps_lines: bool,
    pub is_block: bool,
    /// Set aside, as a line number is, so never part of the word before.
    pub floats_right: bool,
    pub marks: Marks,
    /// Marks that the tag would give and the style takes back, as in Google's `<b>` around a whole document.
    pub unmarks: Marks,
    pub align: Align,
    /// How deep in one of Word's lists the paragraph is.
    pub word_level: Option<u32>,
}

impl Style {
    pub fn parse(source: &str) -> Self {
        let mut style = Self::default();
        for declaration in source.to_ascii_lowercase().split(';') {
            let Some((property, value)) = declaration.split_once(':') else { continue };
            let value = value.trim_end().trim_end_matches("!important").trim();
            let is_zero = || value.trim_end_matches(char::is_alphabetic).parse() == Ok(0.0);
            match (property.trim(), value) {
                ("display", "none") | ("visibility", "hidden" | "collapse") => style.hides = true,
                ("display" | "visibility", _) => {
                    style.shows = true;
                    style.is_block |= value == "block";
                }
                ("float", "right") => style.floats_right = true,
                ("mso-list", _) => {
                    style.word_level = value
                        .split_once("level")
                        .and_then(|(_, rest)| rest.chars().next()?.to_digit(10))
                }
                ("font-size" | "opacity", _) => style.hides_own_text |= is_zero(),
                ("white-space", "pre" | "pre-wrap" | "pre-line") => style.keeps_lines = true,
                ("font-weight", "bold" | "bolder" | "600" | "700" | "800" | "900") => {
                    style.marks.set(Mark::Strong, true)
                }
                ("font-weight", "normal" | "300" | "400") => style.unmarks.set(Mark::Strong, true),
                ("font-style", "italic" | "oblique") => style.marks.set(Mark::Emphasis, true),
                ("font-style", "normal") => style.unmarks.set(Mark::Emphasis, true),
                ("text-decoration" | "text-decoration-line", _)
                    if value.contains("line-through") =>
                {
                    style.marks.set(Mark::Strike, true)
                }
                ("vertical-align", "super") => style.marks.set(Mark::Superscript, true),
                ("vertical-align", "sub") => style.marks.set(Mark::Subscript, true),
                ("text-align", _) => style.align = align(value),
                _ => {}
            }
        }
        style
    }

    /// What holds where this comes after `earlier`.
    pub fn over(self, earlier: Self) -> Self {
        Self {
            hides: self.hides || earlier.hides && !self.shows,
            floats_right: self.floats_right || earlier.floats_right,
            keeps_lines: self.keeps_lines || earlier.keeps_lines,
            marks: earlier.marks.without(self.unmarks).union(self.marks),
            unmarks: earlier.unmarks.without(self.marks).union(self.unmarks),
            ..self
        }
    }
}

pub fn align(name: &str) -> Align {
    match name.to_ascii_lowercase().as_str() {
        "left" => Align::Left,
        "center" => Align::Center,
        "right" => Align::Right,
        _ => Align::Default,
    }
}
