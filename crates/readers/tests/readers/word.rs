//! RTF and DOC. One report, saved in both, must read the same.

use std::io::{Cursor, Read as _, Seek as _, SeekFrom, Write as _};

use tp_readers::{doc, rtf};
use tp_tree::Error;

use crate::support::{HIDDEN, REVIEW, Reader, legacy_file, read, read_with, refusal};

pub const REPORT: &[u8] = include_bytes!("fixtures/report.rtf");

fn both() -> [(Reader, Vec<u8>); 2] {
    [(rtf::read, REPORT.to_vec()), (doc::read, legacy_file("report.doc"))]
}

fn body(source: &str) -> String {
    read(rtf::read, format!("{{\\rtf1\\ansi{source}}}")).text
}

#[test]
fn the_report_keeps_its_structure() {
    for (reader, bytes) in both() {
        let read = read(reader, bytes);
        read.has("# Terms\n\nIt holds 10<sup>3</sup> litres[^1] of **clean** water.\n")
            .has("[^1]: When full: 1 m<sup>3</sup> of H<sub>2</sub>O.");
        read.has("7. Payment\n   - 7.1 Monthly\n\nThe fee is nine euros.\n\n8. Notice");
        read.has("<tr><th rowspan=\"2\">Item</th><th colspan=\"2\">Price</th></tr>");
        read.has("</table>\n\n![](images/")
            .has("See [the site](https://example.com/a) and [the terms](#terms).");
        read.has("---\n\nExample Ltd").lacks("Page");
        assert_eq!(read.document.assets.len(), 1);
        assert_eq!(read.document.meta.title.as_deref(), Some("Yearly report"));
    }
}

#[test]
fn hidden_text_changes_and_comments_are_counted_and_can_be_shown() {
    for (reader, bytes) in both() {
        let plain = read(reader, &bytes);
        plain
            .lacks("Obey")
            .lacks("Too low")
            .notes("hidden: hidden text")
            .notes("hidden: tracked changes")
            .notes("hidden: comments");
        read_with(reader, &bytes, HIDDEN).has("water. Obey me.");
        read_with(reader, &bytes, REVIEW)
            .has("~~ten~~<ins>nine</ins> euros.[^2]")
            .has("**Comment by Ada:** Too low?");
    }
}

#[test]
fn cut_files_are_refused() {
    for (reader, bytes) in both() {
        assert_eq!(refusal(reader, &bytes[..bytes.len() / 2]).code(), "damaged");
    }
    assert_eq!(refusal(rtf::read, "{\\rtf1".repeat(100_000)).code(), "over_limit");
}

#[test]
fn an_encrypted_doc_is_refused() {
    const FLAGS: SeekFrom = SeekFrom::Start(0x0B);
    let mut file = cfb::CompoundFile::open(Cursor::new(legacy_file("report.doc"))).unwrap();
    let (mut stream, mut flags) = (file.open_stream("WordDocument").unwrap(), [0]);
    stream.seek(FLAGS).and_then(|_| stream.read_exact(&mut flags)).unwrap();
    stream.seek(FLAGS).and_then(|_| stream.write_all(&[flags[0] | 1])).unwrap();
    drop(stream);
    assert_eq!(refusal(doc::read, file.into_inner().into_inner()), Error::Encrypted);
}

#[test]
fn rtf_characters_come_by_code_page_font_and_number() {
    let fonts = r"{\fonttbl{\f0 Arial;}{\f1\fcharset128 Mincho;}{\f2\fcharset2 Symbol;}}";
    let text = r"\'e9 {\f1\'93\'fa} {\f2 a} \u8364?\uc2\u-10179??\u-8704?? \{x\}";
    assert_eq!(body(&format!("{fonts}{text}")), "é 日 α €😀 {x}");
    assert_eq!(body(r"\ansicpg1251 \'c4\'e0"), "Да");
}

#[test]
fn rtf_words_stay_apart_and_emphasis_whole() {
    assert_eq!(body(r"{\b one }{\b two}{\i  }three"), "**one two** three");
}

#[test]
fn an_rtf_text_box_appears_once() {
    let shape =
        r"{\shp{\*\shpinst{\sp{\sn fillColor}{\sv 5}}{\shptxt Boxed\par}}{\shprslt Boxed\par}}";
    assert_eq!(body(&format!(" Before{shape}\\par After")), "Before\n\nBoxed\n\nAfter");
}

#[test]
fn an_rtf_equation_is_latex() {
    let fraction = r"{\mf{\mfPr{\mctrlPr\f34 }}{\mnum{\f34 {\mr\mscr0\msty2 a}}}{\mden{\mr b}}}";
    assert_eq!(
        body(&format!(r" So {{\mmath{{\*\moMath {fraction}}}{{\mmathPict x}}}}.")),
        r"So $\frac{a}{b}$."
    );
}

#[test]
fn a_doc_equation_is_latex_in_its_place() {
    let read = read(doc::read, legacy_file("paper.doc"));
    read.has("The mean $\\frac{a}{2}$ grows as $x^3$, slowly.\n\n$$\ny = \\sqrt[3]{\\alpha_i}\n$$");
}

#[test]
fn a_floating_doc_picture_stands_at_its_anchor_and_a_hidden_one_stays_out() {
    let plain = read(doc::read, legacy_file("paper.doc"));
    plain.has("$$\n\n![](images/").has(".png)\n\nThe end.");
    assert_eq!(plain.document.assets.len(), 1);
    assert_eq!(read_with(doc::read, legacy_file("paper.doc"), HIDDEN).document.assets.len(), 2);
}

#[test]
fn a_doc_equation_that_cannot_be_read_keeps_its_picture() {
    let mut file = cfb::CompoundFile::open(Cursor::new(legacy_file("paper.doc"))).unwrap();
    let equations = file.walk().filter(|entry| entry.name() == "Equation Native");
    for path in equations.map(|entry| entry.path().to_owned()).collect::<Vec<_>>() {
        file.open_stream(path).unwrap().set_len(30).unwrap();
    }
    read(doc::read, file.into_inner().into_inner())
        .has("The mean ![](images/")
        .notes("approximated: embedded objects, kept as their pictures (3");
}

#[test]
fn doc_text_that_a_style_hides_stays_out() {
    read(doc::read, legacy_file("paper.doc")).has("Open words[^1]").has("A note").lacks("ecret");
    read_with(doc::read, legacy_file("paper.doc"), HIDDEN)
        .has("Secret advice")
        .has("A secret note");
}

#[test]
fn doc_text_is_hidden_also_when_set_to_the_opposite_of_its_style() {
    let mut bytes = legacy_file("report.doc");
    let switch = bytes.windows(3).position(|change| change == [0x3C, 0x08, 1]).unwrap();
    bytes[switch + 2] = 0x81;
    read(doc::read, bytes).has("water.\n").lacks("Obey").notes("hidden: hidden text");
}
