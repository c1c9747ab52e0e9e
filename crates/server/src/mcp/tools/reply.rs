//! What a tool answers.

use rmcp::model::{CallToolResult, ContentBlock};
use tp_access::Denied;
use tp_library::{Approval, Error};
use tp_tree::Receipt;

use crate::Refusal;

/// Blocks of text. Structured content would make some clients drop them.
pub struct Reply(Vec<String>);

impl Reply {
    pub fn text(text: impl Into<String>) -> Self {
        Self(vec![text.into()])
    }

    pub fn and(mut self, text: impl Into<String>) -> Self {
        self.0.push(text.into());
        self
    }

    pub fn with_approvals(self, approvals: &[Approval]) -> Self {
        approvals.iter().fold(self, |reply, approval| {
            reply.and(format!(
                "New readers get access once the user approves them at {}",
                approval.url
            ))
        })
    }

    /// The receipt is a block of its own, so that it does not become part of the document.
    pub fn with_receipt(self, receipt: &Receipt) -> Self {
        if receipt.is_empty() {
            return self;
        }
        let notes: Vec<_> = receipt.notes.iter().map(|note| format!("- {note}")).collect();
        self.and(format!("Receipt:\n{}", notes.join("\n")))
    }
}

impl From<Reply> for CallToolResult {
    fn from(reply: Reply) -> Self {
        Self::success(reply.0.into_iter().map(ContentBlock::text).collect())
    }
}

/// Tells the model what went wrong, and what to do next.
pub struct Failure(pub String);

impl From<Failure> for CallToolResult {
    fn from(failure: Failure) -> Self {
        Self::error(vec![ContentBlock::text(failure.0)])
    }
}

impl From<Denied> for Failure {
    fn from(denied: Denied) -> Self {
        Self(format!("{denied} The user can connect again without choosing read-only."))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::NeedsConfirmation(_) => format!(
                "{error} Nothing has changed. If the user wants that, call again with confirm: true."
            ),
            Error::Store(cause) => Refusal::from(cause).message,
            Error::Access(cause) => Refusal::from(cause).message,
            Error::Internal(cause) => Refusal::internal(cause).message,
            error => error.to_string(),
        })
    }
}
