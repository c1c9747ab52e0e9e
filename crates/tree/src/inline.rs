//! Nodes inside a line of text.

use crate::Text;

#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    /// Literal text, with no line ends.
    Text(Text),
    Styled(Mark, Vec<Inline>),
    Code(Text),
    /// An equation in the line, as LaTeX.
    Math(Text),
    Link(Box<Link>),
    Image(Box<Image>),
    /// An index into `Document::footnotes`.
    FootnoteRef(usize),
    /// A place that `#name` links lead to.
    Anchor(Text),
    /// A line end in the source that shows as a space.
    SoftBreak,
    LineBreak,
}

impl Inline {
    pub fn text(text: impl Into<Text>) -> Self {
        Self::Text(text.into())
    }

    pub fn link(target: impl Into<Text>, content: Vec<Inline>) -> Self {
        Self::Link(Box::new(Link { target: target.into(), content, ..Link::default() }))
    }

    pub fn image(target: impl Into<Text>, alt: impl Into<Text>) -> Self {
        Self::Image(Box::new(Image { target: target.into(), alt: alt.into(), ..Image::default() }))
    }
}

/// In the order in which marks nest when they cover the same text, outermost first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// A tracked insertion. A tracked deletion is `Strike`.
    Inserted,
    Strike,
    Highlight,
    Underline,
    Emphasis,
    Strong,
    Superscript,
    Subscript,
}

impl Mark {
    pub const ALL: [Self; 8] = [
        Self::Inserted,
        Self::Strike,
        Self::Highlight,
        Self::Underline,
        Self::Emphasis,
        Self::Strong,
        Self::Superscript,
        Self::Subscript,
    ];
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// As the source gives it, so possibly `javascript:`. Writers of active formats check `is_safe`.
    pub target: Text,
    pub title: Text,
    pub content: Vec<Inline>,
}

impl Link {
    /// Whether following the link can neither run code nor open a local file or program.
    pub fn is_safe(&self) -> bool {
        const SCHEMES: [&str; 9] =
            ["http", "https", "mailto", "tel", "sms", "ftp", "irc", "xmpp", "news"];
        let before_path = self.target.split(['/', '?', '#']).next().unwrap_or_default();
        match before_path.split_once(':') {
            Some((scheme, _)) => {
                SCHEMES.iter().any(|safe| scheme.trim_start().eq_ignore_ascii_case(safe))
            }
            None => !self.target.trim_start().starts_with('\\'),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Image {
    /// A key of `Document::assets`, or else an address or a path. Empty where the bytes were left out.
    pub target: Text,
    pub alt: Text,
    pub title: Text,
    /// The displayed width in CSS pixels, where the source sets one.
    pub width: Option<u32>,
}

/// The words of `inlines` with no formatting.
pub fn plain_text(inlines: &[Inline]) -> String {
    let mut out = String::new();
    push_plain_text(inlines, &mut out);
    out
}

fn push_plain_text(inlines: &[Inline], out: &mut String) {
    for inline in inlines {
        match inline {
            Inline::Text(text) | Inline::Code(text) | Inline::Math(text) => out.push_str(text),
            Inline::Styled(_, content) => push_plain_text(content, out),
            Inline::Link(link) => push_plain_text(&link.content, out),
            Inline::Image(image) => out.push_str(&image.alt),
            Inline::SoftBreak | Inline::LineBreak => out.push(' '),
            Inline::FootnoteRef(_) | Inline::Anchor(_) => {}
        }
    }
}
