//! Administration. Each operation checks for itself that an administrator is asking.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::routing::{get, post};
use axum::{Form, Router};
use serde::Deserialize;
use tp_access::{AccountLink, LinkPurpose, Member, Standing};
use tp_library::{Quota, Usage};

use super::{Page, Result, SignedIn, done};
use crate::App;
use crate::entry::Passwords;
use crate::mail::{Handover, hand_over};

const MOST_LISTED: u16 = 100;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/admin", get(show))
        .route("/admin/invite", post(invite))
        .route("/admin/withdraw", post(withdraw))
        .route("/admin/take-down", post(take_down))
        .route("/admin/accounts/{id}", get(show_member))
        .route("/admin/accounts/{id}/reset", post(reset))
        .route("/admin/accounts/{id}/verify", post(vouch))
        .route("/admin/accounts/{id}/standing", post(set_standing))
        .route("/admin/accounts/{id}/quota", post(set_quota))
}

#[derive(Template)]
#[template(path = "admin/overview.html")]
struct AdminPage {
    page: Page,
    q: String,
    members: Vec<Member>,
    has_more: bool,
    invitations: Vec<AccountLink>,
    /// A new invitation, shown this once.
    link: Option<Handover>,
}

#[derive(Template)]
#[template(path = "admin/member.html")]
struct MemberPage {
    page: Page,
    member: Member,
    usage: Usage,
    is_self: bool,
    has_passwords: bool,
    /// A new reset link, shown this once.
    link: Option<Handover>,
}

impl MemberPage {
    fn megabytes(&self) -> i64 {
        self.usage.limits.bytes >> 20
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    q: String,
    email: String,
    address: String,
}

async fn overview(app: &App, signed_in: SignedIn, q: String, link: Option<Handover>) -> Result {
    let SignedIn { page, owner } = signed_in;
    let mut members = app.access.members(&owner, &q, MOST_LISTED + 1).await?;
    let has_more = members.len() > MOST_LISTED.into();
    members.truncate(MOST_LISTED.into());
    let invitations = app.access.invitations(&owner).await?;
    Ok(Page::render(&AdminPage { page, q, members, has_more, invitations, link }))
}

async fn show(State(app): State<App>, signed_in: SignedIn, Query(fields): Query<Fields>) -> Result {
    overview(&app, signed_in, fields.q, None).await
}

async fn invite(State(app): State<App>, signed_in: SignedIn, Form(fields): Form<Fields>) -> Result {
    let secret = app.access.invite(&signed_in.owner, &fields.email).await?;
    let link = hand_over(&app, &signed_in, LinkPurpose::Invitation, &fields.email, &secret).await;
    overview(&app, signed_in, String::new(), Some(link)).await
}

async fn withdraw(
    State(app): State<App>,
    signed_in: SignedIn,
    Form(fields): Form<Fields>,
) -> Result {
    app.access.withdraw_link(&signed_in.owner, &fields.email).await?;
    Ok(done("/admin", "withdrawn"))
}

async fn take_down(
    State(app): State<App>,
    signed_in: SignedIn,
    Form(fields): Form<Fields>,
) -> Result {
    let account_id = app.library.take_down(&signed_in.owner, &fields.address).await?;
    Ok(done(&member_address(&account_id), "taken-down"))
}

fn member_address(id: &str) -> String {
    format!("/admin/accounts/{id}")
}

async fn member_page(app: &App, signed_in: SignedIn, id: &str, link: Option<Handover>) -> Result {
    let SignedIn { page, owner } = signed_in;
    let member = app.access.member(&owner, id).await?;
    let usage = app.library.usage_of(&owner, id).await?;
    Ok(Page::render(&MemberPage {
        page,
        member,
        usage,
        is_self: id == owner.account_id(),
        has_passwords: !app.config.entry.no_passwords,
        link,
    }))
}

async fn show_member(
    State(app): State<App>,
    signed_in: SignedIn,
    Path(id): Path<String>,
) -> Result {
    member_page(&app, signed_in, &id, None).await
}

async fn reset(
    State(app): State<App>,
    _: Passwords,
    signed_in: SignedIn,
    Path(id): Path<String>,
) -> Result {
    let email = app.access.member(&signed_in.owner, &id).await?.account.email;
    let secret = app.access.reset_link(&signed_in.owner, &email).await?;
    let link = hand_over(&app, &signed_in, LinkPurpose::Reset, &email, &secret).await;
    member_page(&app, signed_in, &id, Some(link)).await
}

async fn vouch(State(app): State<App>, signed_in: SignedIn, Path(id): Path<String>) -> Result {
    app.access.vouch_for(&signed_in.owner, &id).await?;
    Ok(done(&member_address(&id), "saved"))
}

#[derive(Deserialize)]
struct NewStanding {
    standing: Standing,
}

async fn set_standing(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Path(id): Path<String>,
    Form(new): Form<NewStanding>,
) -> Result {
    app.access.set_standing(&owner, &id, new.standing).await?;
    Ok(done(&member_address(&id), "saved"))
}

#[derive(Deserialize)]
struct NewQuota {
    megabytes: u32,
    documents: u32,
}

async fn set_quota(
    State(app): State<App>,
    SignedIn { owner, .. }: SignedIn,
    Path(id): Path<String>,
    Form(new): Form<NewQuota>,
) -> Result {
    let quota = Quota {
        bytes: Some(i64::from(new.megabytes) << 20),
        documents: Some(new.documents.into()),
    };
    app.library.set_quota(&owner, &id, quota).await?;
    Ok(done(&member_address(&id), "saved"))
}
