//! Finds a paragraph of office_oxide's, and a place in it, again in the file's own text.

/// The start of a paragraph's text, in the characters that every encoding agrees on.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Key {
    length: usize,
    start: [u8; 24],
    pub has_text: bool,
}

impl Key {
    pub fn add_text(&mut self, text: &str) {
        self.has_text = self.has_text || text.chars().any(is_counted);
        self.add(text.bytes());
    }

    /// Returns how many of them are counted.
    pub fn add_units(&mut self, units: &[u16]) -> usize {
        // Letters of the common scripts need no look-up, so that the loop is vectorised.
        let is_rare = |unit: &u16| (0x7F..=0xAD).contains(unit) | (*unit >= 0x1680);
        let count = match units.iter().fold(false, |found, unit| found | is_rare(unit)) {
            false => units.iter().filter(|unit| **unit > 0x20).count(),
            true => char::decode_utf16(units.iter().copied())
                .filter(|sign| sign.clone().map_or(true, is_counted))
                .count(),
        };
        self.has_text |= count > 0;
        self.add(units.iter().map(|unit| *unit.min(&0xFF) as u8));
        count
    }

    fn add(&mut self, bytes: impl Iterator<Item = u8>) {
        for (slot, byte) in
            self.start[self.length..].iter_mut().zip(bytes.filter(u8::is_ascii_alphanumeric))
        {
            (*slot, self.length) = (byte.to_ascii_lowercase(), self.length + 1);
        }
    }
}

/// Whether `sign` counts towards a place in its paragraph.
pub fn is_counted(sign: char) -> bool {
    sign > ' ' && !sign.is_whitespace() && sign != '\u{AD}'
}
