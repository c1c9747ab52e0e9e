//! Block-level nodes.

use crate::{Inline, Table, Text};

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Vec<Inline>),
    /// `level` is 1 to 6. A displayed number such as "7.2" is part of `content`.
    Heading {
        level: u8,
        content: Vec<Inline>,
    },
    List(Box<List>),
    Definitions(Vec<Definition>),
    Quote(Vec<Block>),
    Callout(Box<Callout>),
    Details(Box<Details>),
    Code(Box<Code>),
    /// A displayed equation, as LaTeX.
    Math(Text),
    Table(Box<Table>),
    Rule,
    /// Where a page, slide or sheet of the source begins.
    Boundary(Boundary),
}

impl Block {
    pub fn paragraph(text: impl Into<Text>) -> Self {
        Self::Paragraph(vec![Inline::Text(text.into())])
    }

    pub fn heading(level: u8, text: impl Into<Text>) -> Self {
        Self::Heading { level: level.clamp(1, 6), content: vec![Inline::Text(text.into())] }
    }

    pub fn code(language: impl Into<Text>, text: impl Into<String>) -> Self {
        Self::Code(Box::new(Code { language: language.into(), text: text.into() }))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    /// The first item's number, or `None` for bullets and for items that carry their own labels.
    pub start: Option<u32>,
    /// Whether the items are set apart as paragraphs.
    pub loose: bool,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    /// The marker as displayed, where it is neither a bullet nor plain counting: "(a)", "iv.", "7.2".
    pub label: Option<Text>,
    /// Set for a task.
    pub checked: Option<bool>,
    pub blocks: Vec<Block>,
}

impl From<Vec<Block>> for Item {
    fn from(blocks: Vec<Block>) -> Self {
        Self { blocks, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definition {
    pub term: Vec<Inline>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Callout {
    pub kind: CalloutKind,
    /// Empty where the kind's own name is the title.
    pub title: Vec<Inline>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CalloutKind {
    Note,
    Tip,
    Important,
    Warning,
    Caution,
    /// A kind of its own so that shared pages can leave it out.
    SpeakerNotes,
}

impl CalloutKind {
    /// The nearest kind for a name from GitHub, Obsidian or a documentation tool, in lower case.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "note" | "info" | "information" | "todo" | "abstract" | "summary" | "tldr"
            | "seealso" | "example" | "quote" | "cite" | "question" | "help" | "faq" => Self::Note,
            "tip" | "hint" | "success" | "check" | "done" => Self::Tip,
            "important" => Self::Important,
            "warning" | "warn" | "attention" => Self::Warning,
            "caution" | "danger" | "error" | "failure" | "fail" | "missing" | "bug" => {
                Self::Caution
            }
            _ => return None,
        })
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Note => "Note",
            Self::Tip => "Tip",
            Self::Important => "Important",
            Self::Warning => "Warning",
            Self::Caution => "Caution",
            Self::SpeakerNotes => "Speaker notes",
        }
    }
}

/// A section that folds away under its summary.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub summary: Vec<Inline>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Code {
    /// Empty where unknown. `mermaid` marks a diagram.
    pub language: Text,
    /// The lines, with no line end after the last.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Boundary {
    Page(u32),
    Slide(u32),
    Sheet(Text),
}

/// The place as a receipt or a citation names it: "page 14", "sheet Costs".
impl std::fmt::Display for Boundary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Page(number) => write!(f, "page {number}"),
            Self::Slide(number) => write!(f, "slide {number}"),
            Self::Sheet(name) => write!(f, "sheet {name}"),
        }
    }
}
