//! The styles that a document can use, and how each looks without a template.

use tp_tree::CalloutKind;

use crate::docx::paragraph::STEP;
use crate::highlight;
use crate::palette::{self, BLUE, FILL, GREEN, INK, LINE, QUIET};

/// Borders lie outside a paragraph's indent, so these keep them inside the margin.
pub const CALLOUT_INDENT: u32 = 200;
pub const CODE_INDENT: u32 = 130;

const MONOSPACE: &str = "<w:rFonts w:ascii=\"Consolas\" w:hAnsi=\"Consolas\" w:cs=\"Consolas\"/>";
const BOLD: &str = "<w:b/><w:bCs/>";
const CENTRED: &str = "<w:jc w:val=\"center\"/>";
const KEEP: &str = "<w:keepNext/><w:keepLines/>";

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Normal,
    /// A template's "Body Text", or else `Normal`.
    HouseText,
    /// Running text: `HouseText`, with space between paragraphs if that has none.
    Body,
    Title,
    Author,
    Date,
    Heading(u8),
    ContentsTitle,
    Contents(u8),
    List,
    Quote,
    /// The second or a deeper one of quotations inside each other.
    InnerQuote(u8),
    Term,
    Definition,
    Callout(CalloutKind),
    CalloutTitle(CalloutKind),
    Summary,
    Code,
    /// Code in the document's first, second or further language.
    Language(usize),
    Figure,
    Rule,
    Caption,
    NormalTable,
    Table,
    TableText,
    SmallTableText,
    FootnoteText,
    Footer,
    FootnoteReference,
    Hyperlink,
    InlineCode,
    Inserted,
    Token(highlight::Kind),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Paragraph,
    /// A paragraph that running text follows.
    Lead,
    Character,
    Table,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Paragraph | Self::Lead => "paragraph",
            Self::Character => "character",
            Self::Table => "table",
        }
    }
}

pub struct Definition {
    pub name: String,
    pub kind: Kind,
    pub base: Option<Style>,
    pub is_words_own: bool,
    pub properties: String,
}

impl Definition {
    pub fn for_language(language: &str) -> Self {
        paragraph(&format!("Source Code {language}"), &[], &[]).based_on(Style::Code)
    }

    /// "heading 1" gives `Heading1`.
    pub fn usual_id(&self) -> String {
        let words = self.name.split(|c: char| !c.is_ascii_alphanumeric());
        let capitalised = words.filter_map(|word| word.split_at_checked(1));
        capitalised.map(|(first, rest)| first.to_uppercase() + rest).collect()
    }

    fn based_on(self, base: Style) -> Self {
        Self { base: Some(base), ..self }
    }

    fn words_own(self) -> Self {
        Self { is_words_own: true, ..self }
    }

    fn lead(self) -> Self {
        Self { kind: Kind::Lead, ..self.words_own() }
    }
}

impl Style {
    /// The indent that the style itself gives.
    pub fn indent(self) -> u32 {
        match self {
            Self::Quote | Self::Definition => STEP,
            Self::InnerQuote(depth) => STEP * u32::from(depth),
            Self::Callout(_) | Self::CalloutTitle(_) => CALLOUT_INDENT,
            Self::Code => CODE_INDENT,
            _ => 0,
        }
    }

