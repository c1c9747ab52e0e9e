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

impl<'a> Attributes<'a> {
    /// The raw value of the first attribute with this local name.
    #[inline]
    pub(crate) fn named(mut self, name: &str) -> Option<&'a str> {
        loop {
            let (whole_name, raw) = self.next_pair()?;
            if let Some(prefix) = whole_name.strip_suffix(name)
                && (prefix.is_empty() || prefix.ends_with(':') && prefix != "xmlns:")
            {
                return Some(raw);
            }
        }
    }

    /// The next name, with its prefix, and value.
    #[inline(always)]
    fn next_pair(&mut self) -> Option<(&'a str, &'a str)> {
        let (name, rest) = self.0.split_at_checked(find(b'=', self.0.as_bytes())?)?;
        let open = rest.bytes().position(|byte| matches!(byte, b'"' | b'\''))?;
        let value = rest.get(open + 1..)?;
        let (raw, rest) = value.split_at_checked(find(rest.as_bytes()[open], value.as_bytes())?)?;
        self.0 = rest.get(1..)?;
        Some((name.trim_ascii(), raw))
    }
}

impl<'a> Iterator for Attributes<'a> {
    type Item = Attribute<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Attribute<'a>> {
        let (name, raw) = self.next_pair()?;
        Some(match name.bytes().position(|byte| byte == b':') {
            Some(colon) => {
                Attribute { prefix: name.get(..colon)?, name: name.get(colon + 1..)?, raw }
            }
            None => Attribute { prefix: "", name, raw },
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
