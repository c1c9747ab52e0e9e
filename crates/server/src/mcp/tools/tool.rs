//! What a tool is: a struct of its arguments, which describes and runs itself.

use futures_util::future::BoxFuture;
use rmcp::model::{JsonObject, ToolAnnotations};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tp_access::{Caller, Denied, Writer};

use super::reply::{Failure, Reply};
use crate::App;

pub trait Tool: DeserializeOwned + Send + 'static {
    /// [`Caller`] for a tool that reads, and [`Writer`] for one that changes something.
    type Who: Credential;

    const NAME: &str;
    const TITLE: &str;
    const DESCRIPTION: &str;
    const REQUIRED: &[&str] = &[];
    /// It can take away or overwrite something.
    const DESTRUCTIVE: bool = false;
    /// Calling it twice does no more than calling it once.
    const IDEMPOTENT: bool = true;
    /// It can reach beyond the account.
    const OPEN_WORLD: bool = false;

    /// The schema's `properties`, written by hand: clients reject `$ref`, `anyOf` and lists of types.
    fn parameters() -> Value;

    fn run(self, app: &App, who: Self::Who) -> impl Future<Output = Result<Reply, Failure>> + Send;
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

type Run = for<'a> fn(&'a App, &'a Caller, JsonObject) -> BoxFuture<'a, Result<Reply, Failure>>;

/// A tool with its type erased, for the table.
pub struct Entry {
    pub definition: rmcp::model::Tool,
    pub writes: bool,
    pub run: Run,
}

impl Entry {
    pub fn of<T: Tool>() -> Self {
        let schema = rmcp::model::object(json!({
            "type": "object",
            "properties": T::parameters(),
            "required": T::REQUIRED,
            "additionalProperties": false,
        }));
        let annotations = ToolAnnotations::with_title(T::TITLE)
            .read_only(!T::Who::WRITES)
            .destructive(T::DESTRUCTIVE)
            .idempotent(T::IDEMPOTENT)
            .open_world(T::OPEN_WORLD);
        let definition = rmcp::model::Tool::new(T::NAME, T::DESCRIPTION, schema)
            .with_title(T::TITLE)
            .with_annotations(annotations);
        Self { definition, writes: T::Who::WRITES, run: run::<T> }
    }
}

fn run<'a, T: Tool>(
    app: &'a App,
    caller: &'a Caller,
    mut arguments: JsonObject,
) -> BoxFuture<'a, Result<Reply, Failure>> {
    Box::pin(async move {
        let who = T::Who::of(caller)?;
        // Models send null for what they mean to leave out.
        arguments.retain(|_, value| !value.is_null());
        let tool: T = serde_json::from_value(arguments.into())
            .map_err(|cause| Failure(format!("The arguments do not fit {}: {cause}.", T::NAME)))?;
        tool.run(app, who).await
    })
}