    pub(super) fn definition(self) -> Definition {
        let indent = &format!("<w:ind w:left=\"{}\"/>", self.indent());
        let quiet = &colour(QUIET);
        match self {
            Self::Body => {
                paragraph("Spaced Text", &[&spacing(120, 120)], &[]).based_on(Self::HouseText)
            }
            Self::Normal | Self::HouseText => {
                Definition { base: None, ..paragraph("Normal", &[], &[]).words_own() }
            }
            Self::Title => {
                paragraph("Title", &[KEEP, &single(0, 160)], &[BOLD, &colour(INK), &size(48)])
                    .lead()
            }
            Self::Author => paragraph("Author", &[KEEP, &spacing(0, 0)], &[quiet]),
            Self::Date => paragraph("Date", &[&spacing(0, 320)], &[quiet]).words_own(),
            Self::Heading(level) => heading(level),
            Self::ContentsTitle => {
                let looks = [BOLD, &colour(INK), &size(24)];
                paragraph("TOC Heading", &[KEEP, &spacing(320, 120)], &looks).words_own()
            }
            Self::Contents(level) => {
                let indent = format!("<w:ind w:left=\"{}\"/>", 284 * u32::from(level - 1));
                paragraph(&format!("toc {level}"), &[&spacing(0, 50), &indent], &[]).words_own()
            }
            Self::List => paragraph("List Paragraph", &[], &[]).words_own(),
            Self::Quote => paragraph("Quote", &[&bar(LINE, 10), indent], &[quiet]).words_own(),
            Self::InnerQuote(depth) => {
                paragraph(&format!("Quote {depth}"), &[indent], &[]).based_on(Self::Quote)
            }
            Self::Term => paragraph("Definition Term", &[KEEP, &spacing(0, 40)], &[BOLD]),
            Self::Definition => paragraph("Definition", &[indent], &[]),
            Self::Callout(kind) => {
                let (tone, fill) = palette::callout(kind);
                let frame = frame(fill, [(4, 5), (24, 7), (4, 5), (4, 5)], tone);
                let indent = format!("<w:ind w:left=\"{CALLOUT_INDENT}\" w:right=\"110\"/>");
                let layout = [&*frame, &shading(fill), &spacing(0, 200), &indent];
                paragraph(&format!("Callout {}", kind.title()), &layout, &[])
            }
            Self::CalloutTitle(kind) => {
                let name = format!("Callout {} Title", kind.title());
                paragraph(
                    &name,
                    &[KEEP, &spacing(200, 40)],
                    &[BOLD, &colour(palette::callout(kind).0)],
                )
                .based_on(Self::Callout(kind))
            }
            Self::Summary => paragraph("Summary", &[KEEP, &spacing(0, 60)], &[BOLD]),
            Self::Code | Self::Language(_) => {
                let frame = frame(FILL, [(4, 6); 4], FILL);
                let indent = format!("<w:ind w:left=\"{CODE_INDENT}\" w:right=\"{CODE_INDENT}\"/>");
                let left = "<w:jc w:val=\"left\"/>";
                let layout = [&*frame, &shading(FILL), &single(120, 220), &indent, left];
                paragraph("Source Code", &layout, &[MONOSPACE, "<w:noProof/>", &size(18)])
            }
            Self::Figure => paragraph("Figure", &[&single(120, 200), CENTRED], &[]),
            Self::Rule => {
                let border = format!("<w:pBdr>{}</w:pBdr>", border("bottom", 6, 1, LINE));
                paragraph("Horizontal Rule", &[&border, &single(0, 280)], &[&size(12)])
            }
            Self::Caption => {
                paragraph("caption", &[KEEP, &spacing(160, 80)], &[quiet, &size(19)]).words_own()
            }
            Self::NormalTable => Definition {
                kind: Kind::Table,
                base: None,
                properties: format!("<w:tblPr>{}</w:tblPr>", cell_margins(0)),
                ..paragraph("Normal Table", &[], &[]).words_own()
            },
            Self::Table => table(),
            Self::TableText => paragraph("Table Text", &[&single(30, 30)], &[&size(19)]),
            Self::SmallTableText => {
                paragraph("Table Text Small", &[], &[&size(15)]).based_on(Self::TableText)
            }
            Self::FootnoteText => {
                paragraph("footnote text", &[&single(0, 60)], &[&size(17)]).words_own()
            }
            Self::Footer => {
                let layout = [&*single(0, 0), CENTRED];
                paragraph("footer", &layout, &[quiet, &size(17)]).words_own()
            }
            Self::FootnoteReference => {
                character("footnote reference", &["<w:vertAlign w:val=\"superscript\"/>"])
                    .words_own()
            }
            Self::Hyperlink => {
                character("Hyperlink", &[&colour(BLUE), "<w:u w:val=\"single\"/>"]).words_own()
            }
            Self::InlineCode => {
                character("Verbatim Char", &[MONOSPACE, "<w:noProof/>", &shading(FILL)])
            }
            Self::Inserted => character("Inserted", &[&colour(GREEN), "<w:u w:val=\"single\"/>"]),
            Self::Token(kind) => {
                character(&format!("Token {}", kind.name()), &[&colour(palette::token(kind))])
            }
        }
    }
}

