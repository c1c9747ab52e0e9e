//! Finds a page's article.
//!
//! The Readability algorithm says which text belongs to it, but also rewrites what it keeps and
//! discards code, tables and callouts as clutter. So it only votes: the page itself is what is
//! read, less the parts that lost and hold nothing of that kind.

use dom_smoothie::Readability;
use rustc_hash::FxHashSet;
use tp_tree::{Meta, NoteKind, Receipt, one_line};

use super::callouts;
use super::dom::{Id, Node};
use super::elements::{heading_level, is_block};

const NUMBER: &str = "data-node-number";

/// The nodes that are not part of the article. Fills the gaps in `meta`.
pub fn find(root: Node, meta: &mut Meta, receipt: &mut Receipt) -> Option<FxHashSet<Id>> {
    let article = Readability::new(root.to_numbered_html(NUMBER), None, None)
        .and_then(|mut page| page.parse());
    let Some(article) = article.ok().filter(|article| article.length > 0) else {
        receipt.note(NoteKind::Guessed, "no article stands out, so the whole page was read", "");
        return None;
    };
    let numbered = format!("{NUMBER}=\"");
    let chosen: FxHashSet<Id> = article
        .content
        .split(&numbered)
        .skip(1)
        .filter_map(|rest| rest.split('"').next()?.parse().ok())
        .collect();
    let mut kept = FxHashSet::default();
    let is_content = |node: &Node| node.as_text().is_some() || node.is("img");
    for node in root.descendants().filter(|node| chosen.contains(&node.id) && is_content(node)) {
        // Stops at the first ancestor that an earlier node has added.
        let _ = std::iter::once(node).chain(node.ancestors()).all(|node| kept.insert(node.id));
    }
    let body = innermost(root, &kept);
    let is_title =
        |node: &Node| node.is("h1") && node.has_text() && article.title.contains(&node.words());
    let title = root.descendants().find(is_title);
    kept.extend(
        title
            .into_iter()
            .flat_map(|title| title.ancestors().chain([title]).chain(title.descendants()))
            .map(|node| node.id),
    );

    let mut left_out = FxHashSet::default();
    let mut open = vec![(root, false)];
    while let Some((node, mut in_body)) = open.pop() {
        in_body |= node.id == body.id;
        for child in node.children() {
            if child.has_class("mw-editsection") {
                left_out.insert(child.id);
            } else if kept.contains(&child.id) {
                open.push((child, in_body));
            } else if !(in_body && belongs(child)) {
                left_out.insert(child.id);
            }
        }
    }
    receipt.note(NoteKind::Dropped, "the page around the article", "");
    meta.title = Some(article.title).filter(|title| !title.is_empty()).or(meta.title.take());
    meta.author = meta.author.take().or(article.byline.map(|byline| one_line(&byline).into()));
    meta.date = meta.date.take().or(article.published_time);
    Some(left_out)
}

/// The smallest element that holds everything kept.
fn innermost<'a>(root: Node<'a>, kept: &FxHashSet<Id>) -> Node<'a> {
    let only_kept_child = |node: &Node<'a>| {
        let mut children = node.children().filter(|child| kept.contains(&child.id));
        children.next().filter(|child| child.is_element() && children.next().is_none())
    };
    std::iter::successors(Some(root), only_kept_child).last().unwrap_or(root)
}

/// Whether something inside the article's element stays although it lost the vote.
fn belongs(node: Node) -> bool {
    let is_chrome = |node: Node| {
        matches!(&**node.name(), "nav" | "footer" | "form" | "button")
            || node.value("role") == "navigation"
    };
    let is_precious = |node: Node| {
        matches!(&**node.name(), "pre" | "math" | "th" | "figure" | "details" | "iframe" | "video")
            || callouts::kind(node, node.value("class")).is_some()
    };
    let is_heading = |node: Node| heading_level(node).is_some();
    let is_box = is_block(node) || matches!(&**node.name(), "ul" | "ol" | "dl" | "table");
    !is_chrome(node)
        && (!is_box
            || matches!(&**node.name(), "p" | "li" | "tr" | "td" | "th" | "ul" | "ol")
                && !is_mostly_links(node)
            || matches!(&**node.name(), "td" | "th")
            || node.elements().next().is_some_and(is_heading) && !node.is_longer_than(100)
            || std::iter::once(node).chain(node.descendants()).any(is_precious))
}

fn is_mostly_links(node: Node) -> bool {
    let length = |node: Node| node.texts().map(|text| text.trim().len()).sum::<usize>();
    let linked: usize = node.descendants().filter(|inner| inner.is("a")).map(length).sum();
    linked * 2 > length(node)
}
