//! Footnotes.

use super::builder::{Pdf, lines, text};
use super::{PROSE, one_page, read};

const MARK: &str =
    "BT /R 10 Tf 72 600 Td (Fees are due) Tj /R 6 Tf 4 Ts (1) Tj /R 10 Tf 0 Ts ( at noon.) Tj ET\n";

#[test]
fn a_note_at_the_foot_is_a_footnote_with_all_its_paragraphs() {
    let note = text("R", 8, 72, 80, "1 Except on Sundays.") + &text("R", 8, 72, 62, "Ask first.");
    one_page(&[lines(72, 700, &PROSE), MARK.into(), note])
        .has("Fees are due[^1] at noon.\n\n[^1]: Except on Sundays.\n\n    Ask first.");
}

#[test]
fn a_note_goes_on_at_the_foot_of_the_next_page() {
    let start = text("R", 8, 72, 80, "1 Except on Sundays and on the days when the office is");
    let file = Pdf::default()
        .page(lines(72, 700, &PROSE) + MARK + &start)
        .page(lines(72, 500, &PROSE) + &text("R", 8, 72, 80, "shut for the regatta."));
    read(&file)
        .has("on board.\n\n[^1]: Except on Sundays and on the days when the office is shut for");
}
