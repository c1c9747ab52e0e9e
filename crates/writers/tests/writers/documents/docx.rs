use tp_tree::Paper;
use tp_writers::docx::Options;

use super::*;

const A4_TEXT_WIDTH: u32 = 9360;

fn table(columns: usize, cell: &str) -> String {
    let row = |cell: &str| format!("|{}\n", format!("{cell}|").repeat(columns));
    [row("Head"), row("-"), row(cell)].concat()
}

fn total_width(body: &str) -> u32 {
    values(body, "gridCol", "w").iter().map(|width| width.parse::<u32>().expect("a width")).sum()
}

#[test]
fn html_tables_keep_merged_cells_breaks_and_lists() {
    let file = word(
        "<table><tr><th colspan=2>Wide</th></tr><tr><td rowspan=2>Tall</td><td>a<br>b</td></tr>\
         <tr><td><ul><li>c</li></ul></td></tr></table>",
    );
    assert_eq!(texts(file.body(), "tc"), ["Wide", "Tall", "ab", "", "c"]);
    assert_eq!(values(file.body(), "gridSpan", "val"), ["2"]);
    assert_holds(
        file.body(),
        &["<w:vMerge w:val=\"restart\"/>", "<w:vMerge/>", "<w:br/>", "<w:numPr>"],
    );
}

#[test]
fn tables_have_borders_repeat_their_header_and_fit_the_page() {
    let file = word(&table(4, &"many words ".repeat(30)));
    assert_eq!(file.body().matches("<w:tblHeader/>").count(), 1);
    assert_holds(file.file("word/styles.xml"), &["<w:tblBorders>"]);
    assert!((A4_TEXT_WIDTH - 20..=A4_TEXT_WIDTH).contains(&total_width(file.body())));
}

#[test]
fn a_table_too_wide_for_the_page_turns_it() {
    let file = word(&format!("Before\n\n{}\nAfter", table(12, "Reconciled")));
    assert_eq!(values(file.body(), "pgSz", "w"), ["11906", "16838", "11906"]);
    assert!((A4_TEXT_WIDTH..=14_292).contains(&total_width(file.body())));
}

#[test]
fn more_columns_than_word_holds_continue_in_another_table() {
    let file = word(&table(70, "x"));
    assert_eq!(texts(file.body(), "tc").len(), 140);
    assert!(file.body().split("<w:tbl>").all(|table| table.matches("<w:gridCol ").count() <= 63));
    assert_holds(&file.notes.concat(), &["more than 63 columns"]);
}

#[test]
fn each_list_counts_by_itself() {
    let file = word("1. a\n2. b\n\nBetween\n\n1. c\n\nBetween\n\n7. d");
    assert_eq!(values(file.body(), "numId", "val"), ["1", "1", "2", "3"]);
    assert_eq!(values(file.file("word/numbering.xml"), "startOverride", "val"), ["1", "1", "7"]);
}

#[test]
fn clause_labels_become_words_own_counting() {
    let item = |label: &str| tp_tree::Item { label: Some(label.into()), ..Default::default() };
    let list = tp_tree::List { items: vec![item("(iv)"), item("(v)")], ..Default::default() };
    let file = Unpacked::word(&vec![Block::List(list.into())].into(), &Options::default());
    let numbering = file.file("word/numbering.xml");
    assert_holds(numbering, &["\"lowerRoman\"", "\"(%1)\"", "<w:startOverride w:val=\"4\"/>"]);
}

#[test]
fn the_contents_are_filled_in_and_ask_nothing_on_opening() {
    let options = Options { contents: true, ..Options::default() };
    let file = Unpacked::word(&read("# Plan\n\n## Costs\n\n### Staff"), &options);
    assert_eq!(texts(file.body(), "hyperlink"), ["Costs", "Staff"]);
    assert_eq!(
        values(file.body(), "hyperlink", "anchor"),
        values(file.body(), "bookmarkStart", "name")[1..]
    );
    assert_holds(file.body(), &[" TOC \\o "]);
    assert_lacks(
        &[file.body(), file.file("word/settings.xml")].concat(),
        &["dirty", "updateFields"],
    );
}

