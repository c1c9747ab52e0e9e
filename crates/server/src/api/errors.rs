//! The status and the stable code of each way that the library refuses.

use std::time::Duration;

use axum::http::StatusCode;
use serde_json::json;
use tp_library::{Approval, Error, Usage};
use utoipa::ToSchema;

use crate::Refusal;

/// What every refusal answers with.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what `Refusal` writes")]
pub(super) struct Problem {
    /// A sentence for people. Its wording may change.
    error: String,
    /// A stable name for programs.
    code: String,
    /// With `quota_exceeded`.
    usage: Option<Usage>,
    /// With `approval_required`.
    approval: Option<Approval>,
    /// With `stale`: the current revision.
    revision: Option<i64>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        let refusal = |status, code| Self::new(status, code, &message);
        match error {
            Error::NotFound(_) => refusal(StatusCode::NOT_FOUND, "not_found"),
            Error::Invalid(_) => refusal(StatusCode::BAD_REQUEST, "invalid"),
            Error::TooLarge(_) => refusal(StatusCode::PAYLOAD_TOO_LARGE, "too_large"),
            Error::Full { usage, .. } => {
                refusal(StatusCode::FORBIDDEN, "quota_exceeded").with_field("usage", json!(usage))
            }
            Error::Stale { current } => refusal(StatusCode::PRECONDITION_FAILED, "stale")
                .with_field("revision", json!(current)),
            Error::Conflict(_) => refusal(StatusCode::CONFLICT, "conflict"),
            Error::KeyReused => refusal(StatusCode::UNPROCESSABLE_ENTITY, "idempotency_key_reused"),
            Error::NeedsConfirmation(_) => {
                let message = format!(
                    "{message} If the user wants that, repeat the request with ?confirm=true."
                );
                Self::new(StatusCode::FORBIDDEN, "confirmation_required", message)
            }
            Error::NeedsApproval(approval) => refusal(StatusCode::FORBIDDEN, "approval_required")
                .with_field("approval", json!(approval)),
            Error::NotForAssistants(_) => refusal(StatusCode::FORBIDDEN, "not_for_assistants"),
            Error::Expired => refusal(StatusCode::GONE, "expired"),
            Error::SignInToRead => refusal(StatusCode::UNAUTHORIZED, "sign_in_required"),
            Error::NotAReader(_) => refusal(StatusCode::FORBIDDEN, "not_a_reader"),
            Error::Locked => refusal(StatusCode::UNAUTHORIZED, "password_required"),
            Error::Conversion(tp_workers::Error::Conversion(cause)) => match cause {
                tp_tree::Error::OverLimit(_) => {
                    refusal(StatusCode::PAYLOAD_TOO_LARGE, cause.code())
                }
                _ => refusal(StatusCode::BAD_REQUEST, cause.code()),
            },
            Error::Conversion(tp_workers::Error::Busy) => {
                refusal(StatusCode::SERVICE_UNAVAILABLE, "busy").retry_after(Duration::from_secs(2))
            }
            Error::Fetch(tp_fetch::Error::Address | tp_fetch::Error::NotPublic(_)) => {
                refusal(StatusCode::BAD_REQUEST, "address_refused")
            }
            Error::Fetch(tp_fetch::Error::TooLarge(_)) => {
                refusal(StatusCode::PAYLOAD_TOO_LARGE, "too_large")
            }
            Error::Conversion(tp_workers::Error::Start(_))
            | Error::Fetch(tp_fetch::Error::SetUp(_))
            | Error::Internal(_) => Self::internal(message),
            Error::Fetch(_) => refusal(StatusCode::UNPROCESSABLE_ENTITY, "fetch_failed"),
            Error::Access(cause) => cause.into(),
            Error::Store(cause) => cause.into(),
        }
    }
}
