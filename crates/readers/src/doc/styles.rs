//! What a paragraph's style adds to its own properties.

use tp_office::docx::{Role, role_named};

use tp_tree::{Mark, Marks};

use super::binary::{File, Table, counted_units};
use super::properties::{HIDDEN, OPPOSITE_OF_STYLE, property};
use crate::legacy::{number, utf16};

const OUTLINE_LEVEL: usize = 0x2640;
const MAX_INHERITANCE: usize = 16;

struct Style<'a> {
    role: Option<Role>,
    base: usize,
    paragraph: &'a [u8],
    characters: &'a [u8],
}

pub struct Styles<'a> {
    styles: Vec<Option<Style<'a>>>,
    pub any_hides: bool,
}

impl<'a> Styles<'a> {
    pub fn read(file: &'a File) -> Self {
        let sheet = file.table(Table::Styles);
        let [header, count, fixed] = [0, 2, 4].map(|at| number::<2>(sheet, at).unwrap_or(0));
        let mut rest = sheet.get(2 + header..).unwrap_or_default();
        let next = || {
            let record;
            (record, rest) = rest.get(2..)?.split_at_checked(number::<2>(rest, 0)?)?;
            Some(style(record, fixed))
        };
        let styles: Vec<_> = std::iter::from_fn(next).take(count).collect();
        let any_hides =
            styles.iter().flatten().any(|style| property(style.characters, HIDDEN).is_some());
        Self { styles, any_hides }
    }

    /// `paragraph` is a style's number followed by changes.
    pub fn property(&self, paragraph: &[u8], code: usize) -> Option<usize> {
        property(paragraph.get(2..)?, code)
            .or_else(|| self.ancestry(paragraph).find_map(|style| property(style.paragraph, code)))
    }

    /// The marks of a run's character style that the run does not set for itself.
    pub fn marks(&self, style: usize, run: &[u8]) -> Marks {
        let (mut marks, style) = (Marks::NONE, style.to_le_bytes());
        for (mark, code) in
            [(Mark::Strong, 0x0835), (Mark::Emphasis, 0x0836), (Mark::Strike, 0x0837)]
        {
            let styled = self.ancestry(&style).find_map(|style| property(style.characters, code));
            marks.set(
                mark,
                matches!(
                    (styled, property(run, code)),
                    (Some(1 | OPPOSITE_OF_STYLE), None | Some(0x80))
                ),
            );
        }
        marks
    }

    /// `owner` begins with a style's number.
    pub fn hides(&self, owner: &[u8]) -> bool {
        let mut is_flipped = false;
        for value in self.ancestry(owner).filter_map(|style| property(style.characters, HIDDEN)) {
            match value {
                0 | 1 => return (value == 1) != is_flipped,
                _ => is_flipped ^= value == OPPOSITE_OF_STYLE,
            }
        }
        is_flipped
    }

    pub fn role(&self, paragraph: &[u8]) -> Role {
        match (
            // An author's or a date's style only borrows the look of the title.
            self.ancestry(paragraph).enumerate().find_map(|(above, style)| {
                style.role.filter(|role| above == 0 || *role != Role::Title)
            }),
            self.property(paragraph, OUTLINE_LEVEL),
        ) {
            (Some(Role::Heading(_)), Some(9)) | (None, None | Some(9..)) => Role::Body,
            (Some(role), _) => role,
            (None, Some(level)) => Role::Heading(level as u8 + 1),
        }
    }

    fn ancestry(&self, paragraph: &[u8]) -> impl Iterator<Item = &Style<'a>> {
        let get = |index: usize| self.styles.get(index)?.as_ref();
        std::iter::successors(number::<2>(paragraph, 0).and_then(get), move |style| get(style.base))
            .take(MAX_INHERITANCE)
    }
}

/// Built-in styles are known by number, since their names are translated.
fn style(record: &[u8], fixed: usize) -> Option<Style<'_>> {
    let (name, rest) = counted_units(record.get(fixed..)?)?;
    let role = match number::<2>(record, 0)? & 0xFFF {
        0 => None,
        level @ 1..=9 => Some(Role::Heading(level as u8)),
        62 => Some(Role::Title),
        _ => role_named(&utf16(name).to_lowercase()),
    };
    // Each list of changes follows its size, and is padded to an even one.
    let list = |at: usize| rest.get(at + 2..)?.get(..number::<2>(rest, at)?);
    let first = list(2).unwrap_or_default();
    let (paragraph, characters) = match number::<2>(record, 2)? & 0xF {
        // A paragraph style repeats its own number before its changes.
        1 => (first.get(2..), list(4 + first.len().next_multiple_of(2))),
        _ => (None, Some(first)),
    };
    Some(Style {
        role,
        base: number::<2>(record, 2)? >> 4,
        paragraph: paragraph.unwrap_or_default(),
        characters: characters.unwrap_or_default(),
    })
}
