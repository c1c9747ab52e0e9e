//! The connection doctor: it walks the path that an assistant takes, and names the fix for what it finds.

mod attempts;
mod echo;
mod finding;
mod panel;
mod reach;
mod walk;

use axum::Router;
use axum::response::Redirect;
use axum::routing::get;

pub(crate) use self::attempts::{Attempt, note_approach};
pub use self::finding::{Finding, Step, Verdict};
pub(crate) use self::panel::Panel;
pub use self::walk::examine;
use crate::{App, web};

/// Marks the doctor's own requests, which are no assistant's attempt.
const MARK: &str = "x-textport-doctor";

pub(crate) fn routes() -> Router<App> {
    web::as_pages(Router::new().route(
        "/account/connector/check",
        get(async || Redirect::to("/account/connector")).post(panel::check),
    ))
    .route(echo::PATH, get(echo::answer))
}
