//! Tests of `tp-tree`.

use tp_tree::*;

fn strong(text: &str) -> Inline {
    Inline::Styled(Mark::Strong, vec![Inline::text(text)])
}

#[test]
fn neighbouring_runs_share_their_marks() {
    let bold = Marks::NONE.with(Mark::Strong);
    let mut runs = Runs::default();
    runs.push_text("a", bold);
    runs.push_text("b", bold);
    runs.push_text("c", bold.with(Mark::Emphasis));
    runs.push_text("d", Marks::NONE);
    let inner = vec![Inline::text("ab"), Inline::Styled(Mark::Emphasis, vec![Inline::text("c")])];
    assert_eq!(runs.finish(), [Inline::Styled(Mark::Strong, inner), Inline::text("d")]);
    runs.push_text("e", bold);
    assert_eq!(runs.finish(), [strong("e")]);
}

#[test]
fn the_grid_places_cells_around_spans() {
    let big = Cell { colspan: 2, rowspan: 2, ..Cell::text("big") };
    let (a, b, c) = (Cell::text("a"), Cell::text("b"), Cell::text("c"));
    let table = Table {
        rows: vec![vec![big.clone(), a.clone()], vec![b.clone()], vec![c.clone()]],
        ..Table::default()
    };
    let expected = [
        vec![Slot::Start(&big), Slot::Beside, Slot::Start(&a)],
        vec![Slot::Below(&big), Slot::Beside, Slot::Start(&b)],
        vec![Slot::Start(&c)],
    ];
    assert_eq!(table.grid().collect::<Vec<_>>(), expected);
    assert_eq!(table.column_count(), 3);
}

#[test]
fn a_link_to_an_anchor_in_a_heading_uses_the_headings_name() {
    let anchor = |name: &str| Inline::Anchor(name.into());
    let link = |target: &str| Inline::link(target, vec![Inline::text("see")]);
    let mut document = Document::from(vec![
        Block::heading(1, "Costs & fees"),
        Block::Heading { level: 1, content: vec![anchor("_Toc1"), Inline::text("Costs & fees")] },
        Block::Paragraph(vec![anchor("unused"), anchor("here"), link("#_Toc1"), link("#here")]),
    ]);
    document.resolve_anchors();
    assert_eq!(document.blocks[1], Block::heading(1, "Costs & fees"));
    assert_eq!(
        document.blocks[2],
        Block::Paragraph(vec![anchor("here"), link("#costs--fees-1"), link("#here")])
    );
}

#[test]
fn links_that_run_code_or_open_files_are_unsafe() {
    let safe = |target: &str| Link { target: target.into(), ..Link::default() }.is_safe();
    for target in ["https://a.example/x:y", "MAILTO:a@b.example", "#top", "notes/a:b.md", "?q=a:b"]
    {
        assert!(safe(target), "{target}");
    }
    for target in
        ["javascript:x", " JaVa\tScript:x", "data:text/html,x", "file:///x", "C:\\x", "\\\\host\\x"]
    {
        assert!(!safe(target), "{target}");
    }
}

#[test]
fn a_receipt_groups_notes_by_kind_and_subject() {
    let mut receipt = Receipt::default();
    receipt.count(NoteKind::Hidden, "rows", "sheet Costs", 11);
    receipt.note(NoteKind::Dropped, "videos", "");
    receipt.note(NoteKind::Hidden, "rows", "sheet Staff");
    let lines: Vec<_> = receipt.notes.iter().map(Note::to_string).collect();
    assert_eq!(lines, ["dropped: videos", "hidden: rows (12; sheet Costs, sheet Staff)"]);
}

#[test]
fn text_decodes_alike_in_any_common_encoding() {
    let mut receipt = Receipt::default();
    assert_eq!(decode(b"\xEF\xBB\xBFGr\xC3\xBC\xC3\x9Fe", None, &mut receipt), "Grüße");
    assert_eq!(decode(b"\xFF\xFEG\0r\0\xFC\0\xDF\0e\0", None, &mut receipt), "Grüße");
    assert!(receipt.is_empty());
    assert_eq!(
        decode(b"Viele Gr\xFC\xDFe aus M\xFCnchen", None, &mut receipt),
        "Viele Grüße aus München"
    );
    assert_eq!(receipt.notes[0].to_string(), "guessed: the encoding is windows-1252");
}

#[test]
fn the_same_picture_is_stored_once() {
    let mut assets = Assets::default();
    let target = assets.add(b"<svg xmlns='http://www.w3.org/2000/svg'/>".to_vec());
    assert_eq!(assets.add(b"<svg xmlns='http://www.w3.org/2000/svg'/>".to_vec()), target);
    assert_eq!((assets.len(), assets[target.as_str()].media_type()), (1, "image/svg+xml"));
}

#[test]
fn terminal_codes_leave_only_the_words() {
    let logged = "\x1B[1;31mred\x1B(B\x1B[m \x1B]8;;https://example.com\x1B\\link\x1B]8;;\x1B\\ \x1B]0;title\x07end";
    assert_eq!(tp_tree::without_terminal_codes(logged), "red link end");
}

#[test]
fn a_numeral_reads_what_it_writes_and_nothing_else() {
    use numerals::Numeral::{Decimal, LowerLetter, LowerRoman, UpperLetter, UpperRoman};
    for numeral in [Decimal, LowerLetter, UpperLetter, LowerRoman, UpperRoman] {
        assert!((1..400).all(|number| numeral.value(&numeral.format(number)) == Some(number)));
        for other in ["", "07", "ab", "vx", "Iv", "é"] {
            assert_eq!(numeral.value(other), None, "{other} as {numeral:?}");
        }
    }
    assert_eq!([LowerLetter.value("0"), LowerRoman.value("0"), LowerLetter.value("9")], [None; 3]);
}
