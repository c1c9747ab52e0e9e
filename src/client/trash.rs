//! `tp rm`, `trash` and `restore`.

use std::process::ExitCode;

use reqwest::{Method, RequestBuilder};
use serde_json::json;

use super::Api;
use super::output::{Output, text, time};

#[derive(clap::Args)]
pub struct Ids {
    /// The documents' ids
    #[arg(required = true)]
    ids: Vec<String>,
}

#[derive(clap::Args)]
pub struct Args {
    /// Erase everything in it for good
    #[arg(long)]
    empty: bool,
    /// Erase these documents of the trash for good
    #[arg(long, value_name = "ID", num_args = 1.., conflicts_with = "empty")]
    purge: Vec<String>,
}

pub async fn remove(args: Ids, api: &Api, output: Output) -> anyhow::Result<ExitCode> {
    let request = |id: &str| api.request(Method::DELETE, &["documents", id]);
    each(&args.ids, request, "is in the trash", api, output).await
}

pub async fn restore(args: Ids, api: &Api, output: Output) -> anyhow::Result<ExitCode> {
    let request = |id: &str| api.request(Method::POST, &["trash", id, "restore"]);
    each(&args.ids, request, "is restored", api, output).await
}

pub async fn run(args: Args, api: &Api, output: Output) -> anyhow::Result<ExitCode> {
    if !args.purge.is_empty() {
        let request = |id: &str| api.request(Method::DELETE, &["trash", id]);
        return each(&args.purge, request, "is erased", api, output).await;
    }
    if args.empty {
        let answer = api.json(api.request(Method::DELETE, &["trash"])).await?;
        output.one(&answer, |answer| format!("Documents erased: {}.", answer["deleted"]))?;
    } else {
        let documents = api.all(api.get(&["trash"]), "documents", None).await?;
        output.list(&documents, "The trash is empty.", |one| {
            format!(
                "{}  until {}  {}",
                text(&one["id"]),
                time(&one["purge_at"]),
                text(&one["name"])
            )
        })?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Goes on past a document that fails.
async fn each(
    ids: &[String],
    request: impl Fn(&str) -> RequestBuilder,
    outcome: &str,
    api: &Api,
    output: Output,
) -> anyhow::Result<ExitCode> {
    let mut done = Vec::new();
    for id in ids {
        match api.send(request(id)).await {
            Ok(_) => done.push(json!({ "id": id })),
            Err(error) => crate::say(&format!("tp: {id}: {error:#}"))?,
        }
    }
    output.list(&done, "", |one| format!("{} {outcome}.", text(&one["id"])))?;
    Ok(ExitCode::from(u8::from(done.len() < ids.len())))
}
