//! Code, with the language that highlighters leave in class names.

use tp_tree::limits::check_nesting;
use tp_tree::{Block, Inline, Result, one_line, plain_text};

use super::dom::Node;
use super::elements::is_block;
use super::reader::Reader;
use super::{HELD, Held};

#[derive(Default)]
struct Listing {
    text: String,
    /// What a code block cannot hold. It follows the block.
    extras: Vec<Inline>,
}

impl<'a> Reader<'a, '_> {
    pub fn code(&mut self, node: Node<'a>) -> Result<()> {
        self.flow.code_depth += 1;
        self.children(node)?;
        self.flow.end_code();
        Ok(())
    }

    pub fn code_block(&mut self, node: Node<'a>) -> Result<()> {
        let mut listing = Listing::default();
        self.listing(node, &mut listing, 0)?;
        let text = listing.text.trim_end().trim_start_matches('\n');
        if !text.is_empty() {
            self.flow.block(Block::code(language(node), text));
        }
        if !listing.extras.is_empty() {
            let mut seen = rustc_hash::FxHashSet::default();
            listing.extras.retain(
                |extra| matches!(extra, Inline::Link(link) if seen.insert(link.target.clone())),
            );
            let line =
                listing.extras.into_iter().flat_map(|extra| [Inline::text(" · "), extra]).skip(1);
            self.flow.end_paragraph();
            self.flow.blocks.push(Block::Paragraph(line.collect()));
        }
        Ok(())
    }

    fn listing(&mut self, node: Node<'a>, listing: &mut Listing, depth: usize) -> Result<()> {
        const GUTTERS: [&str; 6] =
            ["lineno", "linenos", "line-number", "line-numbers-rows", "lnt", "ln"];
        check_nesting(depth)?;
        let end_line = |text: &mut String| {
            text.extend((!text.is_empty() && !text.ends_with('\n')).then_some('\n'))
        };
        for child in node.children() {
            if let Some(text) = child.as_text() {
                listing.text.extend(text.chars().map(|c| if c == '\u{a0}' { ' ' } else { c }));
                continue;
            }
            let is_gutter =
                child.is("span") && child.classes().any(|class| GUTTERS.contains(&class));
            if !child.is_element() || is_gutter || child.is("button") || !self.enters(child) {
                continue;
            }
            if let Some(held) =
                child.attribute(HELD).and_then(|at| self.held.get_mut(at.parse::<usize>().ok()?))
            {
                listing.text.push_str(&match held.take_if(|held| {
                    matches!(held, Held::Inline(_) | Held::Block(Block::Paragraph(_)))
                }) {
                    Some(Held::Block(Block::Paragraph(line))) => {
                        format!("\n{}\n", plain_text(&line))
                    }
                    Some(Held::Inline(inline)) => plain_text(&[inline]),
                    _ => String::new(),
                });
            }
            if child.is("math") {
                listing.text.push_str(&self.latex(child));
                continue;
            }
            if child.is("br") {
                listing.text.push('\n');
            } else if is_block(child) {
                end_line(&mut listing.text);
            }
            let start = listing.text.len();
            self.listing(child, listing, depth + 1)?;
            let (href, shown) = (child.value("href"), listing.text[start..].trim());
            let is_inner = href.starts_with('#') || self.targets.links.contains_key(&child.id);
            let says_more = !shown.is_empty() && href.trim_start_matches("mailto:") != shown;
            if !is_inner
                && says_more
                && let Some(target) = self.outside_target(href)
            {
                listing.extras.push(Inline::link(target, vec![Inline::text(one_line(shown))]));
            }
            if is_block(child) {
                end_line(&mut listing.text);
            }
        }
        Ok(())
    }
}

fn language(pre: Node<'_>) -> &str {
    const PREFIXES: [&str; 5] =
        ["language-", "lang-", "highlight-source-", "highlight-text-", "highlight-"];
    const NO_LANGUAGE: [&str; 6] = ["none", "default", "text", "plain", "plaintext", "rouge"];
    let code = pre.elements().find(|child| child.is("code"));
    let mut nearest = code.into_iter().chain([pre]).chain(pre.ancestors().take(2));
    let named = nearest.find_map(|node| {
        let prefixed = node.classes().find_map(|class| {
            PREFIXES.iter().find_map(|prefix| class.trim_start_matches("mw-").strip_prefix(prefix))
        });
        let mut after_keyword =
            node.classes().skip_while(|class| !matches!(*class, "sourceCode" | "brush:"));
        let own = ["data-lang", "data-language"].into_iter().find_map(|name| node.attribute(name));
        let is_diagram = node.has_class("mermaid").then_some("mermaid");
        // GitHub writes the language where others would write "en".
        let lang = node.attribute("lang").filter(|_| node.id == pre.id && code.is_some());
        own.or(prefixed).or(after_keyword.nth(1)).or(is_diagram).or(lang)
    });
    let name = named.unwrap_or_default().trim_start_matches("lang-").trim_end_matches(';');
    if NO_LANGUAGE.contains(&name) { "" } else { name }
}
