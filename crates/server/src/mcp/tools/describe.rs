//! The words and fields that introduce a document, and who can read something.

use serde_json::json;
use tp_access::Caller;
use tp_library::{Document, Mode, ShareState, document_link};

use super::reply::{Failure, Reply};
use super::tool::Call;

/// Its page in the web app, for its owner.
pub fn page_url(caller: &Caller, id: &str) -> String {
    format!("{}{}", caller.origin(), document_link(id))
}

/// `verb` starts the message, such as "Saved ".
pub async fn introduce(
    call: &Call,
    caller: &Caller,
    verb: &str,
    document: &Document,
) -> Result<Reply, Failure> {
    let Document { name, id, revision, words, share, folder_id, .. } = document;
    let audience = audience(call, caller, share, folder_id.as_deref()).await?;
    let line =
        format!("{verb}\"{name}\" (id {id}, revision {revision}, {words} words). {audience}");
    let reply = Reply::default().say(line).with("id", id.as_str()).with("name", name.as_str());
    let reply = reply.with("revision", *revision).with("url", page_url(caller, id));
    Ok(with_share(reply.with("audience", audience), share))
}

pub fn with_share(reply: Reply, share: &ShareState) -> Reply {
    reply.with("share_mode", json!(share.mode)).with("share_url", share.url.as_deref())
}

/// Who can read something that lies in `folder_id`. It ends with the link, if there is one.
pub async fn audience(
    call: &Call,
    caller: &Caller,
    share: &ShareState,
    folder_id: Option<&str>,
) -> Result<String, Failure> {
    let folder = match folder_id {
        Some(id) => call.library.shared_through(caller, id).await?,
        None => None,
    };
    let through =
        folder.map(|name| format!("Whoever can read the shared folder \"{name}\" can read it."));
    let who = match share.mode {
        Mode::Private => return Ok(through.unwrap_or_else(|| "It is private.".into())),
        Mode::Link if share.has_password => "Anyone with the link and its password",
        Mode::Link => "Anyone with the link",
        Mode::People => "Named people who sign in",
    };
    let can = if share.has_expired() { "could" } else { "can" };
    let until = share.expires_at.map(|end| format!(" until {}", date(end))).unwrap_or_default();
    let url = share.url.as_deref().unwrap_or_default();
    let own = format!("{who} {can} read it{until}: {url}");
    Ok(through.map_or(own.clone(), |through| format!("{through} {own}")))
}

pub fn date(time: tp_library::Time) -> String {
    time.0.strftime("%Y-%m-%d %H:%M UTC").to_string()
}
