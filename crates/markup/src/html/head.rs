//! What a page says about itself: its encoding, its address and its metadata.

use std::borrow::Cow;

use tp_tree::{Meta, Receipt};
use url::Url;

use super::dom::{Node, one_line};

/// The text of an HTML or XHTML file.
pub fn decode<'a>(bytes: &'a [u8], receipt: &mut Receipt) -> Cow<'a, str> {
    // Editors save as UTF-8 and leave the old declaration standing.
    let is_utf8 = !bytes.is_ascii() && encoding_rs::Encoding::utf8_valid_up_to(bytes) == bytes.len();
    let declared = if is_utf8 { Some("utf-8".into()) } else { declared_charset(bytes) };
    tp_tree::decode(bytes, declared.as_deref(), receipt)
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

fn head_elements(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    root.find("head").into_iter().flat_map(Node::elements)
}

pub fn base(root: Node, address: Option<&Url>) -> Option<Url> {
    let own = head_elements(root).filter(|node| node.is("base")).find_map(|node| node.attribute("href"));
    let own = own.and_then(|own| Url::options().base_url(address).parse(own).ok());
    own.filter(|url| matches!(url.scheme(), "http" | "https")).or_else(|| address.cloned())
}

pub fn meta(root: Node) -> Meta {
    let filled = |text: String| Some(text).filter(|text| !text.is_empty());
    let named = |names: &[&str]| {
        let says = |node: &Node, name: &str| {
            ["name", "property"].iter().any(|key| node.value(key).eq_ignore_ascii_case(name))
        };
        let find = |name: &&str| head_elements(root).find(|node| node.is("meta") && says(node, name));
        names.iter().filter_map(find).find_map(|node| filled(one_line(node.value("content"))))
    };
    let title = head_elements(root).find(|node| node.is("title"));
    Meta {
        title: title.and_then(|node| filled(node.words())).or_else(|| named(&["og:title"])),
        author: named(&["author", "dc.creator", "citation_author"]),
        date: named(&["article:published_time", "date", "dc.date", "dcterms.date"]),
        language: root.elements().next().and_then(|html| filled(html.value("lang").into())),
        properties: Vec::new(),
    }
}
