//! An administrator's invitation or reset: a link to copy, which is also mailed where there is mail.

use tp_access::secret::Secret;
use tp_access::{LinkPurpose, normal_email};

use super::letter::Letter;
use crate::App;
use crate::entry::account_link_url;
use crate::web::SignedIn;

pub struct Handover {
    pub address: String,
    /// Who it was mailed to, or why it was not. Missing on a server without mail.
    pub delivery: Option<Result<String, String>>,
}

/// Waits for the mail server, so that the page can say what really happened.
pub async fn hand_over(
    app: &App,
    admin: &SignedIn,
    purpose: LinkPurpose,
    to: &str,
    link: &Secret,
) -> Handover {
    let address = account_link_url(app, &admin.page.origin, link);
    let Some(mailer) = &app.config.entry.mailer else {
        return Handover { address, delivery: None };
    };
    let kind = if purpose == LinkPurpose::Invitation { "invitation" } else { "admin-reset" };
    let letter = Letter::new(mailer.language, kind, &address, &[("sender", admin.owner.email())]);
    let to = normal_email(to).unwrap_or_default();
    let sent = mailer.send(&to, letter).await;
    Handover { address, delivery: Some(sent.map(|()| to).map_err(|cause| cause.to_string())) }
}
