//! XML and HTML as text: escaping, the same in elements and in double quotes, and parsing under limits.

use std::fmt::{self, Display};

use quick_xml::events::Event;
use tp_tree::{Error, limits};

/// Appends `text` so that it stays text, and returns how many characters XML forbade and were left out.
pub fn push_escaped(out: &mut String, text: &str) -> u64 {
    let mut forbidden = 0;
    let mut done = 0;
    for (at, byte) in text.bytes().enumerate() {
        if byte > b'>' && byte != 0xEF || byte == b' ' {
            continue;
        }
        let (replacement, length) = match byte {
            b'&' => ("&amp;", 1),
            b'<' => ("&lt;", 1),
            b'>' => ("&gt;", 1),
            b'"' => ("&quot;", 1),
            b'\t' | b'\n' | b'\r' => continue,
            // These two part words, so they must leave a gap.
            0x0B | 0x0C => (" ", 1),
            0..0x20 => ("", 1),
            0xEF if text[at..].starts_with(['\u{FFFE}', '\u{FFFF}']) => ("", 3),
            _ => continue,
        };
        forbidden += u64::from(replacement.is_empty());
        out.push_str(&text[done..at]);
        out.push_str(replacement);
        done = at + length;
    }
    out.push_str(&text[done..]);
    forbidden
}

/// Shows its text escaped, for use in `format!`.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut escaped = String::with_capacity(self.0.len());
        push_escaped(&mut escaped, self.0);
        f.write_str(&escaped)
    }
}

/// `write!` for a `String`, which cannot fail.
#[macro_export]
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($out, $($format)*);
    }};
}
pub use crate::put;

pub(crate) const DECLARATION: &str =
    "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

/// The tree of a small XML document. Its parser recurses, so the depth is checked first.
pub(crate) fn parse(xml: &str) -> tp_tree::Result<roxmltree::Document<'_>> {
    parse_with(xml, false)
}

/// Drawing programs begin their files with a document type. Nothing that it names is opened.
pub fn parse_svg(svg: &str) -> tp_tree::Result<roxmltree::Document<'_>> {
    parse_with(svg, true)
}

fn parse_with(xml: &str, allow_dtd: bool) -> tp_tree::Result<roxmltree::Document<'_>> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut depth = 0_usize;
    loop {
        match reader.read_event().map_err(Error::damaged)? {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            // Its entities can hold elements.
            Event::DocType(_) => {
                depth +=
                    memchr::memchr_iter(b'<', &xml.as_bytes()[..reader.buffer_position() as usize])
                        .count()
            }
            Event::Eof => break,
            _ => {}
        }
        limits::check_nesting(depth)?;
    }
    let options = roxmltree::ParsingOptions { allow_dtd, ..Default::default() };
    roxmltree::Document::parse_with_options(xml, options).map_err(Error::damaged)
}
