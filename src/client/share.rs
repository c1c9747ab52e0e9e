//! `tp share`, `share-folder` and `shared`.

use std::io::IsTerminal as _;

use anyhow::Context as _;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, ZonedDateTime};
use reqwest::Method;
use serde_json::{Value, json};

use super::Api;
use super::folders::Tree;
use super::output::{Output, text, time};

#[derive(clap::Args)]
pub struct Document {
    /// The document's id
    id: String,
    #[command(flatten)]
    readers: Readers,
}

#[derive(clap::Args)]
pub struct Folder {
    /// The folder's path or id
    folder: String,
    #[command(flatten)]
    readers: Readers,
}

#[derive(clap::Args)]
struct Readers {
    /// With anyone who has the link (the default)
    #[arg(long, group = "mode")]
    link: bool,
    /// With exactly these people, who sign in
    #[arg(long, group = "mode", value_name = "EMAILS", value_delimiter = ',')]
    people: Vec<String>,
    /// With nobody. The link ends for good
    #[arg(long, group = "mode", conflicts_with_all = ["expires", "password", "no_password"])]
    private: bool,
    /// When the link ends: 12h, 7d, a date such as 2030-01-31, or never
    #[arg(long, value_name = "WHEN", value_parser = expiry)]
    expires: Option<Expiry>,
    /// Protect the link with a password, from TP_SHARE_PASSWORD or a prompt
    #[arg(long, conflicts_with = "people")]
    password: bool,
    /// Remove the link's password
    #[arg(long, conflicts_with = "password")]
    no_password: bool,
}

/// `None` is never.
#[derive(Clone, Copy)]
pub struct Expiry(pub Option<Timestamp>);

pub fn expiry(typed: &str) -> Result<Expiry, &'static str> {
    let typed = typed.trim().to_ascii_lowercase();
    if typed == "never" {
        return Ok(Expiry(None));
    }
    let end_of = |day: Date| day.at(23, 59, 59, 0).to_zoned_datetime(TimeZone::system());
    let after = |span: Span| ZonedDateTime::now().checked_add(span);
    let moment = typed.parse().and_then(end_of).or_else(|_| typed.parse().and_then(after));
    let moment = moment.map_err(|_| "give 12h, 7d, a date such as 2030-01-31, or never")?;
    Ok(Expiry(Some(moment.timestamp())))
}

pub fn link_password() -> anyhow::Result<String> {
    match std::env::var("TP_SHARE_PASSWORD") {
        Err(_) if std::io::stdin().is_terminal() => {
            Ok(rpassword::prompt_password("Link password: ")?)
        }
        set => set.ok().context("--password needs TP_SHARE_PASSWORD or a terminal"),
    }
}

impl Readers {
    async fn apply(self, path: &[&str], api: &Api, output: Output) -> anyhow::Result<()> {
        let mut change = match (self.private, self.people.is_empty()) {
            (true, _) => json!({ "mode": "private" }),
            (false, true) => json!({ "mode": "link" }),
            (false, false) => json!({ "mode": "people", "emails": self.people }),
        };
        // Only setting an end must not open to anyone what named people read.
        let only_expires =
            self.expires.is_some() && !self.link && !self.password && self.people.is_empty();
        if only_expires && api.json(api.get(path)).await?["mode"] == "people" {
            change["mode"] = "people".into();
        }
        if let Some(Expiry(at)) = self.expires {
            change["expires_at"] = json!(at);
        }
        if self.password || self.no_password {
            change["password"] = self.password.then(link_password).transpose()?.into();
        }
        let share = api.json(api.request(Method::PUT, path).json(&change)).await?;
        output.one(&share, |share| {
            share["url"].as_str().map_or("It is private.".into(), String::from)
        })
    }
}

pub async fn document(args: Document, api: &Api, output: Output) -> anyhow::Result<()> {
    args.readers.apply(&["documents", &args.id, "share"], api, output).await
}

pub async fn folder(args: Folder, api: &Api, output: Output) -> anyhow::Result<()> {
    let id = Tree::load(api).await?.find_folder(&args.folder)?;
    args.readers.apply(&["folders", &id, "share"], api, output).await
}

#[derive(clap::Args)]
pub struct List {
    /// What others share with this account
    #[arg(long)]
    with_me: bool,
}

pub async fn list(args: List, api: &Api, output: Output) -> anyhow::Result<()> {
    let path = if args.with_me { "shared-with-me" } else { "shared" };
    output.list(&api.all(api.get(&[path]), "shared", None).await?, "Nothing is shared.", line)
}

fn line(item: &Value) -> String {
    let share = item.get("share").unwrap_or(item);
    let until = time(&share["expires_at"]);
    let until = if until.is_empty() { until } else { format!(" (until {until})") };
    let who = text(item.get("owner").unwrap_or(&share["mode"]));
    format!("{}  {who:6}  {}{until}", text(&share["url"]), text(&item["name"]))
}
