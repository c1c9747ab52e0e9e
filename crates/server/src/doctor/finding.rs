//! What the doctor says. Its words are in `locales/*/doctor.ftl`.

use fluent_bundle::FluentArgs;

use crate::web::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Address,
    Port,
    Tls,
    Proxy,
    Challenge,
    Discovery,
    Icons,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// Some assistants will connect, or all will but something is amiss.
    Warning,
    /// The walk ends here.
    Failed,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub step: Step,
    pub verdict: Verdict,
    /// Stable, for programs.
    pub code: &'static str,
    pub(super) detail: String,
}

/// A detail can come from a stranger's server, and goes to a terminal.
const LONGEST_DETAIL: usize = 200;

impl Step {
    pub fn name(self) -> &'static str {
        match self {
            Self::Address => "address",
            Self::Port => "port",
            Self::Tls => "tls",
            Self::Proxy => "proxy",
            Self::Challenge => "challenge",
            Self::Discovery => "discovery",
            Self::Icons => "icons",
        }
    }

    pub(super) fn passed(self, code: &'static str) -> Finding {
        Finding { step: self, verdict: Verdict::Passed, code, detail: String::new() }
    }

    pub(super) fn warning(self, code: &'static str) -> Finding {
        Finding { verdict: Verdict::Warning, ..self.passed(code) }
    }

    pub(super) fn failed(self, code: &'static str) -> Finding {
        Finding { verdict: Verdict::Failed, ..self.passed(code) }
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Warning => "warning",
            Self::Failed => "failed",
        }
    }
}

impl Finding {
    pub(super) fn about(self, detail: impl ToString) -> Self {
        let detail = detail.to_string();
        let plain = detail.chars().filter(|c| !c.is_control()).take(LONGEST_DETAIL);
        Self { detail: plain.collect(), ..self }
    }

    pub fn title(&self, language: Language) -> String {
        self.say(language, &format!("doctor-step-{}", self.step.name()))
    }

    /// What was seen.
    pub fn text(&self, language: Language) -> String {
        self.say(language, &format!("doctor-{}", self.code))
    }

    pub fn fix(&self, language: Language) -> Option<String> {
        (self.verdict != Verdict::Passed)
            .then(|| self.say(language, &format!("doctor-{}-fix", self.code)))
    }

    fn say(&self, language: Language, key: &str) -> String {
        let arguments = FluentArgs::from_iter([("detail", self.detail.as_str())]);
        language.message(key, Some(&arguments)).unwrap_or_else(|| key.to_owned())
    }
}
