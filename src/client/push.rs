//! `tp push`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::bail;
use indicatif::ProgressBar;
use reqwest::Method;
use serde_json::{Value, json};

use super::output::{Output, notes, text};
use super::share::{Expiry, expiry, link_password};
use super::upload::Upload;
use super::{Api, folders};
use crate::WrongUsage;

#[derive(clap::Args)]
pub struct Args {
    /// Files of any format, exports, or - for standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The document's name, instead of the file's
    #[arg(long)]
    name: Option<String>,
    /// The folder to put them in, made if it is missing
    #[arg(long)]
    folder: Option<String>,
    /// Share them and print the links
    #[arg(long, value_name = "MODE", value_parser = ["link", "people"], num_args = 0..=1, default_missing_value = "link")]
    share: Option<String>,
    /// When the link ends: 12h, 7d, or a date such as 2030-01-31
    #[arg(long, value_name = "WHEN", value_parser = expiry, requires = "share")]
    expires: Option<Expiry>,
    /// Protect the link with a password, from TP_SHARE_PASSWORD or a prompt
    #[arg(long, requires = "share")]
    password: bool,
    /// Join the files into one document, in order
    #[arg(long)]
    merge: bool,
    /// Save it as a newer version of this document
    #[arg(long, value_name = "ID")]
    replaces: Option<String>,
    /// Change this document instead. It keeps its id and link, and the old text as a revision
    #[arg(long, value_name = "ID", conflicts_with_all = ["share", "replaces", "folder"])]
    update: Option<String>,
    /// Refuse the update if the document is no longer at this revision
    #[arg(long, value_name = "N", requires = "update")]
    revision: Option<u64>,
}

struct Push<'a> {
    args: Args,
    api: &'a Api,
    password: Option<String>,
}

pub async fn run(args: Args, api: &Api, output: Output) -> anyhow::Result<ExitCode> {
    let is_for_one = args.name.is_some() || args.replaces.is_some() || args.update.is_some();
    if is_for_one && args.files.len() > 1 && !args.merge {
        bail!(WrongUsage("--name, --replaces and --update take one file, or --merge".into()));
    }
    if args.password && args.share.as_deref() != Some("link") {
        bail!(WrongUsage("--password protects a link; named people sign in".into()));
    }
    let push = Push { password: args.password.then(link_password).transpose()?, args, api };
    let (mut saved, mut failed) = (Vec::new(), false);
    if push.args.merge {
        let (upload, receipt) = Upload::merged(&push.args.files)?;
        notes("merged", &json!(receipt))?;
        saved.push(push.send("merged", &upload).await?);
    } else {
        for file in &push.args.files {
            let label = file.to_string_lossy();
            match async { push.send(&label, &Upload::of(file)?).await }.await {
                Ok(answer) => saved.push(answer),
                Err(error) => {
                    crate::say(&format!("tp: {label}: {error:#}"))?;
                    failed = true;
                }
            }
        }
    }
    failed |= saved.iter().any(|import| import["pages"]["failed"].as_u64() > Some(0));
    match &saved[..] {
        [updated] if push.args.update.is_some() => output.one(updated, |updated| {
            let outcome = if updated["changed"] == true { "updated" } else { "unchanged" };
            format!("{}  {outcome}", line(&updated["document"]))
        })?,
        _ => output.list(&saved, "", line)?,
    }
    Ok(ExitCode::from(u8::from(failed)))
}

fn line(saved: &Value) -> String {
    let (id, pages) =
        (text(saved.get("pages").map_or(&saved["id"], |_| &saved["folder_id"])), &saved["pages"]);
    let mut line = format!("{id}  {}", text(&saved["name"]));
    if pages.is_object() {
        let counts = ["created", "updated", "unchanged", "failed"]
            .map(|what| format!("{} {what}", pages[what]));
        line += &format!("  pages: {}", counts.join(", "));
    }
    if let Some(url) = saved["share"]["url"].as_str() {
        line += &format!("  {url}");
    }
    line
}

impl Push<'_> {
    /// The document, the finished import, or the answer to an update.
    async fn send(&self, label: &str, upload: &Upload) -> anyhow::Result<Value> {
        let Self { args, api, .. } = self;
        let retry = uuid::Uuid::new_v4().to_string();
        let request = || {
            let mut request = match &args.update {
                Some(id) => api.request(Method::PUT, &["documents", id]),
                None => api.request(Method::POST, &["documents"]).query(&self.placing()),
            };
            if let Some(revision) = args.revision {
                request = request.header("If-Match", format!("\"{revision}\""));
            }
            let request = request.header("Idempotency-Key", &retry).query(&self.naming(upload));
            upload.attach(request)
        };
        let mut answer = api.read(api.send_made(request).await?).await?;
        if answer["import"].is_object() {
            let mut import = self.finish(answer["import"].take()).await?;
            notes(label, &import["receipt"])?;
            if args.share.is_some() && import["source"] == "textport" {
                bail!(
                    "imported, but not shared: its documents join your folders, so choose one with `tp share-folder`"
                );
            }
            self.share(&["folders", &text(&import["folder_id"]), "share"], &mut import).await?;
            return Ok(import);
        }
        notes(label, &answer["receipt"])?;
        if args.update.is_some() {
            return Ok(answer);
        }
        let mut document = answer["document"].take();
        self.share(&["documents", &text(&document["id"]), "share"], &mut document).await?;
        Ok(document)
    }

    /// The format comes from the file's own name, whatever the document is to be called.
    fn naming<'a>(&'a self, upload: &'a Upload) -> [(&'static str, Option<&'a str>); 2] {
        let own = upload.name.as_deref();
        let format =
            own.and_then(tp_convert::InputFormat::from_file_name).map(|format| format.name());
        let name = self.args.name.as_deref().or(own.filter(|_| self.args.update.is_none()));
        [("name", name), ("from", format)]
    }

    fn placing(&self) -> [(&'static str, Option<&str>); 2] {
        let folder = self.args.folder.as_deref().filter(|typed| !folders::is_top(typed));
        let is_id = folder.is_some_and(|typed| uuid::Uuid::try_parse(typed).is_ok());
        [
            (if is_id { "folder" } else { "folder_path" }, folder),
            ("replaces", self.args.replaces.as_deref()),
        ]
    }

    /// A step of its own, so that a link never exists without its password.
    async fn share(&self, path: &[&str], saved: &mut Value) -> anyhow::Result<()> {
        let Some(mode) = &self.args.share else { return Ok(()) };
        let expires_at = self.args.expires.and_then(|Expiry(at)| at);
        let mut change = json!({ "mode": mode, "expires_at": expires_at });
        if let Some(password) = &self.password {
            change["password"] = json!(password);
        }
        let shared = self.api.json(self.api.request(Method::PUT, path).json(&change)).await;
        saved["share"] = shared
            .map_err(|cause| cause.context(format!("saved as {}, but not shared", path[1])))?;
        Ok(())
    }

    async fn finish(&self, mut import: Value) -> anyhow::Result<Value> {
        let (id, progress) = (text(&import["id"]), ProgressBar::no_length());
        while import["state"] == "running" {
            progress.set_length(import["pages"]["total"].as_u64().unwrap_or_default());
            progress.set_position(import["pages"]["done"].as_u64().unwrap_or_default());
            tokio::time::sleep(Duration::from_millis(500)).await;
            import = self.api.json(self.api.get(&["imports", &id])).await?["import"].take();
        }
        progress.finish_and_clear();
        if let Some(cause) = import["error"].as_str() {
            bail!("the import stopped after {} pages: {cause}", import["pages"]["done"]);
        }
        Ok(import)
    }
}
