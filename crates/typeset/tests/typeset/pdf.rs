use tp_tree::{Block, Cell, CellContent, Document, Inline, Paper, ReadOptions, Receipt, Table};
use tp_typeset::pdf::{self, Options};

use super::{drawn, notes, read};

struct Set {
    bytes: Vec<u8>,
    notes: Vec<String>,
}

impl Set {
    fn with(document: &Document, options: &Options) -> Self {
        let mut receipt = Receipt::default();
        Self {
            bytes: pdf::write(document, options, &mut receipt).expect("a PDF"),
            notes: notes(&receipt),
        }
    }

    fn new(document: &Document) -> Self {
        Self::with(document, &Options::default())
    }

    fn read_back(&self) -> Document {
        let (options, mut receipt) = (ReadOptions::default(), Receipt::default());
        tp_readers::pdf::read(&self.bytes, &options, &mut receipt).expect("a PDF")
    }

    /// Without spaces. The reader leaves out what is covered or off the page.
    fn visible_text(&self) -> String {
        let document = self.read_back();
        let mut text = String::new();
        document.for_each_block(|block| {
            block.for_each_line(&mut |line| text += &tp_tree::plain_text(line));
            match block {
                Block::Code(code) => text += &code.text,
                Block::Table(table) => table.rows.iter().flatten().for_each(|cell| {
                    if let CellContent::Text(words) = &cell.content {
                        text += words;
                    }
                }),
                _ => {}
            }
        });
        text.split_whitespace().collect()
    }

    /// How often the file's own syntax has `part`, with spaces left out.
    fn count(&self, part: &str) -> usize {
        String::from_utf8_lossy(&self.bytes).replace(' ', "").matches(part).count()
    }
}

fn table(columns: usize, rows: usize) -> Document {
    let row = |row| (0..columns).map(|column| Cell::text(format!("Item{row}x{column}z"))).collect();
    let table = Table { header_rows: 1, rows: (0..rows).map(row).collect(), ..Table::default() };
    vec![Block::Table(table.into())].into()
}

#[test]
fn a_wide_table_shrinks_then_turns_the_page_then_continues_in_parts() {
    for (columns, is_turned, is_cut) in [(9, false, false), (14, true, false), (40, true, true)] {
        let set = Set::new(&table(columns, 2));
        let text = set.visible_text();
        assert!((0..columns).all(|column| text.contains(&format!("Item1x{column}z"))), "{text}");
        assert_eq!(set.count("/MediaBox[00841.") > 0, is_turned, "{columns}");
        assert_eq!(set.notes.concat().contains("continued in parts"), is_cut, "{columns}");
    }
}

#[test]
fn a_row_taller_than_a_page_loses_nothing() {
    let rows =
        vec![vec![Cell::text("a\nb"), Cell::text("c")], vec![Cell::text("tall\n".repeat(90))]];
    let set = Set::new(&vec![Block::Table(Table { rows, ..Table::default() }.into())].into());
    assert_eq!(set.visible_text().matches("tall").count(), 90);
}

#[test]
fn long_words_and_lines_of_code_wrap() {
    let word = "abcdefghij".repeat(30) + "end";
    for block in [Block::paragraph(&*word), Block::code("", &word)] {
        let text = Set::new(&vec![block].into()).visible_text();
        assert!(text.contains(&word), "{text}");
    }
}

#[test]
#[ignore = "needs the Noto fonts"]
fn scripts_without_spaces_wrap_in_the_systems_fonts() {
    let lines = ["日本語の文。".repeat(40), "ภาษาไทย".repeat(60)].map(Block::paragraph);
    let set = Set::new(&Vec::from(lines).into());
    assert!(set.notes.is_empty(), "{:?}", set.notes);
    let text = set.visible_text();
    assert_eq!((text.matches('本').count(), text.matches('ภ').count()), (40, 60));
}

#[test]
fn the_same_document_gives_the_same_bytes() {
    let markdown = "# Plan\n\nText[^a] and $x^2$, größer.\n\n| a |\n|-|\n| b |\n\n[^a]: Note";
    assert!(Set::new(&read(markdown)).bytes == Set::new(&read(markdown)).bytes);
}

#[test]
fn there_are_bookmarks_links_and_a_choice_of_paper() {
    let document =
        read("# Plan\n\n## Costs\n\n[Site](https://example.com/a) [file](file:///a.txt)");
    let set = Set::with(&document, &Options { contents: true, paper: Paper::Letter });
    for part in ["/MediaBox[00612792]", "/Title(Costs)", "/URI(https://example.com/a)"] {
        assert!(set.count(part) > 0, "{part}");
    }
    assert_eq!(set.count("file:"), 0);
    assert_eq!(set.visible_text().matches("Costs").count(), 2);
}

