//! Takes in a file: a document into memory, and an export onto disk.

use std::pin::pin;

use axum::body::Bytes;
use axum::http::StatusCode;
use futures_util::{Stream, TryStreamExt as _};
use tokio::io::{AsyncReadExt as _, AsyncWriteExt as _};
use tp_imports::{Export, MAX_EXPORT_BYTES};

use super::Result;
use super::upload::body_refusal;
use crate::Refusal;

/// Enough to tell what may be an export.
const HEAD_BYTES: usize = 1024;

pub enum Received {
    Bytes(Vec<u8>),
    Export(std::fs::File),
}

/// What is held in memory is taken from `room`.
pub async fn receive(
    chunks: impl Stream<Item = Result<Bytes>>,
    room: &mut usize,
    takes_exports: bool,
) -> Result<Received> {
    let too_large = || body_refusal(StatusCode::PAYLOAD_TOO_LARGE);
    let mut chunks = pin!(futures_util::StreamExt::fuse(chunks));
    let mut bytes = Vec::new();
    while bytes.len() < HEAD_BYTES
        && let Some(chunk) = chunks.try_next().await?
    {
        bytes.extend_from_slice(&chunk);
    }
    if takes_exports && Export::may_begin_with(&bytes) {
        let mut file = tokio::fs::File::from_std(tempfile::tempfile().map_err(unwritable)?);
        let (mut size, mut next) = (0, Some(Bytes::from(std::mem::take(&mut bytes))));
        while let Some(chunk) = next {
            size += chunk.len() as u64;
            if size > MAX_EXPORT_BYTES {
                return Err(too_large());
            }
            file.write_all(&chunk).await.map_err(unwritable)?;
            next = chunks.try_next().await?;
        }
        file.flush().await.map_err(unwritable)?;
        let file = file.into_std().await;
        let judged =
            tokio::task::spawn_blocking(|| tp_imports::is_export(&file).map(|is| (is, file))).await;
        match judged.map_err(Refusal::internal)?.map_err(Refusal::internal)? {
            (true, file) => return Ok(Received::Export(file)),
            (false, file) => bytes = read_back(file, *room).await?,
        }
    }
    while bytes.len() <= *room
        && let Some(chunk) = chunks.try_next().await?
    {
        bytes.extend_from_slice(&chunk);
    }
    *room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
    Ok(Received::Bytes(bytes))
}

fn unwritable(cause: std::io::Error) -> Refusal {
    if cause.kind() != std::io::ErrorKind::StorageFull {
        return Refusal::internal(cause);
    }
    tracing::error!(%cause, "the temporary folder is full");
    Refusal::disk_full()
}

/// The bytes of a spooled file, if they fit into `room`.
pub async fn read_back(file: std::fs::File, room: usize) -> Result<Vec<u8>> {
    if file.metadata().map_err(Refusal::internal)?.len() > room as u64 {
        return Err(body_refusal(StatusCode::PAYLOAD_TOO_LARGE));
    }
    let mut bytes = Vec::new();
    tokio::fs::File::from_std(file).read_to_end(&mut bytes).await.map_err(Refusal::internal)?;
    Ok(bytes)
}
