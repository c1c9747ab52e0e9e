//! The fields of structured answers. A name means the same in every tool.

use rmcp::model::{JsonObject, object};
use serde_json::{Value, json};

/// The answer in words. A tool that has it always gives it.
pub const MESSAGE: &[&str] = &["message", "approvals"];
pub const DOCUMENT: &[&str] =
    &["id", "name", "revision", "url", "audience", "share_mode", "share_url", "receipt"];
pub const READING: &[&str] = &["text", "cursor"];
pub const FILE: &[&str] = &["id", "name", "download_url", "path", "receipt"];
pub const FOLDER: &[&str] = &["id", "folder", "share_mode", "share_url"];

pub fn schema(groups: &[&[&str]]) -> JsonObject {
    let mut schema = object(record(&groups.concat()));
    if groups.contains(&MESSAGE) {
        schema.insert("required".into(), json!(["message"]));
    }
    schema
}

fn record(names: &[&str]) -> Value {
    let properties: JsonObject = names.iter().map(|name| ((*name).into(), field(name))).collect();
    json!({ "type": "object", "properties": properties })
}

fn field(name: &str) -> Value {
    let list = |items: Value| json!({ "type": "array", "items": items });
    match name {
        "revision" | "words" | "count" | "bytes" | "max_count" | "max_bytes" => {
            json!({ "type": "integer" })
        }
        "changed" => json!({ "type": "boolean" }),
        "approvals" | "receipt" => list(json!({ "type": "string" })),
        "documents" => list(record(&[
            "id",
            "name",
            "words",
            "folder",
            "date",
            "share_mode",
            "snippet",
            "where",
            "cursor",
        ])),
        "folders" => list(record(&["id", "folder", "count", "share_mode"])),
        "revisions" => list(record(&["revision", "name", "bytes", "date"])),
        "results" => list(record(&["id", "title", "url", "text"])),
        "metadata" => record(&["revision", "message", "next_id"]),
        _ => json!({ "type": "string" }),
    }
}
