//! Sharing documents, and the lists of what is shared.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use tp_library::{Mode, Paging, Share, ShareChange, SharedItem, SharedWithMe, Subject, Views};
use utoipa::ToSchema;

use super::extract::{Body, Confirm, Params, Path, Writing, parse_time, present};
use super::{Result, Routes, invalid};
use crate::{App, Authenticated};

pub fn routes() -> Routes {
    routes![get_share, share_document, document_views, list_shared, list_shared_with_me]
}

/// What is absent stays, and null clears it.
#[derive(Deserialize, ToSchema)]
pub struct NewShare {
    /// Required, unless `shared` is given.
    mode: Option<Mode>,
    /// Short for the mode `link`, or `private`.
    shared: Option<bool>,
    /// Replaces the named readers.
    emails: Option<Vec<String>>,
    /// At most five years away. It can also be spelt `expiresAt`.
    #[serde(default, deserialize_with = "present", alias = "expiresAt")]
    #[schema(value_type = Option<String>, example = "2030-01-31T12:00:00Z")]
    expires_at: Option<Option<String>>,
    /// For link mode.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>, min_length = 8, max_length = 200)]
    password: Option<Option<String>>,
}

impl NewShare {
    pub fn change(self) -> Result<ShareChange> {
        let by_flag = self.shared.map(|shared| if shared { Mode::Link } else { Mode::Private });
        let mode = self
            .mode
            .or(by_flag)
            .ok_or_else(|| invalid("Give a mode: private, link or people."))?;
        let expires_at = self
            .expires_at
            .map(|typed| typed.as_deref().map(parse_time).transpose())
            .transpose()?;
        Ok(ShareChange {
            emails: self.emails,
            expires_at,
            password: self.password,
            ..ShareChange::to(mode)
        })
    }
}

/// See how a document is shared
#[utoipa::path(get, path = "/documents/{id}/share", tag = "Sharing", responses((status = 200, body = Share)))]
async fn get_share(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path(id): Path<String>,
) -> Result<Json<Share>> {
    Ok(Json(app.library.sharing(&caller, &Subject::document(&id)).await?))
}

#[derive(Serialize, ToSchema)]
struct ChangedShare {
    #[serde(flatten)]
    share: Share,
    /// Who was given access by this request. They find it under "shared with me", and a server with SMTP mails them a notice.
    notified: Vec<String>,
}

/// Share a document, or make it private
///
/// Going private ends the link for good.
#[utoipa::path(put, path = "/documents/{id}/share", tag = "Sharing", params(Confirm), request_body = NewShare, responses((status = 200, body = ChangedShare)))]
async fn share_document(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Path(id): Path<String>,
    Body(new): Body<NewShare>,
) -> Result<Json<ChangedShare>> {
    let share = app.library.share(&writer, &Subject::document(&id), new.change()?, &intent).await?;
    Ok(Json(ChangedShare { notified: share.added.clone(), share }))
}

/// See who opened a shared document
#[utoipa::path(get, path = "/documents/{id}/views", tag = "Sharing", responses((status = 200, body = Views)))]
async fn document_views(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path(id): Path<String>,
) -> Result<Json<Views>> {
    Ok(Json(app.library.views(&caller, &Subject::document(&id)).await?))
}

#[derive(Serialize, ToSchema)]
struct SharedList {
    shared: Vec<SharedItem>,
    next: Option<String>,
}

/// List everything that the account shares
#[utoipa::path(get, path = "/shared", tag = "Sharing", params(Paging), responses((status = 200, body = SharedList)))]
async fn list_shared(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Params(paging): Params<Paging>,
) -> Result<Json<SharedList>> {
    let page = app.library.shared(&caller, &paging).await?;
    Ok(Json(SharedList { shared: page.items, next: page.next }))
}

#[derive(Serialize, ToSchema)]
struct SharedWithMeList {
    shared: Vec<SharedWithMe>,
    next: Option<String>,
}

/// List what others have shared with the account
#[utoipa::path(get, path = "/shared-with-me", tag = "Sharing", params(Paging), responses((status = 200, body = SharedWithMeList)))]
async fn list_shared_with_me(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Params(paging): Params<Paging>,
) -> Result<Json<SharedWithMeList>> {
    let page = app.library.shared_with_me(&caller, &paging).await?;
    Ok(Json(SharedWithMeList { shared: page.items, next: page.next }))
}
