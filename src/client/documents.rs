//! `tp list`, `search`, `versions`, `revisions` and `usage`.

use serde_json::Value;

use super::folders::Tree;
use super::output::{Output, size, text, time};
use super::{Api, Nothing};

#[derive(clap::Args)]
pub struct List {
    /// Only documents with these words, the best match first
    #[arg(long, value_name = "TEXT")]
    q: Option<String>,
    /// Only this folder and those below it; "none" for documents in no folder
    #[arg(long)]
    folder: Option<String>,
    /// At most this many
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

#[derive(clap::Args)]
pub struct Search {
    /// Words, "a phrase", prefix*, or, and -excluded (after --, or in one quoted argument)
    #[arg(required = true)]
    words: Vec<String>,
    /// Only this folder and those below it
    #[arg(long)]
    folder: Option<String>,
    /// At most this many
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,
}

#[derive(clap::Args)]
pub struct One {
    /// The document's id
    id: String,
}

async fn find(args: List, api: &Api) -> anyhow::Result<Vec<Value>> {
    let folder = match &args.folder {
        Some(typed) => Some(Tree::load(api).await?.find(typed)?.unwrap_or("none".into())),
        None => None,
    };
    let request = api.get(&["documents"]).query(&[("q", args.q), ("folder", folder)]);
    api.all(request, "documents", args.limit).await
}

pub async fn list(args: List, api: &Api, output: Output) -> anyhow::Result<()> {
    output.list(&find(args, api).await?, "No documents. `tp push FILE` adds one.", |document| {
        let changed = [&document["updated_at"], &document["created_at"]];
        format!(
            "{}  {}  {:>10}  {:7}  {}",
            text(&document["id"]),
            changed.into_iter().find(|stamp| stamp.is_string()).map(time).unwrap_or_default(),
            size(&document["size"]),
            text(&document["share"]["mode"]),
            text(&document["name"]),
        )
    })
}

pub async fn search(args: Search, api: &Api, output: Output) -> anyhow::Result<()> {
    let list = List { q: Some(args.words.join(" ")), folder: args.folder, limit: Some(args.limit) };
    output.list(&find(list, api).await?, "Nothing matches.", |hit| {
        let found = &hit["match"];
        let places = [&hit["name"], &found["section"], &found["place"]];
        let places: Vec<_> =
            places.into_iter().filter(|place| place.is_string()).map(text).collect();
        format!("{}  {}\n    {}", text(&hit["id"]), places.join(" › "), text(&found["snippet"]))
    })
}

pub async fn versions(args: One, api: &Api, output: Output) -> anyhow::Result<()> {
    let versions = api.all(api.get(&["documents", &args.id, "versions"]), "versions", None).await?;
    output.list(&versions, "", |one| {
        format!("{}  {}  {}", text(&one["id"]), time(&one["created_at"]), text(&one["name"]))
    })
}

pub async fn revisions(args: One, api: &Api, output: Output) -> anyhow::Result<()> {
    let request = api.get(&["documents", &args.id, "revisions"]);
    output.list(&api.all(request, "revisions", None).await?, "It was never changed.", |one| {
        let (written, size) = (time(&one["written_at"]), size(&one["size"]));
        format!("{:>4}  {written}  {size:>10}  {}", one["number"].to_string(), text(&one["name"]))
    })
}

pub async fn usage(_: Nothing, api: &Api, output: Output) -> anyhow::Result<()> {
    output.one(&api.json(api.get(&["usage"])).await?, |usage| {
        let limits = &usage["limits"];
        format!(
            "{}: {} of {} documents, {} of {}",
            text(&usage["email"]),
            usage["documents"],
            limits["documents"],
            size(&usage["bytes"]),
            size(&limits["bytes"]),
        )
    })
}
