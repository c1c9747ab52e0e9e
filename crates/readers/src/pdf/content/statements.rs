//! Cuts a content stream into statements without parsing their operands.
//!
//! Most statements are only copied or skipped, and parsing is the larger part of reading a page.

use pdfboss_core::Matrix;
use pdfboss_core::content::{ContentOps, Op};

#[derive(Clone, Copy)]
pub struct Statement<'a> {
    /// The operands and the operator, as written.
    pub source: &'a [u8],
    pub operator: &'a [u8],
}

impl<'a> Statement<'a> {
    pub fn operands(&self) -> &'a [u8] {
        &self.source[..self.source.len() - self.operator.len()]
    }

    pub fn parse(&self) -> Option<Op> {
        Some(ContentOps::new(self.source).next_op().ok()??.0)
    }

    /// The last `N` operands.
    pub fn numbers<const N: usize>(&self) -> Option<[f32; N]> {
        let mut words = self.operands().rsplit(|byte| *byte <= b' ').filter(|w| !w.is_empty());
        let mut numbers = [0.0; N];
        for number in numbers.iter_mut().rev() {
            *number = decimal(words.next()?)?;
        }
        Some(numbers)
    }

    /// Whether its strings may have a byte that passes `test`. This is much quicker than parsing.
    pub fn may_show(&self, test: impl Fn(u8) -> bool) -> bool {
        let (mut rest, mut depth) = (self.source, 0usize);
        loop {
            let (byte, length) = match *rest {
                [] => return false,
                [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                    ((a & 7) << 6 | (b & 7) << 3 | c & 7, 4)
                }
                [b'\\', b'0'..=b'7', ..] => return true,
                [b'\\', letter, ..] => {
                    let named = b"nrtbf".iter().position(|name| *name == letter);
                    (named.map_or(letter, |index| b"\n\r\t\x08\x0c"[index]), 2)
                }
                [b'<', ..] if depth == 0 => return true,
                [byte, ..] => {
                    depth =
                        (depth + usize::from(byte == b'(')).saturating_sub((byte == b')').into());
                    (byte, 1)
                }
            };
            if depth > 0 && test(byte) && (depth, byte, length) != (1, b'(', 1) {
                return true;
            }
            rest = &rest[length..];
        }
    }

    pub fn matrix(&self) -> Option<Matrix> {
        self.numbers().map(|[a, b, c, d, e, f]| Matrix { a, b, c, d, e, f })
    }
}

fn decimal(word: &[u8]) -> Option<f32> {
    let (mut digits, mut scale, mut step) = (0.0, 1.0, 1.0);
    for &byte in word {
        match byte {
            b'0'..=b'9' => (digits, scale) = (digits * 10.0 + f64::from(byte - b'0'), scale * step),
            b'.' => step = 10.0,
            b'-' if digits == 0.0 => scale = -1.0,
            _ => return str::from_utf8(word).ok()?.parse().ok().filter(|n: &f32| n.is_finite()),
        }
    }
    Some((digits / scale) as f32).filter(|number| number.is_finite())
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Separator,
    Numeral,
    Letter,
    /// Opens a name, a string or a comment.
    Opener,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Letter; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            ..=b' ' | b'[' | b']' | b'{' | b'}' | b'>' | b')' => Class::Separator,
            b'0'..=b'9' | b'.' | b'-' | b'+' => Class::Numeral,
            b'/' | b'(' | b'<' | b'%' => Class::Opener,
            _ => Class::Letter,
        };
        byte += 1;
    }
    classes
};

pub fn statements(mut content: &[u8]) -> impl Iterator<Item = Statement<'_>> {
    std::iter::from_fn(move || {
        let statement = first(content)?;
        content = &content[statement.source.len()..];
        Some(statement)
    })
}

fn first(content: &[u8]) -> Option<Statement<'_>> {
    let class = |byte: &u8| CLASSES[usize::from(*byte)];
    let until = |from: usize, ends: &dyn Fn(&u8) -> bool| {
        content[from..].iter().position(ends).map_or(content.len(), |length| from + length)
    };
    let ends_word = |byte: &u8| matches!(class(byte), Class::Separator | Class::Opener);
    let is_operand = |byte: &u8| matches!(class(byte), Class::Separator | Class::Numeral);
    let mut at = 0;
    loop {
        at += content.get(at..)?.iter().position(|byte| !is_operand(byte))?;
        at = match content[at..] {
            [b'/', ..] => until(at + 1, &ends_word),
            [b'(', ..] => end_of_string(content, at)?,
            [b'<', b'<', ..] => at + 2,
            [b'<', ..] => until(at, &|byte| *byte == b'>'),
            [b'%', ..] => until(at, &|byte| matches!(byte, b'\n' | b'\r')),
            _ => {
                let mut end = until(at + 1, &ends_word);
                match &content[at..end] {
                    // An exponent, and the words that are values.
                    [b'e', b'-' | b'+' | b'0'..=b'9', ..] | b"true" | b"false" | b"null" => end,
                    operator => {
                        if operator == b"BI" {
                            let mut picture = ContentOps::at(content, at);
                            picture.next_op().ok()?;
                            end = picture.pos().clamp(end, content.len());
                        }
                        return Some(Statement { source: &content[..end], operator });
                    }
                }
            }
        };
    }
}

fn end_of_string(content: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 0usize;
    loop {
        match content.get(at)? {
            b'\\' => at += 1,
            b'(' => depth += 1,
            b')' if depth == 1 => return Some(at + 1),
            b')' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}