#[test]
fn right_to_left_paragraphs_runs_and_tables_say_so() {
    let file =
        word("نوصي بألواح Acme هناك\n\nPlain\n\n| المدة | المرحلة |\n|-|-|\n| يوم | المسح |");
    let paragraphs: Vec<_> = file.body().split("<w:p>").skip(1).collect();
    assert_holds(paragraphs[0], &["<w:bidi/>", "<w:r><w:t xml:space=\"preserve\">Acme<"]);
    assert_eq!(paragraphs[0].matches("<w:rtl/>").count(), 2);
    assert_lacks(paragraphs[1].split("</w:p>").next().unwrap(), &["<w:bidi/>", "<w:rtl/>"]);
    assert_holds(file.body(), &["<w:bidiVisual/>"]);
}

#[test]
fn a_footnote_is_words_own_and_a_second_mention_refers_to_it() {
    let file = word("One[^a] two[^a]\n\n[^a]: See [this](https://example.com/).");
    assert_eq!(values(file.body(), "footnoteReference", "id"), ["1"]);
    assert_holds(file.body(), &["NOTEREF _RefNote1"]);
    assert_eq!(texts(file.file("word/footnotes.xml"), "footnote")[2], " See this.");
    assert_holds(file.file("word/_rels/footnotes.xml.rels"), &["https://example.com/"]);
}

#[test]
fn a_large_picture_is_fitted_to_the_paper() {
    let options = Options { paper: Paper::Letter, ..Options::default() };
    let file = Unpacked::word(&with_picture(png(2000, 500)), &options);
    assert_eq!(values(file.body(), "pgSz", "w"), ["12240"]);
    // Six and a half inches.
    assert_holds(file.body(), &["<wp:extent cx=\"5943600\" cy=\"1485900\"/>", "descr=\"A chart\""]);
}

#[test]
fn text_cannot_become_a_field_or_make_word_fetch_anything() {
    let file = word(
        "`{ INCLUDETEXT \"a.txt\" }` `</w:t><w:instrText>` [a](file:///a.exe) [b](//example.com/b) \
         [c](ms-word:ofe) ![d](https://example.com/d.png)",
    );
    assert_lacks(file.body(), &["<w:instrText", "<w:fld", "<w:drawing"]);
    let relationships = file.file("word/_rels/document.xml.rels");
    assert_eq!(values(relationships, "Relationship", "TargetMode").len(), 1);
    assert_holds(relationships, &["/hyperlink\" Target=\"https://example.com/d.png\""]);
}

#[test]
fn addresses_stay_as_typed_unless_word_would_refuse_them() {
    let file = word("[a](http://example.com) [b](../x/b.odt) [c](<https://example.com/a b%#c#d>)");
    let targets = values(file.file("word/_rels/document.xml.rels"), "Relationship", "Target");
    assert_eq!(
        targets[..3],
        ["http://example.com", "../x/b.odt", "https://example.com/a%20b%25#c%23d"]
    );
}

#[test]
fn what_word_cannot_hold_is_in_the_receipt() {
    let mut document = read("---\ntags: a\n---\n<details><summary>More</summary>Text</details>");
    document.blocks.push(Block::paragraph("a\u{1}b"));
    assert_eq!(
        Unpacked::word(&document, &Options::default()).notes,
        [
            "dropped: front matter other than title, author, date and language",
            "dropped: control characters",
            "approximated: sections that fold away, shown open",
        ]
    );
}

#[test]
fn a_drawing_goes_along_as_svg_only_if_it_names_nothing_outside() {
    let written = |before: &str, inside: &str| {
        let svg =
            format!("{before}<svg xmlns='http://www.w3.org/2000/svg' width='100'>{inside}</svg>");
        let mut document = with_picture(svg.into());
        document.assets.values_mut().for_each(|asset| asset.raster = Some(png(200, 200)));
        Unpacked::word(&document, &Options::default()).body().to_owned()
    };
    assert_holds(&written("", "<g/>"), &["svgBlip"]);
    for (before, inside) in [
        ("<!DOCTYPE svg SYSTEM 'https://example.com/svg.dtd'>", ""),
        ("", "<style>g{fill:ur<!---->l(https://example.com/a)}</style>"),
        ("", "<use xml:base='https://example.com/' href='#a'/>"),
    ] {
        let body = written(before, inside);
        assert_lacks(&body, &["svgBlip"]);
        assert_holds(&body, &["cx=\"952500\""]);
    }
}
