//! The stretch of a part's text that is in memory.

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use quick_xml::events::Event;
use tp_tree::Result;

use crate::part::Part;

/// Large enough that refills are rare, small enough to stay in the processor's cache.
const CHUNK: usize = 64 << 10;

pub struct Window<'a> {
    pub text: String,
    pub part: Part<'a>,
    chunk: Vec<u8>,
    decoder: Option<Decoder>,
}

impl<'a> Window<'a> {
    pub fn new(part: Part<'a>) -> Self {
        Self { text: String::new(), part, chunk: Vec::new(), decoder: None }
    }

    /// Drops the first `spent` bytes and reads on. The text at least doubles, so that searching a
    /// long token again from its start stays linear.
    pub fn advance(&mut self, spent: usize) -> Result<()> {
        if self.part.finished {
            return Err(self.part.damaged("ends in the middle"));
        }
        self.text.drain(..spent);
        self.chunk.resize(self.part.buffer_size(CHUNK), 0);
        let wanted = self.text.len() * 2;
        while self.text.len() <= wanted && !self.part.finished {
            let count = self.part.read(&mut self.chunk)?;
            let bytes = &self.chunk[..count];
            let decoder =
                self.decoder.get_or_insert_with(|| declared_encoding(bytes).new_decoder());
            self.text.reserve(decoder.max_utf8_buffer_length(count).unwrap_or(count));
            // With the worst case reserved, the decoder takes all of its input.
            let _ = decoder.decode_to_string(bytes, &mut self.text, self.part.finished);
        }
        Ok(())
    }
}

/// By XML's own rules. The decoder lets a byte order mark overrule it.
fn declared_encoding(start: &[u8]) -> &'static Encoding {
    match start {
        [b'<', 0, ..] => UTF_16LE,
        [0, b'<', ..] => UTF_16BE,
        _ => match quick_xml::Reader::from_reader(start).read_event() {
            Ok(Event::Decl(declaration)) => declaration
                .encoding()
                .and_then(|label| Encoding::for_label(label.ok()?.as_bytes()))
                .map_or(UTF_8, Encoding::output_encoding),
            _ => UTF_8,
        },
    }
}
