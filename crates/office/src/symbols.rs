//! Characters of the fonts that put pictures and Greek letters in the places of Latin ones.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SymbolFont {
    Symbol,
    Wingdings,
    Wingdings2,
    Wingdings3,
    /// One whose signs we cannot name.
    Other,
}

/// The Symbol font from 0x20 to 0x7E.
const SYMBOL_LOW: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
/// The same from 0xA0 to 0xF2.
const SYMBOL_HIGH: &str =
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫";

impl SymbolFont {
    /// What the receipt calls the signs that `translate_all` counts.
    pub const UNKNOWN: &str = "signs from a picture font that have no character";

    pub fn named(font: &str) -> Option<Self> {
        match font {
            "Symbol" => Some(Self::Symbol),
            "Wingdings" => Some(Self::Wingdings),
            "Wingdings 2" => Some(Self::Wingdings2),
            "Wingdings 3" => Some(Self::Wingdings3),
            "Webdings" => Some(Self::Other),
            _ => None,
        }
    }

    /// The Unicode character that looks like `sign`, which files give as a byte or as 0xF000 plus that.
    pub fn translate(self, sign: char) -> Option<char> {
        let code = match sign as u32 {
            0..=0x20 | 0xF020 => return Some(' '),
            code @ (0..=0xFF | 0xF000..=0xF0FF) => code as u8,
            _ => return Some(sign),
        };
        let nth = |signs: &str, first: u8| signs.chars().nth(usize::from(code - first));
        match (self, code) {
            (Self::Symbol, 0x20..=0x7E) => nth(SYMBOL_LOW, 0x20),
            (Self::Symbol, 0xA0..) => nth(SYMBOL_HIGH, 0xA0),
            (Self::Wingdings, 0x21..=0x2B) => nth("✏✂✁👓🔔📖🕯☎✆✉✉", 0x21),
            (Self::Wingdings, 0x3E..=0x5D) => nth("✇✍✍✌👌👍👎☜☞☝☟✋☺😐☹💣☠⚐🚩✈☼💧❄✞✞✝✠✡☪☯ॐ☸", 0x3E),
            (Self::Wingdings, 0x6C..=0x7A) => nth("●❍■☐☐❑❒⬧⧫◆❖⬥⌧⌂⌘", 0x6C),
            (Self::Wingdings, 0x80..=0x95) => nth("⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x80),
            (Self::Wingdings, 0x9E..=0xAB) => nth("·•▪○○○◉◎○▪☐✦✦★", 0x9E),
            (Self::Wingdings, 0xD7..=0xDA) => nth("⮘➢⮙⮛", 0xD7),
            (Self::Wingdings, 0xDF..=0xF8) => nth("←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂", 0xDF),
            (Self::Wingdings, 0xFB..=0xFE) => nth("✗✓☒☑", 0xFB),
            (Self::Wingdings2, 0x4F..=0x54) => nth("✗✓☒☑☒☒", 0x4F),
            (Self::Wingdings2, 0x2A | 0xA3) => Some('☐'),
            (Self::Wingdings3, 0x21..=0x28) => nth("←→↑↓↖↗↙↘", 0x21),
            (Self::Wingdings3, 0x66..=0x6D) => nth("←→↑↓↖↗↙↘", 0x66),
            (Self::Wingdings3, 0x70..=0x77) => nth("▲▼△▽◀▶◁▷", 0x70),
            _ => None,
        }
    }

    /// Translates `text`. Signs with no equal become U+FFFD and are counted in `unknown`.
    pub fn translate_all(self, text: &str, unknown: &mut u64) -> String {
        let translated = text.chars().map(|sign| self.translate(sign));
        translated
            .inspect(|sign| *unknown += u64::from(sign.is_none()))
            .map(|sign| sign.unwrap_or('\u{FFFD}'))
            .collect()
    }
}

/// Whether a box is ticked, or `None` where `sign` is no box.
pub fn check_box(sign: char) -> Option<bool> {
    match sign {
        '☐' => Some(false),
        '☒' | '☑' => Some(true),
        _ => None,
    }
}
