//! The words of a mail, from `locales/*/mail.ftl`. It is plain text, so nothing in it can become markup.

use fluent_bundle::FluentArgs;

use crate::web::Language;

const LONGEST_NAME: usize = 120;

pub struct Letter {
    pub subject: String,
    pub text: String,
}

impl Letter {
    /// `names` are what users typed. Each is kept to one line, so that it cannot pose as a paragraph of ours.
    pub fn new(language: Language, kind: &str, link: &str, names: &[(&str, &str)]) -> Self {
        let names = names.iter().map(|(key, name)| (*key, one_line(name)));
        let arguments: FluentArgs<'_> = names.chain([("link", link.to_owned())]).collect();
        let say = |key: String| language.message(&key, Some(&arguments)).unwrap_or(key);
        Self { subject: say(format!("mail-{kind}-subject")), text: say(format!("mail-{kind}")) }
    }
}

fn one_line(name: &str) -> String {
    let spaced = name.split_whitespace().collect::<Vec<_>>().join(" ");
    spaced.chars().filter(|c| !tp_access::is_invisible(*c)).take(LONGEST_NAME).collect()
}
