//! Prints answers for a person, or as JSON.

use std::io::{self, Write as _};

use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn one(self, answer: &Value, line: impl FnOnce(&Value) -> String) -> anyhow::Result<()> {
        let text = if self.json { answer.to_string() } else { line(answer) };
        Ok(writeln!(io::stdout().lock(), "{text}")?)
    }

    /// `when_empty` goes to standard error, so that a pipe gets only entries.
    pub fn list(
        self,
        entries: &[Value],
        when_empty: &str,
        line: impl Fn(&Value) -> String,
    ) -> anyhow::Result<()> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            writeln!(out, "{}", serde_json::to_string(entries)?)?;
        } else if entries.is_empty() && !when_empty.is_empty() {
            eprintln!("{when_empty}");
        } else {
            entries.iter().try_for_each(|entry| writeln!(out, "{}", line(entry)))?;
        }
        Ok(out.flush()?)
    }
}

/// A string from the server, without the escape sequences that a terminal would obey.
pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().replace(char::is_control, " ")
}

pub fn size(bytes: &Value) -> String {
    indicatif::BinaryBytes(bytes.as_u64().unwrap_or_default()).to_string()
}

/// To the minute, in this machine's time zone.
pub fn time(stamp: &Value) -> String {
    let parsed = stamp.as_str().and_then(|stamp| stamp.parse::<jiff::Timestamp>().ok());
    let local = parsed.map(|stamp| stamp.to_zoned_datetime(jiff::tz::TimeZone::system()));
    local.map(|time| time.strftime("%Y-%m-%d %H:%M").to_string()).unwrap_or_default()
}

/// The notes of a receipt that the server sent, on standard error.
pub fn notes(subject: &str, receipt: &Value) -> io::Result<()> {
    let receipt: tp_tree::Receipt = serde_json::from_value(receipt.clone()).unwrap_or_default();
    receipt.notes.iter().try_for_each(|note| crate::say(&format!("{subject}: {note}")))
}
