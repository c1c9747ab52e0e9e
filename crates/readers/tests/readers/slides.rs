//! PPT.

use tp_readers::ppt;

use crate::support::{HIDDEN, legacy_file, read, read_with, refusal};

#[test]
fn a_slide_keeps_its_title_merged_table_and_notes() {
    let read = read(ppt::read, legacy_file("talk.ppt"));
    read.has("<!-- slide 1 -->\n\n## Prices\n\nPer m<sup>2</sup>");
    read.has("<tr><th colspan=\"2\">Floors</th></tr>\n<tr><td>Oak</td><td>40</td></tr>");
    read.has("> [!NOTE] Speaker notes\n> Speak slowly.");
}

#[test]
fn a_hidden_slide_is_counted_and_can_be_shown() {
    read(ppt::read, legacy_file("talk.ppt")).lacks("Margins").notes("hidden: slides (slide 2)");
    read_with(ppt::read, legacy_file("talk.ppt"), HIDDEN).has("*Hidden slide*").has("Margins");
}

#[test]
fn a_cut_file_is_refused() {
    assert_eq!(refusal(ppt::read, &legacy_file("talk.ppt")[..4096]).code(), "damaged");
}

#[test]
fn paragraphs_have_the_numbers_and_bullets_that_they_show() {
    read(ppt::read, legacy_file("talk.ppt"))
        .has("invoice\n\n3. Measure\n   - a) Length\n   - b) Width\n4. Cut\n\n- Sweep");
}

#[test]
fn a_sign_from_a_symbol_font_is_its_character() {
    read(ppt::read, legacy_file("talk.ppt")).has("Order → invoice");
}

#[test]
fn text_and_pictures_come_by_position_however_they_are_stacked() {
    let read = read(ppt::read, legacy_file("talk.ppt"));
    read.has("<!-- slide 4 -->\n\nLeft, above\n\n![](");
    read.has(".png)\n\nCaption\n\nRight, above\n\nRight, below");
}
