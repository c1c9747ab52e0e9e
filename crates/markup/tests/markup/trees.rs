//! Generates trees with every kind of node, and text full of what Markdown takes for markup.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use tp_tree::{
    Align, Block, Boundary, Callout, CalloutKind, Cell, Definition, Details, Document, Image,
    Inline, Item, Link, List, Mark, Meta, Table, Text,
};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "a", "word", "Two words", "1", "20", " ", " ", " ", "  ", "\t", "\u{a0}", "é", "漢", "。", "「", "€",
    "*", "**", "_", "~", "~~", "`", "=", "==", "$", "\\", "[", "]", "(", ")", "<", ">", "&", "!", "|",
    "#", "-", "+", ":", ".", ",", "\"", "'", "^", "@", "/", "{", "}", "1.", "a)", "---", "&amp;", "<b>",
    "[^1]", "[[x]]", "[x]", "[!NOTE]", "https://example.com", "www.example.com", "me@example.com",
];

const EQUATIONS: &[&str] =
    &["x", "2", "a_1 * b_2", "\\frac{a}{b}", "|x| < 1", "\\|v\\|", "\\$5", "a \\\\\n- b", " y "];

const TARGETS: &[&str] = &[
    "https://example.com",
    "#top",
    "a b.md",
    "a(1).png",
    "a)",
    "?a=1&amp;b|$",
    "mailto:me@example.com",
    "",
];

pub fn text() -> impl Strategy<Value = Text> + Clone {
    vec(select(PIECES), 0..5).prop_map(Text::from_iter)
}

fn one_of(choices: &'static [&'static str]) -> impl Strategy<Value = Text> {
    select(choices).prop_map(Text::from)
}

fn title() -> impl Strategy<Value = Text> {
    option::weighted(0.2, text()).prop_map(Option::unwrap_or_default)
}

fn line() -> BoxedStrategy<Vec<Inline>> {
    let image =
        |(target, alt, title, width)| Inline::Image(Box::new(Image { target, alt, title, width }));
    let leaf = prop_oneof![
        12 => text().prop_map(Inline::Text),
        2 => text().prop_map(Inline::Code),
        1 => one_of(EQUATIONS).prop_map(Inline::Math),
        1 => (one_of(TARGETS), text(), title(), option::of(1..900u32)).prop_map(image),
        1 => (0..2usize).prop_map(Inline::FootnoteRef),
        1 => one_of(&["top", "a-b"]).prop_map(Inline::Anchor),
        1 => Just(Inline::SoftBreak),
        1 => Just(Inline::LineBreak),
    ];
    let inline = leaf.prop_recursive(3, 6, 3, |inner| {
        let link = |(target, title, content)| Inline::Link(Box::new(Link { target, title, content }));
        let mark = prop_oneof![select(&Mark::ALL[..]), Just(Mark::Strong), Just(Mark::Emphasis)];
        prop_oneof![
            4 => (mark, vec(inner.clone(), 1..4)).prop_map(|(mark, content)| Inline::Styled(mark, content)),
            1 => (one_of(TARGETS), title(), vec(inner, 0..3)).prop_map(link),
        ]
    });
    vec(inline, 0..5).boxed()
}

fn list(blocks: BoxedStrategy<Vec<Block>>) -> impl Strategy<Value = Block> {
    const LABELS: &[[&str; 3]] =
        &[["(a)", "(b)", "(c)"], ["7.1", "7.2", "7.3"], ["1)", "2)", "3)"], ["Step 1", "*", "9."]];
    let items = vec((option::weighted(0.2, any::<bool>()), blocks), 0..4);
    let labels = option::weighted(0.3, select(LABELS));
    (option::of(0..12u32), any::<bool>(), labels, items).prop_map(
        |(start, loose, labels, items)| {
            let item = |(index, (checked, blocks)): (usize, _)| Item {
                label: labels.map(|labels| labels[index].into()),
                checked,
                blocks,
            };
            let items = items.into_iter().enumerate().map(item).collect();
            Block::List(Box::new(List { start: start.filter(|_| labels.is_none()), loose, items }))
        },
    )
}

