//! Pages that are pictures.

use tp_readers::pdf::{self, Ocr};
use tp_tree::Receipt;

use super::PROSE;
use super::builder::{Pdf, SCAN, lines};
use crate::support::{PLAIN, Read, read};

fn read_without_tesseract(file: &Pdf) -> Read {
    let (ocr, mut receipt) =
        (Ocr { program: "no-such-program".into(), ..Ocr::new(&PLAIN) }, Receipt::default());
    Read::of(
        pdf::read_with(&file.bytes(), &PLAIN, &ocr, &mut receipt).expect("a document"),
        receipt,
    )
}

#[test]
fn without_tesseract_a_scan_is_marked_in_place_and_at_the_top() {
    let read = read_without_tesseract(&Pdf::default().page(lines(72, 700, &PROSE)).page(SCAN));
    assert!(
        read.text.starts_with("> [!WARNING]\n> Pages that could not be read: 2."),
        "{}",
        read.text
    );
    read.has("harbour master")
        .has("Page 2 is a scan and was not read: Tesseract is not installed.\n\n![](images/");
    read.notes("dropped: the text of scanned pages, because Tesseract is not installed (page 2)");
}

#[test]
fn recognition_is_cut_short_only_under_a_deadline() {
    let unhurried = tp_tree::ReadOptions { no_deadline: true, ..PLAIN };
    assert_eq!(Ocr::new(&PLAIN).time.as_secs(), 90);
    assert_eq!(Ocr::new(&unhurried).time, std::time::Duration::MAX);
}

#[test]
fn the_text_layer_of_a_scan_is_not_hidden_text() {
    let file = Pdf::default().page(format!("{SCAN}3 Tr {}", lines(72, 700, &PROSE)));
    read_without_tesseract(&file).has("harbour master").lacks("WARNING");
}

#[test]
#[ignore = "needs tesseract"]
fn tesseract_reads_a_scan() {
    // Each letter is five dots high and three wide.
    const WORD: [&str; 5] = [
        "# # ### #   #   ###",
        "# # #   #   #   # #",
        "### ### #   #   # #",
        "# # #   #   #   # #",
        "# # ### ### ### ###",
    ];
    const SIDE: usize = 200;
    let mut greys = vec![255; SIDE * SIDE];
    for (y, row) in WORD.iter().enumerate() {
        row.match_indices('#').for_each(|(x, _)| greys[(y + 50) * SIDE + x + 50] = 0);
    }
    let bytes = Pdf::default().page(SCAN).with_scan(SIDE as u32, SIDE as u32, &greys);
    read(pdf::read, bytes).has("HELLO").notes("approximated: scanned pages");
}
