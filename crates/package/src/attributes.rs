//! The attributes of a start tag, split only as far as they are asked for.

use std::borrow::Cow;

use memchr::memchr;

#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    /// Empty where there is none.
    pub prefix: &'a str,
    /// Without its prefix.
    pub name: &'a str,
    /// With entities unresolved, which is enough for numbers and keywords.
    pub raw: &'a str,
}

impl<'a> Attribute<'a> {
    pub fn value(&self) -> Cow<'a, str> {
        unescape(self.raw)
    }
}

#[derive(Clone, Debug)]
pub struct Attributes<'a>(pub(crate) &'a str);

impl<'a> Iterator for Attributes<'a> {
    type Item = Attribute<'a>;

    #[inline]
    fn next(&mut self) -> Option<Attribute<'a>> {
        let (text, bytes) = (self.0, self.0.as_bytes());
        let start = bytes.iter().position(|byte| *byte > b' ')?;
        let (mut local, mut end) = (start, start);
        loop {
            match *bytes.get(end)? {
                b':' => local = end + 1,
                b'=' | 0..=b' ' => break,
                _ => {}
            }
            end += 1;
        }
        let open = end + bytes[end..].iter().position(|byte| matches!(byte, b'"' | b'\''))?;
        let close = open + 1 + find(bytes[open], &bytes[open + 1..])?;
        self.0 = text.get(close + 1..)?;
        Some(Attribute {
            prefix: text.get(start..local.saturating_sub(1).max(start))?,
            name: text.get(local..end)?,
            raw: text.get(open + 1..close)?,
        })
    }
}

/// `memchr`, after a look at the first two words: in Office XML the next delimiter is rarely further.
#[inline(always)]
pub fn find(needle: u8, haystack: &[u8]) -> Option<usize> {
    const ONES: u128 = u128::MAX / 255;
    let Some((head, tail)) = haystack.split_first_chunk::<16>() else {
        return haystack.iter().position(|byte| *byte == needle);
    };
    let differences = u128::from_le_bytes(*head) ^ (ONES * u128::from(needle));
    match differences.wrapping_sub(ONES) & !differences & (ONES << 7) {
        0 => memchr(needle, tail).map(|index| index + 16),
        hits => Some(hits.trailing_zeros() as usize / 8),
    }
}

/// An entity that XML does not define stays as it was typed.
#[inline]
pub fn unescape(raw: &str) -> Cow<'_, str> {
    if find(b'&', raw.as_bytes()).is_none() {
        return Cow::Borrowed(raw);
    }
    quick_xml::escape::unescape(raw).unwrap_or_else(|_| {
        let pieces = raw.split_inclusive(';');
        pieces
            .map(|piece| quick_xml::escape::unescape(piece).unwrap_or(Cow::Borrowed(piece)))
            .collect::<String>()
            .into()
    })
}
