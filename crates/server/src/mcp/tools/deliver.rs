//! Hands over a result: as text if that fits in an answer, and otherwise by link or as a file on disk.

use tp_access::Caller;
use tp_library::{File, HeldFile, LINK_MINUTES, Rendered};

use super::reply::{Failure, ROOM, Reply, fitting};
use super::tool::Call;

pub struct Delivery {
    pub held: HeldFile,
    /// Whether a model may be given it to read.
    pub is_text: bool,
    /// Over stdio, where to write it.
    pub path: Option<String>,
}

impl Delivery {
    pub fn of(Rendered { name, converted }: Rendered, document_id: Option<String>) -> Self {
        // A model is never given a picture's bytes to read.
        let is_text = !converted.to.is_binary() && !has_picture_bytes(&converted.text());
        let file =
            File { name, media_type: converted.to.media_type().into(), bytes: converted.bytes };
        Self {
            held: HeldFile { file, receipt: converted.receipt, document_id },
            is_text,
            path: None,
        }
    }

    pub async fn send(self, call: &Call, caller: &Caller) -> Result<Reply, Failure> {
        let Self { held, is_text, path } = self;
        let (name, size) = (held.file.name.clone(), held.file.bytes.len());
        let mut reply = Reply::default().with("name", name.as_str()).with_receipt(&held.receipt);
        let text = str::from_utf8(&held.file.bytes).ok().filter(|_| is_text && path.is_none());
        if let Some(text) = text.filter(|text| fitting(text, ROOM).len() == size) {
            return Ok(reply.with_text(text));
        }
        let is_readable = text.is_some();
        if let Some(folders) = call.folders.clone().filter(|_| !is_readable) {
            let write = move || folders.write(path.as_deref(), &name, &held.file.bytes);
            let path = tokio::task::spawn_blocking(write).await?;
            let path = path.map_err(|cause| format!("The file was not written: {cause}."))?;
            let path = path.to_string_lossy();
            return Ok(reply.say(format!("Wrote {size} bytes to {path}")).with("path", path));
        }
        let link = call.library.hold_file(caller, &held).await?;
        if call.folders.is_none() {
            let line = format!(
                "Give the user this link to {name} ({size} bytes). It works for {LINK_MINUTES} minutes: {}",
                link.url
            );
            reply = reply.say(line).with("download_url", link.url);
        }
        if is_readable {
            reply = reply.say(too_long(&link.id)).with("id", link.id);
        }
        Ok(reply)
    }
}

pub fn too_long(id: &str) -> String {
    format!(
        "The result is too long for one answer. For an hour, tp_get_document reads it with id {id}"
    )
}

fn has_picture_bytes(text: &str) -> bool {
    let is_encoded = |rest: &str| rest[..rest.floor_char_boundary(24)].contains(";base64,");
    text.split("data:image/").skip(1).any(is_encoded)
}
