//! Names for the places that links inside a document lead to.

use foldhash::fast::RandomState;

use crate::{Block, Document, Inline, Text, plain_text, walk_inlines};

// Fast, and seeded because the keys come from files.
type HashMap<K, V> = std::collections::HashMap<K, V, RandomState>;
type HashSet<K> = std::collections::HashSet<K, RandomState>;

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
        let mut base = String::with_capacity(heading.len());
        for c in heading.trim().chars() {
            match c {
                ' ' => base.push('-'),
                '-' | '_' | '0'..='9' | 'a'..='z' | 'A'..='Z' => base.push(c.to_ascii_lowercase()),
                _ if !c.is_ascii() && c.is_alphanumeric() => base.extend(c.to_lowercase()),
                _ => {}
            }
        }
        if base.is_empty() { "section".into() } else { base }
    }
}

impl Document {
    /// Leaves only the anchors that a careful writer would have typed: a link to an anchor in a
    /// heading now uses the heading's own name, and anchors that nothing links to go.
    ///
    /// Readers emit every bookmark and `id` as an anchor and call this last.
    pub fn resolve_anchors(&mut self) {
        self.resolve(true);
    }

    /// The same, and a link to a name that no anchor has leaves only its words.
    pub fn resolve_anchors_and_dead_links(&mut self) {
        self.resolve(false);
    }

    fn resolve(&mut self, keeps_dead_links: bool) {
        let mut wanted = HashSet::default();
        let mut has_anchors = false;
        self.for_each_inline(|inline| match inline {
            Inline::Link(link) => wanted.extend(link.target.strip_prefix('#').map(Text::from)),
            Inline::Anchor(_) => has_anchors = true,
            _ => {}
        });
        let mut renamed = HashMap::default();
        if has_anchors {
            if !wanted.is_empty() {
                renamed = self.take_heading_anchors(&mut wanted);
            }
            // Removing a name as it is met also drops later anchors that repeat it.
            self.retain_inlines(
                |inline| !matches!(inline, Inline::Anchor(name) if !wanted.remove(name)),
            );
        }
        let dead = if keeps_dead_links { HashSet::default() } else { wanted };
        if renamed.is_empty() && dead.is_empty() {
            return;
        }
        self.retain_links(|link| {
            let Some(name) = link.target.strip_prefix('#') else { return true };
            let Some(target) = renamed.get(name) else { return !dead.contains(name) };
            link.target = target.clone();
            true
        });
    }

    /// Moves the names that stand in a heading out of `wanted`, each with the link target that replaces it.
    fn take_heading_anchors(&self, wanted: &mut HashSet<Text>) -> HashMap<Text, Text> {
        let mut slugs = Slugs::default();
        let mut renamed = HashMap::default();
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
