//! Messages, numbers, sizes and times in the reader's language.

use std::fmt::Display;

use fluent_bundle::FluentArgs;
use tp_library::{Time, format_of_kind};

use super::Page;
use crate::Refusal;

/// A count, or a time in milliseconds since 1970, however a template hands it over.
pub trait Whole {
    fn whole(&self) -> i64;
}

macro_rules! whole_numbers {
    ($($number:ty),+) => {$(
        impl Whole for $number {
            fn whole(&self) -> i64 {
                i64::try_from(*self).unwrap_or(i64::MAX)
            }
        }
    )+};
}

whole_numbers!(i64, u64, usize);

impl Whole for Time {
    fn whole(&self) -> i64 {
        self.millis()
    }
}

impl<T: Whole> Whole for &T {
    fn whole(&self) -> i64 {
        T::whole(self)
    }
}

impl Page {
    pub fn t(&self, key: &str) -> String {
        self.message(key, None)
    }

    /// A message with one variable.
    pub fn t_with(&self, key: &str, name: &str, value: impl Display) -> String {
        self.message(key, Some(&FluentArgs::from_iter([(name, value.to_string())])))
    }

    /// A message that chooses its plural by `$count`, and writes it as `$n`.
    pub fn count(&self, key: &str, count: impl Whole) -> String {
        let mut arguments = FluentArgs::new();
        arguments.set("count", count.whole());
        arguments.set("n", self.number(count));
        self.message(key, Some(&arguments))
    }

    /// The locale's `refusal-CODE` message, or else the refusal's own sentence.
    pub fn explain(&self, refusal: &Refusal) -> String {
        let arguments = FluentArgs::from_iter([("sentence", refusal.message.as_str())]);
        let key = format!("refusal-{}", refusal.code);
        self.language.message(&key, Some(&arguments)).unwrap_or_else(|| refusal.message.clone())
    }

    pub fn number(&self, number: impl Whole) -> String {
        let digits = number.whole().max(0).to_string();
        let groups: Vec<_> =
            digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        groups.join(&self.t("thousands-mark"))
    }

    pub fn size(&self, bytes: impl Whole) -> String {
        const UNITS: [&str; 5] = ["B", "KB", "MB", "GB", "TB"];
        let bytes = bytes.whole();
        let power = (bytes.max(1).ilog(1024) as usize).min(UNITS.len() - 1);
        let amount = bytes as f64 / (1_u64 << (10 * power)) as f64;
        let text = format!("{amount:.*}", usize::from(amount < 10.0));
        let text = text.trim_end_matches(".0").replace('.', &self.t("decimal-mark"));
        format!("{text}\u{a0}{}", UNITS[power])
    }

    pub fn time(&self, time: impl Whole) -> String {
        Time::from_millis(time.whole()).0.strftime(&self.t("time-format")).to_string()
    }

    /// A `time` element, which a script rewrites in the reader's time zone.
    pub fn when(&self, time: impl Whole) -> String {
        format!("<time datetime=\"{}\">{}</time>", Time::from_millis(time.whole()), self.time(time))
    }

    /// When a document was last written.
    pub fn written(&self, document: &tp_library::Document) -> String {
        self.when(document.updated_at.unwrap_or(document.created_at))
    }

    /// The extension that a document's kind stands for.
    pub fn badge(&self, kind: &str) -> &'static str {
        format_of_kind(kind).map_or("md", |format| format.name())
    }

    fn message(&self, key: &str, arguments: Option<&FluentArgs<'_>>) -> String {
        self.language.message(key, arguments).unwrap_or_else(|| key.to_owned())
    }
}
