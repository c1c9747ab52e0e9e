//! Quotes and callouts. Word has only their paragraphs' styles and indents, which also tell how they nest.

use tp_tree::{Block, plain_text};

use super::paragraph::Paragraph;
use super::reader::{Reader, Story};
use super::styles::Role;
use crate::flow::{Container, Marker, Position, SAME_INDENT};

/// Deeper ones continue at this depth.
const MAX_DEPTH: usize = 6;
/// What our writer's lists add to an indent, in twentieths of a point.
const LIST_INDENT: i32 = 425;

pub fn container_of(role: Role) -> Option<Container> {
    match role {
        Role::Quote => Some(Container::Quote),
        Role::Callout(kind) | Role::CalloutTitle(kind) => Some(Container::Callout(kind)),
        _ => None,
    }
}

/// Whether what stands at `indent` lies in a quote or callout that stands at `outer`.
pub fn lies_in(indent: i32, outer: i32) -> bool {
    indent > outer.saturating_add_unsigned(SAME_INDENT)
}

impl Reader<'_, '_> {
    pub fn place_in_inset(
        &mut self,
        container: Container,
        block: Block,
        paragraph: &Paragraph,
        mut marker: Option<Marker>,
        position: Position,
        story: &mut Story,
    ) {
        let is_title = matches!(paragraph.role, Role::CalloutTitle(_));
        let quotes = self
            .styles
            .quote_depth(paragraph.style)
            .map_or(1, i32::from)
            .clamp(1, MAX_DEPTH as i32);
        let step = paragraph.style.paragraph.indent.unwrap_or(0) / quotes;
        // An item that opens with a quote is indented like a list in a quote, but has the list's next number.
        let unquoted = Position {
            indent: position.indent.saturating_sub(step.saturating_mul(quotes)),
            ..position
        };
        if let Some(marker) = marker.take_if(|marker| story.flow.counts_on(unquoted, marker)) {
            story.flow.begin_item(unquoted, marker);
        }
        let listed = if marker.is_some() && !is_title { LIST_INDENT } else { 0 };
        // Of the text around the outermost of the `quotes` that are still to enter.
        let outer = |quotes: i32| {
            position
                .indent
                .saturating_sub(listed)
                .saturating_sub(step.saturating_mul(quotes))
                .max(0)
        };

        let (mut depth, mut quotes) = (0, quotes);
        let mut open = story.flow.insets();
        while depth + 1 < MAX_DEPTH
            && let Some((other, around)) = open.next()
        {
            let enters = match (container, other) {
                (Container::Quote, Container::Quote) => quotes > 1,
                // Only a title begins a callout inside something else.
                (Container::Callout(_), _)
                    if !is_title && open.clone().all(|inner| inner.0 != container) =>
                {
                    false
                }
                _ => lies_in(outer(quotes), around),
            };
            if !enters {
                break;
            }
            depth += 1;
            quotes -= i32::from((container, other) == (Container::Quote, Container::Quote));
        }
        drop(open);
        self.has_nested_stories |= depth > 0 || quotes > 1;

        let host = story.flow.within(depth);
        if marker.is_none() || position.level == 0 && host.container().is_none() {
            host.align(if marker.is_none() { outer(quotes) } else { 0 });
        }
        let goes_on = !is_title && host.container() == Some(container);
        if !goes_on && depth == 0 {
            self.mark_page(paragraph.page, story);
        }
        let mut flow = story.flow.within(depth);
        let block = match (container, block) {
            (Container::Callout(kind), Block::Paragraph(mut title)) if is_title => {
                if plain_text(&title) == kind.title() {
                    title.clear();
                }
                return flow.open(container, title, outer(1));
            }
            (_, block) => block,
        };
        for left in (1..=quotes).rev().take(MAX_DEPTH - depth) {
            if !goes_on {
                flow.open(container, Vec::new(), outer(left));
            }
            flow = flow.within(1);
        }
        match marker {
            Some(marker) => flow.item(position, marker, block),
            None => {
                flow.align(position.indent);
                flow.attach(block);
            }
        }
    }
}
