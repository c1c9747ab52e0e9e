//! Lists that fit in an answer.

use serde_json::Value;
use tp_library::parts::clip;
use tp_library::{FolderTree, Page, Paging};

use super::reply::{Failure, ROOM, Reply};

const MAX_ROWS: usize = 200;
const PATH_BYTES: usize = 400;

/// Adds a page of `load`'s items as `field`. Where they are too long together, it loads fewer, so that the
/// cursor skips none.
pub async fn add<T, Loading: Future<Output = tp_library::Result<Page<T>>>>(
    reply: Reply,
    field: &str,
    mut paging: Paging,
    load: impl Fn(Paging) -> Loading,
    row: impl Fn(&T) -> (String, Value),
) -> Result<Reply, Failure> {
    paging.limit = Some(paging.limit.unwrap_or(MAX_ROWS).clamp(1, MAX_ROWS));
    loop {
        let page = load(paging.clone()).await?;
        let mut rows: Vec<_> = page.items.iter().map(&row).collect();
        let mut size = 0;
        let over = rows.iter_mut().position(|(line, value)| {
            if let Value::Object(fields) = value {
                fields.retain(|_, field| !field.is_null());
            }
            size += line.len().max(value.to_string().len()) + 3;
            size > ROOM
        });
        if let Some(fitting) = over.filter(|fitting| *fitting > 0) {
            paging.limit = Some(fitting);
            continue;
        }
        let reply = match &page.next {
            Some(next) => reply.say(format!("There are more. Call again with cursor \"{next}\".")),
            None if rows.is_empty() => reply.say("None were found."),
            None => reply,
        };
        return Ok(reply.with("cursor", page.next).with_list(field, rows));
    }
}

pub fn folder_path(tree: &FolderTree, id: &str) -> String {
    clip(&tree.path(id).join(" › "), PATH_BYTES)
}
