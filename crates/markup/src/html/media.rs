//! Pictures, drawings, players and form fields.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use tp_tree::{Image, Inline, NoteKind, Result, one_line};

use super::dom::Node;
use super::links::Address;
use super::reader::Reader;
use crate::data_uris::is_data_uri;

impl<'a> Reader<'a, '_> {
    pub fn picture(&mut self, node: Node) {
        let is_dot = |name| pixels(node.value(name)).is_some_and(|size| size <= 1);
        if is_dot("width") && is_dot("height") && !self.options.hidden && !self.flow.verbatim {
            return self.note(NoteKind::Hidden, "pictures of one pixel");
        }
        match source(node) {
            "" => self.flow.text(node.value("alt")),
            source => self.push_picture(source, node.value("alt"), node),
        }
    }

    fn push_picture(&mut self, source: &str, alt: &str, node: Node) {
        let (Address::Outside(target) | Address::InBook(target)) = self.resolve(source);
        self.has_data_uris |= is_data_uri(&target);
        let (alt, title) = (one_line(alt), one_line(node.value("title")));
        let title = if title == alt { "".into() } else { title };
        let width = pixels(node.value("width")).filter(|&width| width > 0);
        self.flow.push(Inline::Image(Box::new(Image { target, alt, title, width })));
    }

    pub fn drawing(&mut self, node: Node) {
        const LARGEST_ICON: u32 = 64;
        let title = node.elements().find(|child| child.is("title")).map(Node::words);
        let alt = title.as_deref().unwrap_or(node.value("aria-label"));
        let has_words = node.find("text").is_some();
        let mut shapes = node.elements().filter(|child| !child.is("title") && !child.is("desc"));
        // Books wrap their cover so, to make it fill the page.
        if let (Some(only), None) = (shapes.next(), shapes.next())
            && only.is("image")
        {
            return self.push_picture(only.value("href"), alt, node);
        }
        let is_large = |name| pixels(node.value(name)).is_some_and(|size| size > LARGEST_ICON);
        if has_words || is_large("width") && is_large("height") {
            let drawing = STANDARD.encode(node.to_xml("http://www.w3.org/2000/svg"));
            let words = node.descendants().filter(|inner| inner.is("text")).map(Node::words);
            let alt = if alt.is_empty() { words.collect::<Vec<_>>().join(" ") } else { alt.into() };
            self.push_picture(&format!("data:image/svg+xml;base64,{drawing}"), &alt, node);
        }
    }

    /// A video, a sound or another page becomes a link to it.
    pub fn player(&mut self, node: Node<'a>) -> Result<()> {
        let mut holders =
            std::iter::once(node).chain(node.elements().filter(|child| child.is("source")));
        let source = holders.find_map(|holder| {
            ["src", "data", "data-src"].into_iter().find_map(|name| holder.attribute(name))
        });
        let source = source.unwrap_or_default().trim();
        if node.value("type").starts_with("image/") && !source.is_empty() {
            self.push_picture(source, &node.words(), node);
            return Ok(());
        }
        let is_tiny = |name| pixels(node.value(name)).is_some_and(|size| size <= 1);
        if source.starts_with("about:") || is_tiny("width") || is_tiny("height") {
            return Ok(());
        }
        if let Some(target) = self.outside_target(source).filter(|_| !self.flow.in_link()) {
            let label = match (node.value("title"), &**node.name()) {
                ("", "video") => "Video",
                ("", "audio") => "Audio",
                ("", _) => "Embedded content",
                (title, _) => title,
            };
            self.note(NoteKind::Approximated, "videos, sounds and embedded pages, kept as links");
            self.flow.space();
            self.flow.push(Inline::link(target, vec![Inline::text(one_line(label))]));
            self.flow.space();
        } else if !source.is_empty() || node.attribute("srcdoc").is_some() {
            self.note(NoteKind::Dropped, "videos, sounds and embedded pages");
        }
        // What the others hold is a message for browsers that cannot play them.
        if node.is("object") { self.children(node) } else { Ok(()) }
    }

    /// A form field shows what is chosen or typed in it.
    pub fn field(&mut self, node: Node) {
        let shown = match node.value("type").to_ascii_lowercase().as_str() {
            _ if node.is("select") => {
                let options = || node.descendants().filter(|inner| inner.is("option"));
                let chosen = options().find(|option| option.attribute("selected").is_some());
                chosen.or_else(|| options().next()).map(Node::words).unwrap_or_default()
            }
            "checkbox" | "radio" => {
                let is_task = self.task == Some(node.id);
                // Sites fold their menus with unnamed boxes.
                let is_switch =
                    node.attribute("role").is_some() || node.attribute("aria-haspopup").is_some();
                match node.attribute("checked") {
                    _ if is_task || is_switch => return,
                    Some(_) => "☒".into(),
                    None => "☐".into(),
                }
            }
            "" | "text" | "email" | "number" | "date" | "tel" | "url" => node.value("value").into(),
            _ => return,
        };
        self.flow.text(&format!(" {shown} "));
    }
}

/// Pages that load pictures late keep the real address aside, and a placeholder in `src`.
fn source(picture: Node<'_>) -> &str {
    const LAZY: [&str; 3] = ["data-src", "data-lazy-src", "data-original"];
    const LARGEST_PLACEHOLDER: usize = 400;
    let own = picture.value("src");
    let lazy = LAZY.into_iter().map(|name| picture.value(name)).find(|source| !source.is_empty());
    let from_set = || {
        let is_placeholder = own.is_empty() || is_data_uri(own) && own.len() < LARGEST_PLACEHOLDER;
        let set = picture
            .attribute("srcset")
            .or(picture.attribute("data-srcset"))
            .filter(|_| is_placeholder)?;
        set.split_whitespace().next().map(|first| first.trim_end_matches(','))
    };
    lazy.or_else(from_set).unwrap_or(own)
}

fn pixels(size: &str) -> Option<u32> {
    size.trim_end_matches("px").parse::<f32>().ok().map(|size| size.round() as u32)
}
