//! The connector on standard input and output, for an assistant on the same computer.

use std::io;
use std::path::PathBuf;

use futures_util::future::BoxFuture;
use rmcp::ServiceExt as _;
use rmcp::service::ServerInitializeError;
use tp_access::Caller;

use super::connector::Connector;
use crate::App;

/// Returns when the client hangs up. Tools may use files under `folders` and under the client's roots.
pub fn serve_stdio(
    app: App,
    caller: Caller,
    folders: Vec<PathBuf>,
) -> BoxFuture<'static, io::Result<()>> {
    Box::pin(converse(Connector::local(app, caller, folders)))
}

async fn converse(connector: Connector) -> io::Result<()> {
    match connector.serve(rmcp::transport::stdio()).await {
        Ok(service) => service.waiting().await.map(drop).map_err(io::Error::other),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(cause) => Err(io::Error::other(cause.to_string())),
    }
}
