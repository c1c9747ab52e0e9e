//! The doctor on the connector page.

use std::time::Duration;

use askama::Template;
use axum::extract::State;
use axum::response::Response;
use tp_access::oauth::{Approach, Attempt, resource};
use tp_access::{Allowance, Owner};

use super::{Finding, Verdict, examine};
use crate::web::{Page, SignedIn};
use crate::{App, Refusal};

const CHECKS: Allowance = Allowance { attempts: 30, window: Duration::from_mins(15) };

/// What `doctor/panel.html` shows.
pub struct Panel {
    pub attempt: Option<Attempt>,
    pub stalled: Option<(Approach, i64)>,
}

impl Panel {
    pub async fn read(app: &App, owner: &Owner) -> Result<Self, Refusal> {
        Ok(Self {
            attempt: app.access.last_attempt(owner).await?,
            stalled: app.access.stalled_approach().await?,
        })
    }
}

#[derive(Template)]
#[template(path = "doctor/results.html")]
struct ResultsPage {
    page: Page,
    address: String,
    findings: Vec<Finding>,
    doctor: Panel,
}

/// Checks the address that the page was opened at, and no other.
pub async fn check(
    State(app): State<App>,
    SignedIn { page, owner }: SignedIn,
) -> Result<Response, Refusal> {
    app.access.throttle(&format!("doctor {}", owner.account_id()), CHECKS).await?;
    let address = resource(owner.origin());
    let findings = examine(&app.fetcher, &address).await;
    Ok(Page::render(&ResultsPage {
        page,
        address,
        findings,
        doctor: Panel::read(&app, &owner).await?,
    }))
}
