//! What a page's content shows, and what it does not.

use tp_readers::pdf;

use super::builder::{Pdf, lines, text};
use super::{PROSE, one_page, read};
use crate::support::{HIDDEN, read_with};

#[test]
fn text_that_cannot_be_seen_is_counted_and_can_be_shown() {
    let tricks = [
        format!("q 3 Tr {} Q", lines(72, 600, &["Unpainted"])),
        format!("q 1 g {} Q", lines(72, 560, &["White"])),
        lines(72, 520, &["Covered"]) + "60 510 200 30 re f\n",
        format!("q /G cs 1 scn {} Q", lines(72, 460, &["Calibrated"])),
        lines(700, 480, &["Outside"]),
    ];
    let on_black = format!("60 400 200 30 re f q 1 g {} Q", lines(72, 410, &["Reversed"]));
    let file = Pdf::default()
        .page([&lines(72, 700, &PROSE)[..], &tricks.join("\n"), &on_black].join("\n"));
    let (plain, all) = (read(&file), read_with(pdf::read, file.bytes(), HIDDEN));
    for word in ["Unpainted", "White", "Covered", "Calibrated", "Outside"] {
        plain.lacks(word);
        all.has(word);
    }
    plain.has("Reversed").notes("hidden: invisible or covered text (page 1)");
}

#[test]
fn a_layer_that_is_off_neither_shows_nor_covers() {
    let layer = format!("/OC/Off BDC 60 600 400 150 re f {} EMC", lines(72, 500, &["Draft"]));
    let file = Pdf::default().page(lines(72, 700, &PROSE) + &layer);
    read(&file).has("harbour master").lacks("Draft").notes("hidden: layers switched off");
    read_with(pdf::read, file.bytes(), HIDDEN).has("Draft");
}

#[test]
fn a_form_is_read_in_its_place_and_leaves_no_state_behind() {
    let form = format!("Q Q {} q 1 g", lines(72, 700, &["Stamped"]));
    let page = lines(72, 700, &PROSE) + "/Form Do " + &lines(72, 500, &["Signed"]);
    read(&Pdf { form, ..Pdf::default() }.page(page)).has("on board.\n\nStamped\n\nSigned");
}

#[test]
fn a_form_that_draws_itself_is_cut_short() {
    let file = Pdf { form: "/Form Do ".repeat(50), ..Pdf::default() };
    read(&file.page(lines(72, 700, &PROSE) + "/Form Do"))
        .has("harbour master")
        .notes("dropped: damaged parts of a page");
}

#[test]
fn operators_inside_strings_comments_and_pictures_are_not_obeyed() {
    let content = "% 1 g (\nq 1 0 0 1 0 0 cm BI /W 4 /H 1 /BPC 8 /CS /G ID (1 g EI Q\n\
        /P<</MCID 0/Open true>>BDC BT/R 10 Tf 72 700 Td[(Pay \\) 1 g (net) )-20<6e6f77>]TJ ET EMC";
    one_page(&[content.into()]).has("Pay ) 1 g (net) now");
}

#[test]
fn pieces_that_are_struck_twice_are_read_once() {
    let twice = |x: f32, piece| format!("1 0 0 1 {x} 700 Tm ({piece}) Tj 0.2 0 Td ({piece}) Tj ");
    one_page(&[format!(
        "BT /M 10 Tf {}{}{} ET",
        twice(72.0, "Ha"),
        twice(84.0, "rb"),
        twice(96.0, "our")
    )])
    .has("\nHarbour");
}

#[test]
fn glyphs_that_are_named_as_scripts_are_scripts() {
    one_page(&["BT /N 10 Tf 72 700 Td (some 10A t of coB gas) Tj ET".into()])
        .has("some 10<sup>3</sup> t of co<sub>2</sub> gas");
}

#[test]
fn glyphs_whose_ink_is_off_the_baseline_are_scripts() {
    crate::support::read(pdf::read, include_bytes!("../fixtures/script-glyphs.pdf"))
        .has("10<sup>3</sup> t of CO<sub>2</sub> on the 4<sup>th</sup> of 12 days");
}

#[test]
fn tex_fonts_that_name_no_characters_are_read_by_their_known_codes() {
    one_page(&[text("T", 10, 72, 700, "\\013'x:")]).has("αφx.");
}
