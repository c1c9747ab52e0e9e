//! Questions to the client in the middle of a call: its roots, and the user's yes or no.
//!
//! From 2026-07-28 the call ends with the questions and the client repeats it with the answers. Before that the
//! server sends a request, which only stdio can carry. A yes is worth what `confirm: true` is, so it needs no seal.

use std::path::PathBuf;

use rmcp::RoleServer;
use rmcp::model::{InputRequiredResult, InputResponses, ProtocolVersion};
use rmcp::service::RequestContext;
use serde_json::{Map, Value, json};
use url::Url;

const ROOTS: &str = "roots";
const CONFIRM: &str = "confirm";

pub struct Asking<'a> {
    context: &'a RequestContext<RoleServer>,
    answers: InputResponses,
    asked: Map<String, Value>,
    is_local: bool,
}

/// The call ends here, and the client will repeat it.
pub type Postponed = Box<InputRequiredResult>;

pub fn is_stateless(context: &RequestContext<RoleServer>) -> bool {
    context.protocol_version().is_some_and(|version| version >= ProtocolVersion::V_2026_07_28)
}

impl<'a> Asking<'a> {
    pub fn new(
        context: &'a RequestContext<RoleServer>,
        answers: Option<InputResponses>,
        is_local: bool,
    ) -> Self {
        Self { context, answers: answers.unwrap_or_default(), asked: Map::new(), is_local }
    }

    pub fn can_confirm(&self) -> bool {
        let elicitation = || self.context.client_capabilities()?.elicitation;
        (self.is_local || is_stateless(self.context))
            && elicitation().is_some_and(|elicitation| elicitation.supports_form())
    }

    /// `effect` continues "it would". `None` if the user gave no answer.
    pub async fn confirm(&mut self, effect: &str) -> Result<Option<bool>, Postponed> {
        let question = json!({ "method": "elicitation/create", "params": {
            "mode": "form",
            "message": format!("This would {effect}. Go ahead?"),
            "requestedSchema": { "type": "object", "properties": {} },
        }});
        Ok(match self.ask(CONFIRM, question).await?["action"].as_str() {
            Some("accept") => Some(true),
            Some("decline") => Some(false),
            _ => None,
        })
    }

    pub async fn roots(&mut self) -> Result<Vec<PathBuf>, Postponed> {
        if self.context.client_capabilities().is_none_or(|client| client.roots.is_none()) {
            return Ok(Vec::new());
        }
        let answer = self.ask(ROOTS, json!({ "method": "roots/list" })).await?;
        let path = |root: &Value| Url::parse(root["uri"].as_str()?).ok()?.to_file_path().ok();
        Ok(answer["roots"].as_array().into_iter().flatten().filter_map(path).collect())
    }

    /// Null if the client fails to answer.
    async fn ask(&mut self, key: &str, question: Value) -> Result<Value, Postponed> {
        if !is_stateless(self.context) {
            let Ok(request) = serde_json::from_value(question) else { return Ok(Value::Null) };
            let answer = self.context.peer.send_request(request).await;
            return Ok(answer.map_or(Value::Null, |answer| json!(answer)));
        }
        // A repeat brings only the latest answers, so the earlier questions are put again.
        self.asked.insert(key.into(), question);
        if let Some(answer) = self.answers.remove(key) {
            return Ok(answer);
        }
        match serde_json::from_value(self.asked.clone().into()) {
            Ok(questions) => Err(InputRequiredResult::from_input_requests(questions).into()),
            Err(_) => Ok(Value::Null),
        }
    }
}
