//! What a page says about itself: its encoding, its address and its metadata.

use std::borrow::Cow;

use tp_tree::{Meta, Receipt, one_line};
use url::Url;

use super::dom::Node;

/// The text of an HTML or XHTML file.
pub fn decode<'a>(bytes: &'a [u8], receipt: &mut Receipt) -> Cow<'a, str> {
    // Editors save in another encoding and leave the old declaration standing.
    let is_utf8 =
        !bytes.is_ascii() && encoding_rs::Encoding::utf8_valid_up_to(bytes) == bytes.len();
    let is_wrong = |label: &String| label == "utf-8" && !bytes.is_ascii() && !has_utf8(bytes);
    let declared = if is_utf8 {
        Some("utf-8".into())
    } else {
        declared_charset(bytes).filter(|label| !is_wrong(label))
    };
    tp_tree::decode(bytes, declared.as_deref(), receipt)
}

/// A file that was cut short or has a stray byte is still UTF-8.
fn has_utf8(bytes: &[u8]) -> bool {
    let count = |(valid, invalid): (usize, usize), chunk: std::str::Utf8Chunk| {
        (
            valid + chunk.valid().chars().filter(|c| !c.is_ascii()).count(),
            invalid + chunk.invalid().len().min(1),
        )
    };
    let (valid, invalid) = bytes.utf8_chunks().fold((0, 0), count);
    valid >= invalid
}

fn declared_charset(bytes: &[u8]) -> Option<String> {
    const SEARCHED: usize = 8192;
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SEARCHED)]).to_ascii_lowercase();
    let label = start.split('<').find_map(|tag| {
        let key = match tag.get(..4)? {
            "meta" => "charset",
            "?xml" => "encoding",
            _ => return None,
        };
        let value = tag.split('>').next()?.split_once(key)?.1.trim_start().strip_prefix('=')?;
        value.split(['"', '\'', ' ', ';', '/', '?']).find(|word| !word.is_empty())
    })?;
    // A declaration that could be read as ASCII is not in UTF-16.
    (!label.starts_with("utf-16")).then(|| label.into())
}

pub fn elements(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let html = root.elements().next();
    html.and_then(|html| html.elements().find(|child| child.is("head")))
        .into_iter()
        .flat_map(Node::elements)
}

pub fn base(root: Node, address: Option<&Url>) -> Option<Url> {
    let own = elements(root).filter(|node| node.is("base")).find_map(|node| node.attribute("href"));
    let own = own.and_then(|own| Url::options().base_url(address).parse(own).ok());
    own.filter(|url| matches!(url.scheme(), "http" | "https")).or_else(|| address.cloned())
}

pub fn meta(root: Node) -> Meta {
    let filled = |text: String| Some(text).filter(|text| !text.is_empty());
    let named = |names: &[&str]| {
        let says = |node: &Node, name: &str| {
            ["name", "property"].iter().any(|key| node.value(key).eq_ignore_ascii_case(name))
        };
        let find = |name: &&str| elements(root).find(|node| node.is("meta") && says(node, name));
        names
            .iter()
            .filter_map(find)
            .find_map(|node| filled(one_line(node.value("content")).into()))
    };
    let title = elements(root).find(|node| node.is("title"));
    Meta {
        title: title.and_then(|node| filled(node.words())).or_else(|| named(&["og:title"])),
        author: named(&["author", "dc.creator", "citation_author"]),
        date: named(&["article:published_time", "date", "dc.date", "dcterms.date"]),
        language: root.elements().next().and_then(|html| {
            filled(html.attribute("xml:lang").unwrap_or(html.value("lang")).into())
        }),
        properties: Vec::new(),
    }
}
