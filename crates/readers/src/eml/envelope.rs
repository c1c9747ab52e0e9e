//! What a message's headers say: who wrote to whom, and whether the rest can be read.

use mail_parser::{Addr, Address, Message, MimeHeaders as _};
use tp_tree::{Block, Error, Inline, Mark, Meta, Result};

pub fn check(message: &Message) -> Result<()> {
    let kind = message.parts.first().and_then(|root| root.content_type());
    if kind.is_none() && message.from().is_none() && message.subject().is_none() {
        return Err(Error::damaged("it has no mail headers"));
    }
    if is_encrypted(message) {
        return Err(Error::Encrypted);
    }
    let boundary =
        kind.filter(|kind| kind.ctype() == "multipart").and_then(|kind| kind.attribute("boundary"));
    let is_missing = |boundary| {
        memchr::memmem::rfind(&message.raw_message, format!("--{boundary}--").as_bytes()).is_none()
    };
    if boundary.is_some_and(is_missing) {
        return Err(Error::damaged("the message ends before its last part does"));
    }
    Ok(())
}

/// By S/MIME or PGP.
pub fn is_encrypted(message: &Message) -> bool {
    let Some(root) = message.parts.first() else { return false };
    let is_sealed = root.content_type().is_some_and(|kind| match kind.subtype() {
        Some("encrypted") => true,
        Some("pkcs7-mime" | "x-pkcs7-mime") => kind.attribute("smime-type") != Some("signed-data"),
        _ => false,
    });
    is_sealed || root.contents().trim_ascii_start().starts_with(b"-----BEGIN PGP MESSAGE-----")
}

/// A saved page has an address of its own, and was sent to nobody.
pub fn is_web_page(message: &Message) -> bool {
    message.to().is_none()
        && message.html_bodies().next().is_some_and(|page| page.content_location().is_some())
}

pub fn meta(message: &Message) -> Meta {
    Meta {
        title: message.subject().map(one_line),
        author: message.from().map(people),
        date: message.date().filter(|date| date.is_valid()).map(|date| date.to_rfc3339()),
        ..Meta::default()
    }
}

/// The subject as a heading, and the people and the date under it.
pub fn blocks(message: &Message, depth: usize) -> Vec<Block> {
    let Meta { title, author, date, .. } = meta(message);
    let fields = [
        ("From:", author),
        ("To:", message.to().map(people)),
        ("Cc:", message.cc().map(people)),
        ("Bcc:", message.bcc().map(people)),
        ("Date:", date),
    ];
    let line = |(name, value): (&str, Option<String>)| {
        let value = Inline::text(format!(" {}", value.filter(|value| !value.is_empty())?));
        Some([Inline::LineBreak, Inline::Styled(Mark::Strong, vec![Inline::text(name)]), value])
    };
    let lines: Vec<_> = fields.into_iter().filter_map(line).flatten().skip(1).collect();
    let heading = title.map(|title| Block::heading((depth + 1).min(6) as u8, title));
    heading.into_iter().chain((!lines.is_empty()).then_some(Block::Paragraph(lines))).collect()
}

fn people(address: &Address) -> String {
    let person = |person: &Addr| match (person.name(), person.address()) {
        (Some(name), Some(address)) if name != address => Some(format!("{name} ({address})")),
        (name, address) => address.or(name).map(String::from),
    };
    one_line(&address.iter().filter_map(person).collect::<Vec<_>>().join(", "))
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
