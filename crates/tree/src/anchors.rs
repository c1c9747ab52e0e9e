//! Names for the places that links inside a document lead to.

use std::collections::{HashMap, HashSet};

use crate::{Block, Document, Inline, Text, plain_text, walk_inlines};

/// Gives headings the names that GitHub gives them. Ask once for each heading, in reading order.
#[derive(Debug, Default)]
pub struct Slugs {
    repeats: HashMap<String, u32>,
}

impl Slugs {
    pub fn name(&mut self, heading: &[Inline]) -> String {
        self.name_text(&plain_text(heading))
    }

    pub fn name_text(&mut self, heading: &str) -> String {
        let base = Self::base(heading);
        let mut name = base.clone();
        while self.repeats.contains_key(&name) {
            let repeat = self.repeats.entry(base.clone()).or_default();
            *repeat += 1;
            name = format!("{base}-{repeat}");
        }
        self.repeats.insert(name.clone(), 0);
        name
    }

    /// The name of the first heading with this text.
    pub fn base(heading: &str) -> String {
        let kept =
            heading.trim().chars().filter(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
        let base: String =
            kept.flat_map(char::to_lowercase).map(|c| if c == ' ' { '-' } else { c }).collect();
        if base.is_empty() { "section".into() } else { base }
    }
}

impl Document {
    /// Leaves only the anchors that a careful writer would have typed: a link to an anchor in a
    /// heading now uses the heading's own name, and anchors that nothing links to go.
    ///
    /// Readers emit every bookmark and `id` as an anchor and call this last.
    pub fn resolve_anchors(&mut self) {
        let mut wanted = HashSet::new();
        let mut has_anchors = false;
        self.for_each_inline(|inline| match inline {
            Inline::Link(link) => wanted.extend(link.target.strip_prefix('#').map(Text::from)),
            Inline::Anchor(_) => has_anchors = true,
            _ => {}
        });
        if !has_anchors {
            return;
        }
        if !wanted.is_empty() {
            let renamed = self.take_heading_anchors(&mut wanted);
            self.for_each_inline_mut(|inline| {
                if let Inline::Link(link) = inline
                    && let Some(target) =
                        link.target.strip_prefix('#').and_then(|name| renamed.get(name))
                {
                    link.target = target.clone();
                }
            });
        }
        // Removing a name as it is met also drops later anchors that repeat it.
        self.retain_inlines(
            |inline| !matches!(inline, Inline::Anchor(name) if !wanted.remove(name)),
        );
    }

    /// Moves the names that stand in a heading out of `wanted`, each with the link target that replaces it.
    fn take_heading_anchors(&self, wanted: &mut HashSet<Text>) -> HashMap<Text, Text> {
        let mut slugs = Slugs::default();
        let mut renamed = HashMap::new();
        self.for_each_block(|block| {
            let Block::Heading { content, .. } = block else { return };
            let slug = slugs.name(content);
            walk_inlines(content, &mut |inline| {
                if let Inline::Anchor(name) = inline
                    && let Some(name) = wanted.take(name)
                {
                    renamed.insert(name, format!("#{slug}").into());
                }
            });
        });
        renamed
    }
}
