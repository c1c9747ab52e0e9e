//! Who can read a document or a folder.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tp_access::Writer;
use tp_library::parts::clip;
use tp_library::{Intent, Mode, Share, ShareChange, Subject, Time};

use super::describe::{audience, introduce, with_share};
use super::reply::{Failure, Reply};
use super::tool::{Call, Tool, confirm_parameter, joined, strings};
use super::{fields, folders};
use crate::mcp::cards::Card;

const READERS_ROOM: usize = 4000;

pub fn mode_parameter() -> Value {
    json!({ "type": "string", "enum": ["private", "link", "people"] })
}

#[derive(Deserialize)]
struct Sharing {
    mode: Mode,
    emails: Option<Vec<String>>,
    #[serde(default)]
    add: Vec<String>,
    #[serde(default)]
    remove: Vec<String>,
    expires_in_days: Option<u16>,
    #[serde(default)]
    confirm: bool,
}

impl Sharing {
    fn parameters() -> Value {
        json!({
            "mode": mode_parameter(),
            "emails": strings("All the readers, for `people`."),
            "add": strings("Readers to add."),
            "remove": strings("Readers to remove."),
            "expires_in_days": { "type": "integer", "minimum": 1 },
            "confirm": confirm_parameter(),
        })
    }

    async fn apply(self, call: &Call, writer: &Writer, subject: Subject) -> Result<Share, Failure> {
        let Self { mode, emails, add, remove, expires_in_days, confirm } = self;
        let end = |days| Some(Time::now().plus(Duration::from_hours(24 * u64::from(days))));
        // An empty list beside `add` or `remove` is a model's way to leave it out.
        let emails =
            emails.filter(|emails| !emails.is_empty() || (add.is_empty() && remove.is_empty()));
        let change = ShareChange {
            emails: emails.filter(|_| mode == Mode::People),
            add,
            remove,
            expires_at: expires_in_days.filter(|_| mode != Mode::Private).map(end),
            ..ShareChange::to(mode)
        };
        Ok(call.library.share(writer, &subject, change, &Intent::confirmed(confirm)).await?)
    }
}

fn with_readers(reply: Reply, share: &Share) -> Reply {
    let reply = match share.state.mode {
        Mode::People if share.emails.is_empty() => reply.say("It has no readers yet."),
        Mode::People => {
            reply.say(format!("Its readers: {}", clip(&share.emails.join(", "), READERS_ROOM)))
        }
        Mode::Private | Mode::Link => reply,
    };
    reply.with_approvals(share.approval.as_slice())
}

#[derive(Deserialize)]
pub struct ShareDocument {
    id: String,
    #[serde(flatten)]
    sharing: Sharing,
}

impl Tool for ShareDocument {
    type Who = Writer;
    const NAME: &str = "tp_share_document";
    const TITLE: &str = "Share a document";
    const DESCRIPTION: &str = "Sets who can read a document: anyone with the link, named people, or nobody else. \
        Going private ends the link for good. New readers wait for the user's approval.";
    const REQUIRED: &[&str] = &["id", "mode"];
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, fields::DOCUMENT];
    const CARD: Option<Card> = Some(Card::Document);
    const DESTRUCTIVE: bool = true;
    const OPEN_WORLD: bool = true;

    fn parameters() -> Value {
        joined(json!({ "id": { "type": "string" } }), Sharing::parameters())
    }

    async fn run(self, call: &Call, writer: Writer) -> Result<Reply, Failure> {
        let share = self.sharing.apply(call, &writer, Subject::document(&self.id)).await?;
        let document = call.library.document(&writer, &self.id).await?;
        Ok(with_readers(introduce(call, &writer, "", &document).await?, &share))
    }
}

#[derive(Deserialize)]
pub struct ShareFolder {
    folder: String,
    #[serde(flatten)]
    sharing: Sharing,
}

impl Tool for ShareFolder {
    type Who = Writer;
    const NAME: &str = "tp_share_folder";
    const TITLE: &str = "Share a folder";
    const DESCRIPTION: &str =
        "As tp_share_document, for everything that is or will be in a folder and those inside it.";
    const REQUIRED: &[&str] = &["folder", "mode"];
    const ANSWERS: &[&[&str]] = &[fields::MESSAGE, fields::FOLDER];
    const DESTRUCTIVE: bool = true;
    const OPEN_WORLD: bool = true;

    fn parameters() -> Value {
        joined(json!({ "folder": folders::folder_parameter() }), Sharing::parameters())
    }

    async fn run(self, call: &Call, writer: Writer) -> Result<Reply, Failure> {
        let id = folders::existing(call, &writer, &self.folder).await?;
        let share = self.sharing.apply(call, &writer, Subject::folder(&id)).await?;
        let parent_id = call.library.folder(&writer, &id).await?.parent_id;
        let audience = audience(call, &writer, &share.state, parent_id.as_deref()).await?;
        let reply = folders::introduce(call, &writer, "The folder is", &id).await?.say(audience);
        Ok(with_readers(with_share(reply, &share.state), &share))
    }
}
