//! What assistants write, from the pasted text to the finished file.

use super::*;

#[test]
fn prices_stay_money_and_both_kinds_of_bracket_become_equations() {
    let answer = "From $12 to $30, where \\(a^2\\) grows.\n\n\\[\n\\frac{1}{2}\n\\]";
    let (html, _) = fragment(&read(answer));
    assert_holds(&html, &["From $12 to $30, where <math", "<msup>", "<mfrac>"]);
    let file = word(answer);
    assert_holds(file.body(), &["From $12 to $30, where ", "<m:sSup>", "<m:oMathPara>", "<m:f>"]);
    assert_lacks(file.body(), &["\\(", "\\[", "frac"]);
}

#[test]
fn bold_beside_chinese_punctuation_is_bold() {
    let answer = "预计**“六年内”**收回成本";
    assert_eq!(fragment(&read(answer)).0, "<p>预计<strong>“六年内”</strong>收回成本</p>\n");
    let file = word(answer);
    assert_eq!(texts(file.body(), "r"), ["预计", "“六年内”", "收回成本"]);
    assert_eq!(file.body().matches("<w:b/>").count(), 1);
}

#[test]
fn citation_tokens_become_links_or_go_and_are_reported() {
    let answer = "Rates rose.\u{e200}cite\u{e202}turn0search1\u{e201} See \
                  \u{e200}url\u{e202}the bank\u{e202}https://example.com/bank\u{e201}.";
    let mut receipt = Receipt::default();
    let document =
        tp_markup::markdown::read_text(answer, &ReadOptions::default(), &mut receipt).unwrap();
    let expected = "<p>Rates rose. See <a href=\"https://example.com/bank\">the bank</a>.</p>\n";
    assert_eq!(fragment(&document).0, expected);
    assert_holds(&notes(&receipt).concat(), &["citation"]);
}

#[test]
fn an_equation_that_cannot_be_set_shows_its_source_and_is_reported() {
    let answer = "$\\nonesuch{x}$";
    let note = ["approximated: equations that could not be set, shown as LaTeX"];
    let (html, notes) = fragment(&read(answer));
    assert_eq!(html, "<p><code>\\nonesuch{x}</code></p>\n");
    assert_eq!(notes, note);
    let file = word(answer);
    assert_eq!(texts(file.body(), "t"), ["\\nonesuch{x}"]);
    assert_eq!(file.notes, note);
}