fn table(blocks: BoxedStrategy<Vec<Block>>) -> impl Strategy<Value = Block> {
    let span = || prop_oneof![15 => Just(1), 1 => 2..4u32];
    let content = prop_oneof![
        4 => text().prop_map(Cell::text),
        4 => line().prop_map(|line| Cell::from(vec![Block::Paragraph(line)])),
        1 => blocks.prop_map(Cell::from),
    ];
    let cell = (content, span(), span()).prop_map(|(cell, colspan, rowspan)| Cell {
        colspan,
        rowspan,
        ..cell
    });
    let aligns = vec(select(&[Align::Default, Align::Left, Align::Center, Align::Right][..]), 0..3);
    let caption = option::weighted(0.15, line()).prop_map(Option::unwrap_or_default);
    (caption, aligns, 0..3usize, vec(vec(cell, 0..3), 0..4)).prop_map(
        |(caption, alignments, header_rows, rows)| {
            Block::Table(Box::new(Table { caption, alignments, header_rows, rows }))
        },
    )
}

fn blocks() -> impl Strategy<Value = Vec<Block>> + Clone {
    use CalloutKind::{Caution, Important, Note, SpeakerNotes, Tip, Warning};
    let code = (one_of(&["", "rust", "mermaid", "math", "c++ x"]), vec(text(), 0..3));
    let leaf = prop_oneof![
        8 => line().prop_map(Block::Paragraph),
        2 => (1..7u8, line()).prop_map(|(level, content)| Block::Heading { level, content }),
        1 => code.prop_map(|(language, lines)| Block::code(language, lines.join("\n"))),
        1 => one_of(EQUATIONS).prop_map(Block::Math),
        1 => Just(Block::Rule),
        1 => prop_oneof![
            (1..9u32).prop_map(Boundary::Page),
            (1..9u32).prop_map(Boundary::Slide),
            text().prop_map(Boundary::Sheet),
        ].prop_map(Block::Boundary),
    ];
    let block = leaf.prop_recursive(3, 10, 3, |inner| {
        let blocks = vec(inner, 0..3).boxed();
        let kind = select(&[Note, Tip, Important, Warning, Caution, SpeakerNotes][..]);
        let entry = (line(), blocks.clone()).prop_map(|(term, blocks)| Definition { term: [term, vec![Inline::text("a")]].concat(), blocks });
        prop_oneof![
            4 => list(blocks.clone()),
            3 => table(blocks.clone()),
            1 => vec(entry, 0..3).prop_map(Block::Definitions),
            1 => blocks.clone().prop_map(Block::Quote),
            1 => (kind, line(), blocks.clone())
                .prop_map(|(kind, title, blocks)| Block::Callout(Box::new(Callout { kind, title, blocks }))),
            1 => (line(), blocks)
                .prop_map(|(summary, blocks)| Block::Details(Box::new(Details { summary, blocks }))),
        ]
    });
    vec(block, 0..3).boxed()
}

pub fn document() -> impl Strategy<Value = Document> {
    let field = || option::weighted(0.1, text().prop_map(String::from));
    let properties = option::weighted(0.1, Just(("tags".to_owned(), "\n  - a\n  - b".to_owned())));
    let meta = (field(), field(), field(), field(), properties).prop_map(
        |(title, author, date, language, properties)| Meta {
            title,
            author,
            date,
            language,
            properties: properties.into_iter().collect(),
        },
    );
    (meta, blocks(), vec(blocks(), 0..3)).prop_map(|(meta, blocks, footnotes)| {
        let mut document = Document { meta, blocks, footnotes, ..Document::default() };
        let count = document.footnotes.len();
        document.retain_inlines(
            |inline| !matches!(inline, Inline::FootnoteRef(index) if *index >= count),
        );
        document
    })
}
