//! The terms of the index, and conditions on them in each database's syntax.
//!
//! Scoring every match costs time in proportion to their number, so the score is worked out when a
//! document is written instead: a word is indexed once for each [`Weight`] that it reaches. Ranking
//! is then a short series of conditions, each answered from the index, newest first.

use tp_store::Dialect;

/// How much a document is about a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Mentioned,
    Repeated,
    Prominent,
    Central,
    InName,
}

impl Weight {
    pub const ALL: [Self; 5] =
        [Self::Mentioned, Self::Repeated, Self::Prominent, Self::Central, Self::InName];
}

/// Starts every term with its library's number, so that no search reads another account's lists.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub library: i64,
}

impl Terms {
    /// Documents are grouped by this many low bits of their key.
    pub const GROUP_BITS: u32 = 10;

    pub fn word(self, weight: Weight, word: &str) -> String {
        format!("{}{}{word}", self.library, char::from(b'a' + weight as u8))
    }

    /// Two neighbouring words, hashed into few terms. It rules out nearly all documents that have
    /// a phrase's words but not the phrase.
    pub fn pair(self, hash: u16) -> String {
        format!("{}p{hash:x}", self.library)
    }

    /// Marks a document whose words are spread over several rows.
    pub fn in_parts(self) -> String {
        format!("{}l", self.library)
    }

    /// Shared by documents that were made at about the same time.
    pub fn group(self, key: i64) -> String {
        format!("{}g{:x}", self.library, (key & 0xffff_ffff) >> Self::GROUP_BITS)
    }

    pub fn every_document(self) -> String {
        format!("{}z", self.library)
    }
}

/// Stored in the index, so it must never change: FNV-1a, folded to 14 bits.
pub fn pair_hash(first: &str, second: &str) -> u16 {
    let bytes = first.bytes().chain([b' ']).chain(second.bytes());
    let hash =
        bytes.fold(0x811c_9dc5u32, |hash, b| (hash ^ u32::from(b)).wrapping_mul(0x0100_0193));
    ((hash ^ hash >> 14) & 0x3fff) as u16
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Term(String),
    Prefix(String),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// The first, and none of the others.
    Except(Box<Condition>, Vec<Condition>),
}

impl Condition {
    /// An FTS5 query or a `tsquery`. Terms hold only letters, digits and marks.
    pub fn text(&self, dialect: Dialect) -> String {
        let (quote, star, and, or, not) = match dialect {
            Dialect::Sqlite => ('"', "*", " AND ", " OR ", " NOT "),
            Dialect::Postgres => ('\'', ":*", " & ", " | ", " & !"),
        };
        let join = |parts: &mut dyn Iterator<Item = &Self>, operator| {
            let parts: Vec<_> = parts.map(|part| part.text(dialect)).collect();
            format!("({})", parts.join(operator))
        };
        match self {
            Self::Term(term) => format!("{quote}{term}{quote}"),
            Self::Prefix(term) => format!("{quote}{term}{quote}{star}"),
            Self::All(parts) => join(&mut parts.iter(), and),
            Self::Any(parts) => join(&mut parts.iter(), or),
            Self::Except(first, others) => join(&mut [&**first].into_iter().chain(others), not),
        }
    }
}
