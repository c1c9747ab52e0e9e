//! `tp doctor`.

use std::io::Write as _;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context as _;
use serde_json::json;
use tp_fetch::Fetcher;
use tp_server::Language::English;
use tp_server::doctor::{Verdict, examine};

#[derive(clap::Args)]
pub struct Args {
    /// The address that the assistant is given, such as https://docs.example.com/api/mcp
    url: String,
    /// PEM certificates to trust besides the system's. Hosted assistants will not
    #[arg(long, value_name = "FILE")]
    extra_ca: Option<PathBuf>,
    /// Print a line of JSON for each step
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args) -> anyhow::Result<ExitCode> {
    let extra_ca =
        args.extra_ca.map(std::fs::read).transpose().context("cannot read --extra-ca")?;
    let extra_ca = extra_ca.unwrap_or_default();
    let fetcher =
        Fetcher::new(tp_fetch::Options { extra_ca, unguarded: true, ..Default::default() })?;
    let findings = examine(&fetcher, &args.url).await;

    let mut out = std::io::stdout().lock();
    for finding in &findings {
        let (verdict, text, fix) =
            (finding.verdict.name(), finding.text(English), finding.fix(English));
        if args.json {
            let (step, code) = (finding.step.name(), finding.code);
            writeln!(
                out,
                "{}",
                json!({ "step": step, "verdict": verdict, "code": code, "text": text, "fix": fix })
            )?;
            continue;
        }
        writeln!(out, "{verdict:<8} {:<14} {text}", finding.title(English))?;
        if let Some(fix) = fix {
            writeln!(out, "{:<23} Fix: {fix}", "")?;
        }
    }
    let failed = findings.iter().any(|finding| finding.verdict == Verdict::Failed);
    Ok(ExitCode::from(u8::from(failed)))
}
