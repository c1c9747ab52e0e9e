//! The protocol's methods, on any transport.

use std::path::PathBuf;
use std::sync::Arc;

use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, DiscoverResult,
    JsonObject, ListResourceTemplatesResult, ListResourcesResult, ListToolsResult, MetaObject,
    PaginatedRequestParams, ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult,
    ServerCapabilities, ServerConfig, object,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;
use tp_access::Caller;

use super::asking::{Asking, Postponed, is_stateless};
use super::folders::Folders;
use super::tools::{Call, Entry, Failure, Reply};
use super::{cards, identity, resources, tools};
use crate::App;

/// How long a client may keep what changes only with an upgrade.
const CACHE_MILLISECONDS: u64 = 300_000;

/// Acts for one caller: over HTTP, for the length of one request.
#[derive(Clone)]
pub struct Connector {
    app: App,
    caller: Caller,
    /// Set over stdio, where files come and go by path and not by link.
    folders: Option<Arc<[PathBuf]>>,
}

impl Connector {
    pub fn new(app: App, caller: Caller) -> Self {
        Self { app, caller, folders: None }
    }

    pub fn local(app: App, caller: Caller, folders: Vec<PathBuf>) -> Self {
        Self { app, caller, folders: Some(folders.into()) }
    }

    fn is_local(&self) -> bool {
        self.folders.is_some()
    }

    /// Without a handshake, each result says who made it.
    fn signature(&self, is_stateless: bool) -> Option<MetaObject> {
        is_stateless.then(|| {
            let server = json!(identity::implementation(self.caller.origin(), self.is_local()));
            MetaObject(
                [("io.modelcontextprotocol/serverInfo".into(), server)].into_iter().collect(),
            )
        })
    }

    /// Over HTTP, a tool that only reads has nothing to ask the client.
    pub async fn read(
        &self,
        tool: &Entry,
        arguments: JsonObject,
        is_stateless: bool,
    ) -> CallToolResult {
        let call = Call { app: self.app.clone(), folders: None };
        let result = result_of(tool.run(&call, &self.caller, arguments).await);
        result.with_meta(self.signature(is_stateless))
    }

    /// Where the model did not confirm, the user is asked if the client can do that.
    async fn run(
        &self,
        tool: &Entry,
        arguments: JsonObject,
        mut asking: Asking<'_>,
    ) -> Result<CallToolResult, Postponed> {
        let mut call = Call { app: self.app.clone(), folders: None };
        if let Some(given) = &self.folders {
            let roots =
                if tool.uses_files(&arguments) { asking.roots().await? } else { Vec::new() };
            call.folders = Some(Folders::new(given.iter().cloned().chain(roots)));
        }
        let again = (tool.takes("confirm") && asking.can_confirm()).then(|| arguments.clone());
        let outcome = match (tool.run(&call, &self.caller, arguments).await, again) {
            (Err(Failure::Unconfirmed(effect)), Some(mut arguments)) => {
                match asking.confirm(&effect).await? {
                    Some(true) => {
                        arguments.insert("confirm".into(), true.into());
                        tool.run(&call, &self.caller, arguments).await
                    }
                    Some(false) => {
                        Err("The user said no, and nothing has changed. Do not try again.".into())
                    }
                    None => Err(Failure::Unconfirmed(effect)),
                }
            }
            (outcome, _) => outcome,
        };
        Ok(result_of(outcome))
    }
}

fn result_of(outcome: Result<Reply, Failure>) -> CallToolResult {
    outcome.map_or_else(Into::into, Into::into)
}

impl ServerHandler for Connector {
    fn get_info(&self) -> ServerConfig {
        let mut capabilities =
            ServerCapabilities::builder().enable_tools().enable_resources().build();
        let apps = object(json!({ "mimeTypes": [cards::MEDIA_TYPE] }));
        capabilities.extensions = Some([("io.modelcontextprotocol/ui".into(), apps)].into());
        ServerConfig::new(capabilities)
            .with_server_info(identity::implementation(self.caller.origin(), self.is_local()))
            .with_instructions(identity::instructions(self.is_local()))
    }

    async fn discover(&self, _: RequestContext<RoleServer>) -> Result<DiscoverResult, ErrorData> {
        let result = DiscoverResult::from_server_info(
            self.supported_protocol_versions().into_owned(),
            self.get_info(),
        );
        Ok(result.with_ttl_ms(CACHE_MILLISECONDS).with_cache_scope(CacheScope::Private))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult {
            meta: self.signature(is_stateless(&context)),
            ttl_ms: Some(CACHE_MILLISECONDS),
            cache_scope: Some(CacheScope::Private),
            ..ListToolsResult::with_all_items(tools::offered_to(&self.caller, self.is_local()))
        })
    }

    /// Only an unknown tool is an error of the protocol. Any other failure is a result, which the model gets to read.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool = tools::named(&request.name, self.is_local()).ok_or_else(|| {
            ErrorData::invalid_params(format!("There is no tool named {}.", request.name), None)
        })?;
        let asking = Asking::new(&context, request.input_responses, self.is_local());
        Ok(match self.run(tool, request.arguments.unwrap_or_default(), asking).await {
            Ok(result) => result.with_meta(self.signature(is_stateless(&context))).into(),
            Err(questions) => (*questions).into(),
        })
    }

    async fn list_resources(
        &self,
        request: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        let cursor = request.and_then(|request| request.cursor);
        let page = resources::list(&self.app, &self.caller, cursor).await?;
        Ok(ListResourcesResult {
            meta: self.signature(is_stateless(&context)),
            next_cursor: page.next,
            ttl_ms: Some(0),
            cache_scope: Some(CacheScope::Private),
            ..ListResourcesResult::with_all_items(page.items)
        })
    }

    async fn list_resource_templates(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListResourceTemplatesResult, ErrorData> {
        Ok(ListResourceTemplatesResult {
            meta: self.signature(is_stateless(&context)),
            ttl_ms: Some(CACHE_MILLISECONDS),
            cache_scope: Some(CacheScope::Private),
            ..ListResourceTemplatesResult::with_all_items(vec![resources::template()])
        })
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let (contents, life) = match cards::read(&request.uri, self.caller.origin()) {
            Some(card) => (card, CACHE_MILLISECONDS),
            None => (resources::read(&self.app, &self.caller, &request.uri).await?, 0),
        };
        let mut result = ReadResourceResult::new(vec![contents]);
        result.meta = self.signature(is_stateless(&context));
        Ok(result.with_ttl_ms(life).with_cache_scope(CacheScope::Private).into())
    }
}
