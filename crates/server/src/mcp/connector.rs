//! The protocol's methods, on any transport.

use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, DiscoverResult, ListToolsResult,
    MetaObject, PaginatedRequestParams, ProtocolVersion, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;
use tp_access::Caller;

use super::{identity, tools};
use crate::App;

/// How long a client may keep what changes only with an upgrade.
const CACHE_MILLISECONDS: u64 = 300_000;

/// Acts for one caller: over HTTP, for the length of one request.
#[derive(Clone)]
pub struct Connector {
    app: App,
    caller: Caller,
}

impl Connector {
    pub fn new(app: App, caller: Caller) -> Self {
        Self { app, caller }
    }

    /// Without a handshake, each result says who made it.
    fn signature(&self, context: &RequestContext<RoleServer>) -> Option<MetaObject> {
        context.protocol_version().filter(|version| *version >= ProtocolVersion::V_2026_07_28)?;
        let server = json!(identity::implementation(self.caller.origin()));
        Some(MetaObject(
            [("io.modelcontextprotocol/serverInfo".to_owned(), server)].into_iter().collect(),
        ))
    }
}

impl ServerHandler for Connector {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(identity::implementation(self.caller.origin()))
            .with_instructions(identity::INSTRUCTIONS)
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
            meta: self.signature(&context),
            ttl_ms: Some(CACHE_MILLISECONDS),
            cache_scope: Some(CacheScope::Private),
            ..ListToolsResult::with_all_items(tools::offered_to(&self.caller))
        })
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = request.arguments.unwrap_or_default();
        let mut result = tools::call(&self.app, &self.caller, &request.name, arguments).await?;
        result.meta = self.signature(&context);
        Ok(CallToolResponse::Complete(result))
    }
}
