//! The languages of the pages, and their words in `locales/`.

use std::sync::LazyLock;

use axum::http::{HeaderMap, header};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    German,
}

type Bundle = FluentBundle<FluentResource>;

macro_rules! sources {
    ($tag:literal) => {
        sources!($tag: "common", "access", "account", "admin", "doctor", "documents", "entry",
            "library", "mail", "shared", "upload")
    };
    ($tag:literal: $($file:literal),+) => {
        &[$(include_str!(concat!("../../locales/", $tag, "/", $file, ".ftl"))),+]
    };
}

static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| bundle(Language::English, sources!("en")));
static GERMAN: LazyLock<Bundle> = LazyLock::new(|| bundle(Language::German, sources!("de")));

fn bundle(language: Language, sources: &[&str]) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![language.tag().parse().expect("a language tag")]);
    // The marks would end up in attributes, and in text that people copy.
    bundle.set_use_isolating(false);
    let words = FluentResource::try_new(sources.join("\n")).expect("the locale's syntax is right");
    bundle.add_resource(words).expect("no message is defined twice");
    bundle
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::German];

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::German => "de",
        }
    }

    pub fn from_tag(tag: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.tag().eq_ignore_ascii_case(tag))
    }

    /// What its speakers call it.
    pub fn own_name(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::German => "Deutsch",
        }
    }

    /// The one that the browser ranks highest.
    pub fn preferred(headers: &HeaderMap) -> Self {
        let accepted = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
        let ranked = accepted.unwrap_or_default().split(',').filter_map(|item| {
            let (range, weight) = item.split_once(';').unwrap_or((item, "q=1"));
            let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
            let language = Self::from_tag(range.trim().split('-').next()?)?;
            (weight > 0.0).then_some((weight, language))
        });
        // Of equals, `max_by` takes the last.
        ranked
            .rev()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, language)| language)
            .unwrap_or_default()
    }

    pub fn message(self, key: &str, arguments: Option<&FluentArgs<'_>>) -> Option<String> {
        let bundle: &Bundle = match self {
            Self::English => &ENGLISH,
            Self::German => &GERMAN,
        };
        let pattern = bundle.get_message(key)?.value()?;
        Some(bundle.format_pattern(pattern, arguments, &mut Vec::new()).into_owned())
    }
}
