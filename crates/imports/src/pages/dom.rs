//! Each program's markup is rewritten as ordinary HTML, which the HTML reader then takes.

use dom_query::{Document as Dom, NodeRef};
use quick_xml::escape::escape;
use quick_xml::events::Event;
use tp_tree::limits::check_nesting;
use tp_tree::{Block, Document, Error, ReadOptions, Receipt, Result, walk_blocks_mut};

pub struct Reading<'a> {
    pub options: &'a ReadOptions,
    pub receipt: &'a mut Receipt,
}

impl Reading<'_> {
    pub fn read(&mut self, html: &str) -> Result<Document> {
        let options = ReadOptions { article: false, ..*self.options };
        let mut document = tp_markup::html::read_text(html, None, &options, self.receipt)?;
        join_lists(&mut document.blocks);
        walk_blocks_mut(&mut document.blocks, &mut |block| match block {
            Block::Quote(blocks) => join_lists(blocks),
            Block::Callout(callout) => join_lists(&mut callout.blocks),
            Block::Details(details) => join_lists(&mut details.blocks),
            Block::List(list) => {
                list.items.iter_mut().for_each(|item| join_lists(&mut item.blocks))
            }
            Block::Code(code) => code.language = code.language.to_lowercase(),
            _ => {}
        });
        Ok(document)
    }
}

/// Notion and Evernote make each item a list of its own.
fn join_lists(blocks: &mut Vec<Block>) {
    blocks.dedup_by(|next, first| {
        let (Block::List(first), Block::List(next)) = (first, next) else { return false };
        let continues =
            first.start.map(|start| start.saturating_add(first.items.len() as u32)) == next.start;
        if continues {
            first.items.append(&mut next.items);
        }
        continues
    });
}

/// Parses XHTML with tags of its own, where the HTML parser would leave `<x/>` open and hide CDATA.
pub fn parse_xhtml(xml: &str) -> Result<Dom> {
    const VOID: [&str; 6] = ["br", "hr", "img", "col", "input", "area"];
    let mut reader = quick_xml::Reader::from_str(xml);
    let config = reader.config_mut();
    (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    // The HTML parser would end a paragraph, and every macro open in it, at the next block.
    let rename = |name: &str| if name == "p" { "div".into() } else { name.replace(':', "-") };
    let (mut html, mut depth) = (String::with_capacity(xml.len()), 0_usize);
    loop {
        match reader.read_event().map_err(Error::damaged)? {
            Event::Start(tag) => {
                depth += usize::from(!VOID.contains(&tag.name().0));
                check_nesting(depth)?;
                html.extend(["<", &rename(tag.name().0), tag.attributes_raw(), ">"]);
            }
            Event::End(tag) if !VOID.contains(&tag.name().0) => {
                depth = depth.saturating_sub(1);
                html.extend(["</", &rename(tag.name().0), ">"]);
            }
            Event::Text(text) => html.push_str(&text),
            Event::CData(text) => html.push_str(&escape(&*text)),
            Event::GeneralRef(name) => html.extend(["&", &name, ";"]),
            Event::Eof => return Ok(Dom::from(html)),
            _ => {}
        }
    }
}

/// The matches, inner ones before the outer ones that hold them.
pub fn each<'a>(dom: &'a Dom, selector: &str) -> impl Iterator<Item = NodeRef<'a>> + use<'a> {
    dom.select(selector).nodes().to_vec().into_iter().rev()
}

pub fn child<'a>(node: &NodeRef<'a>, name: &str) -> Option<NodeRef<'a>> {
    node.children_it(false).find(|child| child.has_name(name))
}

pub fn attribute(node: &NodeRef<'_>, name: &str) -> String {
    node.attr(name).map(|value| value.to_string()).unwrap_or_default()
}

/// Makes `node` a `tag` with only these attributes. Its children stay.
pub fn turn_into(node: &NodeRef<'_>, tag: &str, attributes: &[(&str, &str)]) {
    node.rename(tag);
    node.remove_all_attrs();
    attributes.iter().for_each(|(name, value)| node.set_attr(name, value));
}

pub fn turn_into_text(node: &NodeRef<'_>, tag: &str, text: &str) {
    turn_into(node, tag, &[]);
    node.set_text(text);
}

pub fn turn_into_link(node: &NodeRef<'_>, target: &str, text: &str) {
    turn_into(node, "a", &[("href", target)]);
    node.set_text(text);
}

pub fn turn_into_picture(node: &NodeRef<'_>, target: &str, alt: &str, width: &str) {
    node.remove_children();
    turn_into(node, "img", &[("src", target), ("alt", alt), ("width", width)]);
}

/// Puts a new `tag` that holds `text` at the start of `node`.
pub fn prepend<'a>(node: &NodeRef<'a>, tag: &str, text: &str) -> NodeRef<'a> {
    let first = node.tree.new_element(tag);
    if !text.is_empty() {
        first.set_text(text);
    }
    node.prepend_child(&first);
    first
}

pub fn turn_into_checkbox(node: &NodeRef<'_>, is_checked: bool) {
    node.remove_children();
    turn_into(
        node,
        "input",
        &[("type", "checkbox"), ("checked", "")][..1 + usize::from(is_checked)],
    );
}

pub fn make_task(item: &NodeRef<'_>, is_checked: bool) {
    turn_into_checkbox(&prepend(item, "input", ""), is_checked);
}

/// `kind` is a name that `CalloutKind::named` knows.
pub fn turn_into_callout(node: &NodeRef<'_>, kind: &str, title: &str) {
    turn_into(node, "div", &[("class", "callout"), ("data-callout", kind)]);
    if !title.trim().is_empty() {
        prepend(node, "p", title).set_attr("class", "title");
    }
}

/// The value of the property whose name ends so, in a list like that of a `style` attribute.
pub fn declared<'a>(declarations: &'a str, name: &str) -> Option<&'a str> {
    let mut all = declarations.split(';').filter_map(|declaration| declaration.split_once(':'));
    all.find(|(key, _)| key.trim().ends_with(name)).map(|(_, value)| value.trim())
}
