//! Sends the outbox as it comes due.

use std::time::Duration;

use tp_access::outbox::{Due, Occasion};
use tp_access::{Allowance, Error, LinkPurpose};
use tp_library::SubjectKind;

use super::Mailer;
use super::letter::Letter;
use crate::entry::{account_link_url, verification_path};
use crate::web::Language;
use crate::{App, Refusal};

const INTERVAL: Duration = Duration::from_secs(1);
const AFTER_FAILURE: Duration = Duration::from_secs(10);

/// Any account can name any address as a reader, so its notices must not be a way to send mail in bulk.
const NOTICES_PER_OWNER: Allowance = Allowance { attempts: 200, window: Duration::from_hours(24) };
const NOTICES_PER_READER: Allowance = Allowance { attempts: 20, window: Duration::from_hours(24) };

/// Any number of nodes may run it at once. It returns only where there is no mail.
pub async fn send_queued(app: App) {
    let Some(mailer) = &app.config.entry.mailer else { return };
    loop {
        let pause = match send_next(&app, mailer).await {
            Ok(true) => continue,
            Ok(false) => INTERVAL,
            // The refusal has logged its cause.
            Err(_) => AFTER_FAILURE,
        };
        tokio::time::sleep(pause).await;
    }
}

/// Returns whether a mail was due.
async fn send_next(app: &App, mailer: &Mailer) -> Result<bool, Refusal> {
    let Some(due) = app.access.claim_mail().await? else { return Ok(false) };
    let failure = match compose(app, mailer, &due).await? {
        Some(letter) => mailer.send(&due.recipient, letter).await.err(),
        None => None,
    };
    if let Some(cause) = &failure {
        tracing::warn!(%cause, attempt = due.attempts, "a mail was not delivered");
    }
    app.access.settle_mail(&due, failure.is_some_and(|cause| cause.may_pass())).await?;
    Ok(true)
}

/// Nothing, if there is nothing to tell this address.
async fn compose(app: &App, mailer: &Mailer, due: &Due) -> Result<Option<Letter>, Refusal> {
    let language = due.language.as_deref().and_then(Language::from_tag).unwrap_or(mailer.language);
    let (home, to) = (&mailer.home, due.recipient.as_str());
    let letter = |kind, link: String| Letter::new(language, kind, &link, &[]);
    Ok(match due.occasion {
        Some(Occasion::Reset) => {
            let link = app.access.reset_link_by_mail(to).await?;
            link.map(|link| letter("reset", account_link_url(app, home, &link)))
        }
        Some(Occasion::Registration) => {
            match app.access.issue_link(to, LinkPurpose::Invitation).await {
                Err(Error::EmailTaken) => Some(letter("registered", format!("{home}/sign-in"))),
                link => Some(letter("registration", account_link_url(app, home, &link?))),
            }
        }
        Some(Occasion::Verification) => {
            let link = app.access.verification_link(to).await?;
            link.map(|link| {
                letter("verification", format!("{home}{}", verification_path(link.as_str())))
            })
        }
        Some(Occasion::Share) => notice(app, mailer, due).await?,
        None => None,
    })
}

async fn notice(app: &App, mailer: &Mailer, due: &Due) -> Result<Option<Letter>, Refusal> {
    let token = due.share_token.as_deref().unwrap_or_default();
    let Some(notice) = app.library.notice(token, &due.recipient).await? else { return Ok(None) };
    let throttles = [
        (format!("notice {} {}", notice.owner, due.recipient), NOTICES_PER_READER),
        (format!("notice {}", notice.owner), NOTICES_PER_OWNER),
    ];
    if due.attempts == 1 {
        for (key, allowance) in &throttles {
            match app.access.throttle(key, *allowance).await {
                Err(Error::Throttled { .. }) => {
                    tracing::warn!(
                        "a share notice was not sent: its owner has reached the day's limit"
                    );
                    return Ok(None);
                }
                counted => counted?,
            }
        }
    }
    let kind = if notice.kind == SubjectKind::Folder { "folder" } else { "document" };
    let link = format!("{}{}", mailer.home, notice.kind.path(token));
    let names = [("sender", notice.owner.as_str()), ("name", notice.name.as_str())];
    Ok(Some(Letter::new(mailer.language, kind, &link, &names)))
}
