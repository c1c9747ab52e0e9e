//! What a tool is: a struct of its arguments, which describes and runs itself.

use std::ops::Deref;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use rmcp::model::{JsonObject, MetaObject, ToolAnnotations, object};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tp_access::{Caller, Denied, Writer};

use super::reply::{Failure, Reply};
use super::{fields, upload};
use crate::App;
use crate::mcp::cards::Card;
use crate::mcp::folders::Folders;

/// What a tool works with.
pub struct Call {
    pub app: App,
    /// Set over stdio.
    pub folders: Option<Folders>,
}

impl Deref for Call {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

pub trait Tool: DeserializeOwned + Send + 'static {
    /// [`Caller`] for a tool that reads, and [`Writer`] for one that changes something.
    type Who: Credential;

    const NAME: &str;
    const TITLE: &str;
    const DESCRIPTION: &str;
    const REQUIRED: &[&str] = &[];
    /// What its structured answer may hold, from [`fields`].
    const ANSWERS: &[&[&str]];
    const CARD: Option<Card> = None;
    /// It can take away or overwrite something.
    const DESTRUCTIVE: bool = false;
    /// Calling it twice does no more than calling it once.
    const IDEMPOTENT: bool = true;
    /// It can reach beyond the account.
    const OPEN_WORLD: bool = false;
    /// Over stdio it makes files.
    const MAKES_FILES: bool = false;
    /// The parameter for which null means the top level. For any other, it means left out.
    const NULL_IS_TOP: &str = "";

    /// The schema's `properties`, written by hand: clients reject `$ref`, `anyOf` and lists of types.
    /// `path` is offered only over stdio, and `file` only over HTTP.
    fn parameters() -> Value;

    fn run(
        self,
        call: &Call,
        who: Self::Who,
    ) -> impl Future<Output = Result<Reply, Failure>> + Send;
}

pub trait Credential: Sized + Send {
    const WRITES: bool;

    fn of(caller: &Caller) -> Result<Self, Denied>;
}

impl Credential for Caller {
    const WRITES: bool = false;

    fn of(caller: &Caller) -> Result<Self, Denied> {
        Ok(caller.clone())
    }
}

impl Credential for Writer {
    const WRITES: bool = true;

    fn of(caller: &Caller) -> Result<Self, Denied> {
        caller.writer()
    }
}

type Running<'a> = BoxFuture<'a, Result<Reply, Failure>>;

/// A tool with its type erased, for the table.
pub struct Entry {
    pub definition: rmcp::model::Tool,
    pub writes: bool,
    makes_files: bool,
    parameters: JsonObject,
    start: for<'a> fn(&'a Self, &'a Call, &'a Caller, JsonObject) -> Running<'a>,
}

impl Entry {
    pub(super) fn of<T: Tool>(is_local: bool) -> Self {
        let mut parameters = object(T::parameters());
        parameters.shift_remove(if is_local { "file" } else { "path" });
        let schema = object(json!({
            "type": "object",
            "properties": parameters,
            "required": T::REQUIRED,
            "additionalProperties": false,
        }));
        let makes_files = is_local && T::MAKES_FILES;
        let annotations = ToolAnnotations::with_title(T::TITLE)
            .read_only(!T::Who::WRITES && !makes_files)
            .destructive(T::DESTRUCTIVE)
            .idempotent(T::IDEMPOTENT && !makes_files)
            .open_world(T::OPEN_WORLD);
        let mut definition = rmcp::model::Tool::new(T::NAME, T::DESCRIPTION, schema)
            .with_title(T::TITLE)
            .with_raw_output_schema(Arc::new(fields::schema(T::ANSWERS)))
            .with_annotations(annotations);
        let mut meta = JsonObject::new();
        if let Some(uri) = T::CARD.map(Card::uri) {
            meta = object(json!({
                "ui": { "resourceUri": uri },
                "openai/outputTemplate": uri,
                "openai/widgetAccessible": true,
            }));
        }
        if parameters.contains_key("file") {
            meta.insert("openai/fileParams".into(), json!(["file"]));
        }
        definition.meta = (!meta.is_empty()).then_some(MetaObject(meta));
        Self { definition, writes: T::Who::WRITES, makes_files, parameters, start: start::<T> }
    }

    pub fn takes(&self, parameter: &str) -> bool {
        self.parameters.contains_key(parameter)
    }

    pub fn uses_files(&self, arguments: &JsonObject) -> bool {
        self.makes_files || arguments.get("path").is_some_and(Value::is_string)
    }

    pub fn run<'a>(
        &'a self,
        call: &'a Call,
        caller: &'a Caller,
        arguments: JsonObject,
    ) -> Running<'a> {
        (self.start)(self, call, caller, arguments)
    }

    /// Forgives what models often get wrong and can mean only one thing.
    fn tidy(&self, arguments: &mut JsonObject) -> Result<(), Failure> {
        arguments.retain(|_, value| !value.is_null());
        for (name, value) in arguments {
            let parameter = self.parameters.get(name).ok_or_else(|| self.unknown(name))?;
            match (parameter["type"].as_str(), &*value) {
                (Some("string"), Value::Number(number)) => *value = number.to_string().into(),
                (Some("integer"), Value::String(text)) => {
                    *value = text.trim().parse::<i64>().map_or_else(|_| value.clone(), Into::into);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn unknown(&self, name: &str) -> Failure {
        if name == "path" && self.takes("file") {
            return format!("This server cannot see the user's files. Use {}.", upload::NAME)
                .into();
        }
        let known: Vec<_> = self.parameters.keys().map(String::as_str).collect();
        let tool = &self.definition.name;
        format!("{tool} has no parameter \"{name}\". It takes [{}].", known.join(", ")).into()
    }
}

fn start<'a, T: Tool>(
    entry: &'a Entry,
    call: &'a Call,
    caller: &'a Caller,
    mut arguments: JsonObject,
) -> Running<'a> {
    Box::pin(async move {
        let who = T::Who::of(caller)?;
        if let Some(top) = arguments.get_mut(T::NULL_IS_TOP).filter(|value| value.is_null()) {
            *top = "".into();
        }
        entry.tidy(&mut arguments)?;
        let tool: T = serde_json::from_value(arguments.into())
            .map_err(|cause| format!("The arguments do not fit {}: {cause}.", T::NAME))?;
        tool.run(call, who).await
    })
}

/// A parameter of one of JSON's plain types.
pub fn parameter(kind: &str, description: &str) -> Value {
    json!({ "type": kind, "description": description })
}

pub fn strings(description: &str) -> Value {
    json!({ "type": "array", "items": { "type": "string" }, "description": description })
}

pub fn confirm_parameter() -> Value {
    parameter("boolean", "True only if the user asked for this.")
}

pub fn cursor_parameter() -> Value {
    parameter("string", "From an earlier answer, to go on.")
}

/// The parameters of both.
pub fn joined(first: Value, second: Value) -> Value {
    Value::Object(object(first).into_iter().chain(object(second)).collect())
}
