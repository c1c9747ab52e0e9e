//! The boxes that documentation tools call admonitions, alerts, callouts and panels.

use tp_tree::{Block, Callout, CalloutKind, Result, plain_text};

use super::dom::Node;
use super::reader::Reader;

/// Each is the class of a box, and with a kind after it the class of that kind.
const FAMILIES: [&str; 7] = [
    "admonition",
    "alert",
    "callout",
    "confluence-information-macro",
    "markdown-alert",
    "notecard",
    "theme-admonition",
];

impl<'a> Reader<'a, '_> {
    /// Reads `node` if it is a callout, and says whether it was.
    pub fn callout(&mut self, node: Node<'a>, class: &str) -> Result<bool> {
        let Some(kind) = kind(node, class) else { return Ok(false) };
        let is_title = |class: &str| {
            ["title", "header", "heading"].iter().any(|end| class.ends_with(end))
                || class.starts_with("admonitionHeading")
        };
        let title = node.elements().take(2).find(|child| child.classes().any(is_title));
        let (mut title, blocks) = self.titled(node, title)?;
        if plain_text(&title).trim_end_matches(':').eq_ignore_ascii_case(kind.title()) {
            title.clear();
        }
        if !title.is_empty() || !blocks.is_empty() {
            self.flow.blocks.push(Block::Callout(Box::new(Callout { kind, title, blocks })));
        }
        Ok(true)
    }
}

pub fn kind(node: Node, class: &str) -> Option<CalloutKind> {
    let classes = class.split_ascii_whitespace();
    let family = classes.clone().find(|class| FAMILIES.contains(class))?;
    let names =
        classes.map(|class| class.strip_prefix(family).unwrap_or(class).trim_start_matches('-'));
    let named =
        node.attribute("data-callout").into_iter().chain(names).find_map(CalloutKind::named);
    // Sites call many things an alert.
    named.or((family != "alert").then_some(CalloutKind::Note))
}