#[test]
fn text_stays_text() {
    const TEXT: &str = r#"\"]#panic()$a$<b>@c//d"#;
    let mut document = Document::from(vec![
        Block::heading(2, TEXT),
        Block::Paragraph(vec![
            Inline::text("Say"),
            Inline::text("(1).at(2)"),
            Inline::Code(TEXT.into()),
        ]),
        Block::code("typst", TEXT),
        Block::Table(Table { rows: vec![vec![Cell::text(TEXT)]], ..Table::default() }.into()),
    ]);
    (document.meta.title, document.meta.author) = (Some(format!("T{TEXT}")), Some(TEXT.into()));
    let text = Set::new(&document).visible_text();
    assert_eq!(text.matches(TEXT).count(), 6, "{text}");
    assert!(text.contains("Say(1).at(2)"), "{text}");
}

#[test]
fn pictures_are_never_read_from_a_file() {
    let picture = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/images/sample.png");
    let set = Set::new(&vec![Block::Paragraph(vec![Inline::image(picture, "Plan")])].into());
    assert_eq!(set.count("/Subtype/Image"), 0);
    assert_eq!(
        set.notes,
        ["dropped: pictures that are missing or in a format that cannot be shown"]
    );
}

#[test]
fn a_character_that_no_font_has_is_reported() {
    let set = Set::new(&vec![Block::paragraph("Größe Ω я \u{50000}")].into());
    assert_eq!(set.notes, ["dropped: characters that no installed font has, shown as boxes"]);
}

#[test]
fn a_diagram_keeps_its_labels_and_covers_no_text() {
    let (mut document, _) = drawn("flowchart TD\nA[Harvest] --> B[Market]");
    document.blocks.insert(0, Block::paragraph("Before"));
    document.blocks.push(Block::paragraph("After"));
    let text = Set::new(&document).visible_text();
    assert!(
        ["Before", "Harvest", "Market", "After"].iter().all(|word| text.contains(word)),
        "{text}"
    );
}

#[test]
fn every_equation_that_assistants_write_is_set() {
    let sources = [
        include_str!("../../../math/tests/math/loose.tex"),
        include_str!("../../../math/tests/math/careful.tex"),
    ];
    let equations = sources.into_iter().flat_map(str::lines).map(|line| Block::Math(line.into()));
    let set = Set::new(&equations.collect::<Vec<_>>().into());
    assert!(!set.notes.concat().contains("equations"), "{:?}", set.notes);
}

#[test]
fn too_many_cells_are_refused_by_number() {
    let error = pdf::write(&table(10, 10_001), &Options::default(), &mut Receipt::default());
    assert!(error.unwrap_err().to_string().contains("100,000 table cells"));
}

#[test]
fn a_long_equation_wraps_and_keeps_its_size() {
    let sum = |terms| (1..=terms).map(|n| format!("{n}00 x")).collect::<Vec<_>>().join(" + ");
    let aligned = format!("\\begin{{aligned}} y &= {} \\\\ &= 1 \\end{{aligned}}", sum(40));
    for latex in [format!("y = {}", sum(40)), aligned] {
        let copies = |count| Set::new(&vec![Block::Math(latex.as_str().into()); count].into());
        let one = copies(1);
        assert!(one.notes.is_empty(), "{:?}", one.notes);
        let text = one.visible_text();
        assert!((1..=40).all(|n| text.contains(&format!("{n}00"))), "{text}");
        // Shrunk to a line each, they would fit one page.
        assert!(copies(16).count("/MediaBox") > 1);
    }
}

#[test]
fn scripts_and_note_marks_do_not_read_as_plain_figures() {
    let markdown = "Of 10<sup>-3</sup> t CO<sub>2</sub> on the 4<sup>th</sup> in 2020[^a].\n\n\
        [^a]: First part.\n\n    Second part.";
    let set = Set::new(&read(markdown));
    let document = set.read_back();
    let text = tp_markup::markdown::write(&document, tp_markup::markdown::Pictures::Linked);
    let expected = "Of 10⁻³ t CO₂ on the 4<sup>th</sup> in 2020[^1].\n\n\
        [^1]: First part.\n\n    Second part.";
    assert!(text.contains(expected), "{text}");
}