fn heading(level: u8) -> Definition {
    let (half_points, before, ink) = match level {
        1 => (36, 440, INK),
        2 => (28, 360, INK),
        3 => (24, 280, INK),
        4 => (21, 240, INK),
        5 => (21, 240, QUIET),
        _ => (19, 240, QUIET),
    };
    let outline = format!("<w:outlineLvl w:val=\"{}\"/>", level - 1);
    let (layout, looks) =
        ([KEEP, &single(before, 120), &outline], [BOLD, &colour(ink), &size(half_points)]);
    paragraph(&format!("heading {level}"), &layout, &looks).lead()
}

fn table() -> Definition {
    let sides = ["top", "left", "bottom", "right", "insideH", "insideV"];
    let borders = sides.map(|side| border(side, 4, 0, LINE)).concat();
    let properties = format!(
        "<w:tblPr><w:tblBorders>{borders}</w:tblBorders>{}</w:tblPr>\
         <w:tblStylePr w:type=\"firstRow\"><w:rPr>{BOLD}</w:rPr><w:tcPr>{}</w:tcPr></w:tblStylePr>",
        cell_margins(40),
        shading(FILL),
    );
    let base = Some(Style::NormalTable);
    Definition { name: "Table".into(), kind: Kind::Table, base, is_words_own: false, properties }
}

/// `layout` and `looks` must each be in the schema's order.
fn paragraph(name: &str, layout: &[&str], looks: &[&str]) -> Definition {
    Definition {
        name: name.into(),
        kind: Kind::Paragraph,
        base: Some(Style::Normal),
        is_words_own: false,
        properties: format!("<w:pPr>{}</w:pPr><w:rPr>{}</w:rPr>", layout.concat(), looks.concat()),
    }
}

fn character(name: &str, looks: &[&str]) -> Definition {
    let properties = format!("<w:rPr>{}</w:rPr>", looks.concat());
    Definition {
        name: name.into(),
        kind: Kind::Character,
        base: None,
        is_words_own: false,
        properties,
    }
}

fn colour(hex: &str) -> String {
    format!("<w:color w:val=\"{hex}\"/>")
}

fn size(half_points: u32) -> String {
    format!("<w:sz w:val=\"{half_points}\"/><w:szCs w:val=\"{half_points}\"/>")
}

fn shading(hex: &str) -> String {
    format!("<w:shd w:val=\"clear\" w:color=\"auto\" w:fill=\"{hex}\"/>")
}

fn spacing(before: u32, after: u32) -> String {
    format!("<w:spacing w:before=\"{before}\" w:after=\"{after}\"/>")
}

/// Spacing for lines set close together.
fn single(before: u32, after: u32) -> String {
    format!(
        "<w:spacing w:before=\"{before}\" w:after=\"{after}\" w:line=\"252\" w:lineRule=\"auto\"/>"
    )
}

/// `weight` is in eighths of a point, and `gap` in points.
fn border(side: &str, weight: u32, gap: u32, hex: &str) -> String {
    format!("<w:{side} w:val=\"single\" w:sz=\"{weight}\" w:space=\"{gap}\" w:color=\"{hex}\"/>")
}

fn bar(hex: &str, gap: u32) -> String {
    format!("<w:pBdr>{}</w:pBdr>", border("left", 18, gap, hex))
}

/// Borders in the ground's colour give a shaded paragraph its padding.
fn frame(fill: &str, sides: [(u32, u32); 4], left: &str) -> String {
    let names = ["top", "left", "bottom", "right"].into_iter().zip(sides);
    let borders = names.map(|(side, (weight, gap))| {
        border(side, weight, gap, if side == "left" { left } else { fill })
    });
    format!("<w:pBdr>{}</w:pBdr>", borders.collect::<String>())
}

fn cell_margins(vertical: u32) -> String {
    let sides = [("top", vertical), ("left", 100), ("bottom", vertical), ("right", 100)];
    let margins = sides.map(|(side, width)| format!("<w:{side} w:w=\"{width}\" w:type=\"dxa\"/>"));
    format!("<w:tblCellMar>{}</w:tblCellMar>", margins.concat())
}
