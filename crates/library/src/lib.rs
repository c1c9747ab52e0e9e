//! Documents, folders, revisions, search, shares and quotas: the operations behind REST, MCP and the web app.
//!
//! Reading takes a `Caller`, changing takes a `Writer`, and what only a person may decide takes an `Owner`.

mod assistants;
mod conversion;
mod documents;
mod error;
mod exports;
mod folders;
mod imports;
mod names;
mod paging;
pub mod parts;
pub mod schemas;
mod search;
mod shares;
mod signing;
mod statement;
mod time;
mod transfers;
mod upkeep;
mod usage;
mod webhooks;
mod work;

use std::sync::Arc;

use tokio::sync::Notify;
use tp_access::Access;
use tp_fetch::Fetcher;
use tp_store::Store;
use tp_workers::Converter;

pub use assistants::{Action, Approval, ApprovalState, Change, Decision, Wish};
pub use conversion::{
    Asker, Ingested, Input, Output, Plan, Rendered, Source, WordTemplate, format_of_kind, kind_of,
};
pub use documents::{
    Batch, Comparison, Content, Deletion, Document, Edit, File, Filter, FullDocument, FullRevision,
    Hunk, Moved, Named, NewDocument, Original, Picture, Piece, PieceKind, Restored, Revision,
    Saved, Scope, Sort, TRASH_DAYS, Trashed, Updated, Version, compare, document_link,
    linked_document,
};
pub use error::{Error, Result};
pub use exports::Archive;
pub use folders::{
    Branch, Destination, Folder, FolderChange, FolderTree, NewFolder, UpdatedFolder,
};
pub use imports::{FileCounts, Import, ImportState, NewImport, PageCounts};
pub use names::title_of;
pub use paging::{Page, Paging};
pub use search::{Fragment, Hit, rebuild_search_index};
pub use shares::{
    Mode, Notice, Opened, Reader, Share, ShareChange, ShareState, SharedDocument, SharedEntry,
    SharedItem, SharedWithMe, Subject, SubjectKind, View, Views, Visitor,
};
pub use time::Time;
pub use tp_access::new_id;
pub use tp_scan as text;
pub use transfers::{Held, HeldFile, LINK_MINUTES, NewUpload, OpenUpload, UploadLink, UploadState};
pub use usage::{Limits, MAX_TEXT_BYTES, Quota, Usage};
pub use webhooks::{NewWebhook, Webhook};
pub use work::Intent;

/// Clones share everything. All state is in the database.
#[derive(Clone)]
pub struct Library {
    access: Access,
    store: Store,
    converter: Converter,
    fetcher: Fetcher,
    /// Wakes this node's sender. Other nodes find the events by looking.
    outbox_filled: Arc<Notify>,
    import_queued: Arc<Notify>,
}

impl Library {
    /// A server also runs [`Self::keep_up`].
    pub fn new(store: Store, converter: Converter, fetcher: Fetcher) -> Self {
        Self {
            access: Access::new(store.clone()),
            store,
            converter,
            fetcher,
            outbox_filled: Arc::default(),
            import_queued: Arc::default(),
        }
    }
}
