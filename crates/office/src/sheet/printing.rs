//! Headers and footers, which show only when a sheet is printed.

use tp_tree::{Inline, plain_text};

use crate::page_numbers::{PAGE_NUMBER, drop_page_numbers};

pub const PRINT_MARGINS: &str = "headers and footers for printing";

/// Whether a header says more than its codes for fonts, the sheet's name and the page number do.
pub fn has_own_words(header: &str) -> bool {
    let mut pieces = header.split('&');
    let mut words = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let text = match piece.strip_prefix('"') {
            Some(font) => font.split_once('"').map_or("", |(_, text)| text),
            None => piece.get(if piece.starts_with('K') { 7 } else { 1 }..).unwrap_or_default(),
        };
        let code = if piece.starts_with(['P', 'N']) { PAGE_NUMBER } else { " " };
        words.extend([code, text.trim_start_matches(|sign: char| sign.is_ascii_digit())]);
    }
    is_more_than_page_number(&words)
}

pub fn is_more_than_page_number(words: &str) -> bool {
    let mut line = vec![Inline::text(words)];
    drop_page_numbers(&mut line);
    plain_text(&line).contains(char::is_alphabetic)
}
