//! Keeps a document from notifying anybody.
//!
//! Slack decodes `&lt;` in a message from its API but not in a pasted one, so a mention is parted
//! by an invisible space, which works in both.

use tp_tree::{NoteKind, Receipt};

const GROUPS: [&str; 5] = ["channel", "here", "everyone", "group", "subteam"];
const MAX_ADDRESS_BYTES: usize = 300;

/// For finished output, so that no mention can be put together from neighbouring nodes.
pub fn neutralised(text: &str, receipt: &mut Receipt) -> String {
    let mut out = String::with_capacity(text.len());
    let (mut done, mut count) = (0, 0);
    let mut code = CodeSpans::default();
    for (at, sign) in text.match_indices(['<', '@']) {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let in_code = code.covers(text, at);
        let is_mention = match (sign, after.strip_prefix('!')) {
            ("<", Some(name)) => names_group(name) || name.starts_with("date^"),
            ("<", None) => after.starts_with(['@', '#']),
            _ => {
                let is_name = !in_code && after.starts_with(char::is_alphanumeric);
                !continues_address(before) && (names_group(after) || is_name)
            }
        };
        if is_mention {
            out.extend([&text[done..=at], "\u{200B}"]);
            done = at + 1;
            count += u64::from(!before.ends_with('<'));
        }
    }
    out.push_str(&text[done..]);
    receipt.count(NoteKind::Approximated, "mentions, kept from notifying anyone", "", count);
    out
}

/// As in `ada@example.com` and `https://example.com/@ada`, but not `you/@here`.
fn continues_address(before: &str) -> bool {
    let near =
        &before[before.floor_char_boundary(before.len().saturating_sub(MAX_ADDRESS_BYTES))..];
    let word = near.rsplit(char::is_whitespace).next().unwrap_or_default();
    word.ends_with(|c: char| c.is_ascii_alphanumeric())
        || word.ends_with('/') && word.contains("://")
}

fn names_group(text: &str) -> bool {
    let word = text.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    GROUPS.iter().any(|group| word.eq_ignore_ascii_case(group))
}

/// Follows the backticks, since `@Override` in code must stay fit to copy.
#[derive(Default)]
struct CodeSpans {
    read: usize,
    /// The length of the run of backticks that opened the code.
    open: Option<usize>,
}

impl CodeSpans {
    fn covers(&mut self, text: &str, at: usize) -> bool {
        let mut before = 0;
        for run in text.as_bytes()[self.read..at].chunk_by(|one, next| one == next) {
            match (run[0], self.open) {
                (b'`', None) if before != b'\\' => self.open = Some(run.len()),
                (b'`', Some(length)) if length == run.len() => self.open = None,
                (b'\n', Some(1 | 2)) => self.open = None,
                _ => {}
            }
            before = run[0];
        }
        self.read = at;
        self.open.is_some()
    }
}
