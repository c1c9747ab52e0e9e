//! Gives a finished paragraph its place, by its style and its number.

use tp_office::docx::{Headings, Role, Type};
use tp_office::flow::{Container, Flow, Marker, Position};
use tp_office::line::{prefix, unwrap_mark};
use tp_tree::{Block, Inline, Mark, walk_inlines};

#[derive(Default)]
pub struct Paragraph {
    pub role: Role,
    pub marker: Option<Marker>,
    pub position: Position,
    pub set: Type,
    pub content: Vec<Inline>,
}

impl Paragraph {
    /// `headings` is given for the body's own paragraphs, which large type may yet make headings.
    pub fn add_to(self, flow: &mut Flow, mut headings: Option<&mut Headings>) {
        let Self { role, marker, position, set, mut content } = self;
        let level = match role {
            Role::Title => Some(1),
            Role::Heading(level) => Some(level.clamp(1, 6)),
            _ => None,
        };
        if let Some(headings) = headings.as_mut().filter(|_| !content.is_empty()) {
            headings.are_styled |= matches!(role, Role::Heading(_));
            headings.has_title |= role == Role::Title;
            headings.count(set);
        }
        match (level, marker) {
            (_, None) if role == Role::Code => flow.code("", &lines(&content), true),
            _ if content.is_empty() => {}
            (Some(level), marker) => {
                unwrap_mark(&mut content, Mark::Strong);
                unwrap_mark(&mut content, Mark::Emphasis);
                let label = marker.and_then(|marker| match marker {
                    Marker::Number(number) => Some(format!("{number}.").into()),
                    Marker::Label(label) => Some(label),
                    _ => None,
                });
                prefix(&mut content, label);
                flow.push(Block::Heading { level, content });
            }
            (None, Some(marker)) => flow.item(position, marker, Block::Paragraph(content)),
            (None, None) => {
                let block = block(content);
                match (flow.align(position.indent), role) {
                    (_, Role::Quote) => flow.inside(Container::Quote).attach(block),
                    (true, _) => flow.attach(block),
                    (false, _) => {
                        let index = flow.push(block);
                        headings.into_iter().for_each(|headings| headings.consider(index, set));
                    }
                }
            }
        }
    }
}

/// An equation that stands alone is displayed.
pub fn block(mut content: Vec<Inline>) -> Block {
    match &mut content[..] {
        [Inline::Math(latex)] => Block::Math(std::mem::take(latex)),
        _ => Block::Paragraph(content),
    }
}

/// Counts a run towards how its paragraph is set. `size` is in half points.
pub fn measure(set: &mut Type, text: &str, size: u8, is_bold: bool) {
    if !text.trim_ascii().is_empty() {
        *set = Type {
            size: set.size.min(size),
            is_bold: set.is_bold && is_bold,
            length: set.length + text.len(),
        };
    }
}

fn lines(content: &[Inline]) -> String {
    let mut text = String::new();
    walk_inlines(content, &mut |inline| match inline {
        Inline::Text(run) | Inline::Code(run) => text.push_str(run),
        Inline::LineBreak => text.push('\n'),
        _ => {}
    });
    text
}
