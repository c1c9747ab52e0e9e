//! Equation Editor's and MathType's equations, spelled out record by record.

use tp_math::mtef_to_latex;

const END: &[u8] = &[0];

fn stream(header: &[u8], records: &[&[u8]]) -> Vec<u8> {
    [&[28][..], &[0; 27], header, &records.concat(), END, END].concat()
}

fn editor(records: &[&[u8]]) -> Option<String> {
    mtef_to_latex(&stream(&[3, 1, 1, 3, 0, 10, 1], records)).ok()
}

/// Characters of one style, in version 3.
fn styled(style: u8, text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(|unit| [2, 128 + style, unit as u8, (unit >> 8) as u8]).collect()
}

fn slot(text: &str) -> Vec<u8> {
    [&[1], &styled(3, text)[..], END].concat()
}

#[test]
fn equation_editor_templates_take_their_slots_in_order() {
    let sum = editor(&[&[3, 29, 1, 0], &slot("x"), &slot("i"), &slot("n"), &styled(6, "∑"), END]);
    assert_eq!(sum.as_deref(), Some(r"\sum_i^n x"));
    let scripts = editor(&[&styled(3, "s"), &[3, 15, 2, 0, 11], &slot("i"), &slot("2"), END]);
    assert_eq!(scripts.as_deref(), Some("s_i^2"));
    let cells = ["a", "b", "c", "d"].map(slot).concat();
    let matrix = editor(&[&[3, 1, 0, 0, 1, 5, 0, 1, 1, 2, 2, 0, 0], &cells, END, END, END]);
    assert_eq!(matrix.as_deref(), Some(r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}"));
}

#[test]
fn functions_words_and_accents_are_told_from_variables() {
    let barred = [0x22, 131, b'x', 0, 6, 17, 0];
    let latex = editor(&[&styled(2, "sin"), &barred, &styled(1, " if "), &styled(7, "v")]);
    assert_eq!(latex.as_deref(), Some(r"\sin\bar{x}\text{ if }\mathbf{v}"));
}

#[test]
fn mathtype_settings_are_passed_over() {
    let header = [&[5, 1, 0, 6, 0][..], b"DSMT6\0\0\x13Latin\0\x11\x05Times\0"].concat();
    let preferences = [18, 0, 2, 0x21, 0x2F, 0x45, 0x8F, 1, 0x41, 0xF0, 2, 1, 0, 0];
    let slot = |letter| [1, 0, 2, 0, 131, letter, 0, 0];
    let minus = [2, 4, 134, 0x12, 0x22, b'-'];
    let records: [&[u8]; 7] =
        [&preferences, &[10, 1, 0], &minus, &[3, 0, 11, 0, 0], &slot(b'a'), &slot(b'b'), END];
    assert_eq!(mtef_to_latex(&stream(&header, &records)).as_deref(), Ok(r"-\frac{a}{b}"));
}

#[test]
fn what_is_not_understood_fails_the_whole_equation() {
    let long_division: &[u8] = &[3, 40, 0, 0];
    assert_eq!(editor(&[&styled(3, "a"), long_division, &slot("b"), END]), None);
    assert_eq!(editor(&[&styled(3, "a\u{E123}")]), None);
    assert_eq!(editor(&[&[1; 100_000]]), None);
}
