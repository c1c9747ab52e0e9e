//! List markers, for formats that hold them as the text that is displayed.

use tp_office::flow::Marker;
use tp_office::symbols::check_box;

/// From "•", "3." or "(a)".
pub fn marker_shown_as(text: &str) -> Marker {
    let text = text.trim();
    if let Ok(number) = text.strip_suffix(['.', ')']).unwrap_or(text).parse() {
        return Marker::Number(number);
    }
    if let Some(ticked) = text.chars().next().and_then(check_box) {
        return Marker::Task(ticked);
    }
    // Word's second-level bullet is the letter "o".
    if text == "o" || !text.chars().any(char::is_alphanumeric) {
        return Marker::Bullet;
    }
    Marker::Label(text.into())
}
