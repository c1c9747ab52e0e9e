//! Sharing folders.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use tp_library::{Approval, Mode, Share, ShareChange, Subject, Time, Views};
use utoipa::{IntoParams, ToSchema};

use super::extract::{Body, Confirm, Params, Path, Writing};
use super::shares::NewShare;
use super::{Result, Routes};
use crate::{App, Authenticated};

pub fn routes() -> Routes {
    routes![get_folder_share, share_folder, add_reader, remove_reader, folder_views]
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct FolderShare {
    mode: Mode,
    token: Option<String>,
    url: Option<String>,
    emails: Vec<String>,
    expires_at: Option<Time>,
    views: i64,
    last_viewed_at: Option<Time>,
    has_password: bool,
    /// Whether this request gave someone access. A server with SMTP then mails them a notice.
    notified: bool,
    /// Set if an assistant named new readers. They are not in `emails` until the owner approves.
    #[serde(skip_serializing_if = "Option::is_none")]
    approval: Option<Approval>,
}

fn answer(Share { state, token, emails, added, approval }: Share) -> Json<FolderShare> {
    Json(FolderShare {
        mode: state.mode,
        token,
        url: state.url,
        emails,
        expires_at: state.expires_at,
        views: state.views,
        last_viewed_at: state.last_viewed_at,
        has_password: state.has_password,
        notified: !added.is_empty(),
        approval,
    })
}

/// See how a folder is shared
#[utoipa::path(get, path = "/folders/{id}/share", tag = "Sharing", responses((status = 200, body = FolderShare)))]
async fn get_folder_share(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path(id): Path<String>,
) -> Result<Json<FolderShare>> {
    Ok(answer(app.library.sharing(&caller, &Subject::folder(&id)).await?))
}

/// Share a folder, or make it private
///
/// A shared folder exposes everything that is below it at the time of reading.
#[utoipa::path(put, path = "/folders/{id}/share", tag = "Sharing", params(Confirm), request_body = NewShare, responses((status = 200, body = FolderShare)))]
async fn share_folder(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Path(id): Path<String>,
    Body(new): Body<NewShare>,
) -> Result<Json<FolderShare>> {
    Ok(answer(app.library.share(&writer, &Subject::folder(&id), new.change()?, &intent).await?))
}

#[derive(Deserialize, IntoParams, ToSchema)]
#[into_params(parameter_in = Query)]
struct Person {
    #[schema(format = Email)]
    email: String,
}

/// Add a named reader to a folder
///
/// A private folder becomes shared with people.
#[utoipa::path(post, path = "/folders/{id}/share/people", tag = "Sharing", params(Confirm), request_body = Person, responses((status = 200, body = FolderShare)))]
async fn add_reader(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Path(id): Path<String>,
    Body(person): Body<Person>,
) -> Result<Json<FolderShare>> {
    let mode = (app.library.folder(&writer, &id).await?.share_mode == Mode::Private)
        .then_some(Mode::People);
    let change = ShareChange { mode, add: vec![person.email], ..ShareChange::default() };
    Ok(answer(app.library.share(&writer, &Subject::folder(&id), change, &intent).await?))
}

/// Remove a named reader from a folder
#[utoipa::path(delete, path = "/folders/{id}/share/people", tag = "Sharing", params(Person, Confirm), responses((status = 200, body = FolderShare)))]
async fn remove_reader(
    State(app): State<App>,
    Writing(writer, intent): Writing,
    Path(id): Path<String>,
    Params(person): Params<Person>,
) -> Result<Json<FolderShare>> {
    let change = ShareChange { remove: vec![person.email], ..ShareChange::default() };
    Ok(answer(app.library.share(&writer, &Subject::folder(&id), change, &intent).await?))
}

/// See who opened a shared folder
#[utoipa::path(get, path = "/folders/{id}/views", tag = "Sharing", responses((status = 200, body = Views)))]
async fn folder_views(
    State(app): State<App>,
    Authenticated(caller): Authenticated,
    Path(id): Path<String>,
) -> Result<Json<Views>> {
    Ok(Json(app.library.views(&caller, &Subject::folder(&id)).await?))
}
