//! Field instructions, as far as they change what is read.

use tp_office::docx::{target, words};
use tp_office::symbols::SymbolFont;
use tp_tree::Text;

pub enum Field {
    Link(Text),
    Symbol(char),
}

impl Field {
    pub fn parse(instruction: &str) -> Option<Self> {
        let words = words(instruction);
        let value =
            |name| words.windows(2).find(|pair| pair[0] == name).map(|pair| pair[1].as_str());
        let [name, first, ..] = &words[..] else { return None };
        match name.to_ascii_uppercase().as_str() {
            "HYPERLINK" => {
                let is_switch = first.len() == 2 && first.starts_with('\\');
                target((!is_switch).then_some(first), value("\\l")).map(Self::Link)
            }
            "REF" if words.iter().any(|word| word == "\\h") => {
                target(None, Some(first)).map(Self::Link)
            }
            "SYMBOL" => {
                let sign = char::from_u32(first.parse().ok()?)?;
                let font = value("\\f").and_then(SymbolFont::named);
                font.map_or(Some(sign), |font| font.translate(sign)).map(Self::Symbol)
            }
            _ => None,
        }
    }
}
