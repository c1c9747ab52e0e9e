//! Accepts connections until told to stop, then finishes what is in flight.

use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::http::Request;
use axum::serve::Listener;
use futures_util::future::BoxFuture;
use hyper::server::conn::http1::Builder;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tower::ServiceExt;

use crate::App;

const SWEEP_INTERVAL: Duration = Duration::from_secs(60);

pub async fn serve(app: App, listener: TcpListener, stop: impl Future<Output = ()> + Send) {
    boxed(app, listener, Box::pin(stop)).await;
}

/// A future is compiled in the crate that awaits it. This keeps the server's in this one.
fn boxed(app: App, listener: TcpListener, stop: BoxFuture<'_, ()>) -> BoxFuture<'_, ()> {
    Box::pin(accept(app, listener, stop))
}

async fn accept(app: App, mut listener: TcpListener, mut stop: BoxFuture<'_, ()>) {
    let limits = app.config.limits;
    let router = crate::routes::router(&app);
    let librarian = tokio::spawn(app.library.clone().keep_up());
    let postman = tokio::spawn(crate::mail::send_queued(app.clone()));
    let sweeper = tokio::spawn(sweep(app));
    let mut http = Builder::new();
    // This is also how long a connection may sit idle.
    http.timer(TokioTimer::new()).header_read_timeout(limits.client_timeout);
    let connections = GracefulShutdown::new();

    loop {
        let (stream, peer) = tokio::select! {
            // axum's `accept` waits out errors such as running short of file descriptors.
            accepted = Listener::accept(&mut listener) => accepted,
            () = &mut stop => break,
        };
        // A failure only costs some latency.
        let _ = stream.set_nodelay(true);
        // A client that stops reading would otherwise keep its answer in memory for ever.
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(limits.client_timeout));
        let service = router.clone().map_request(move |mut request: Request<_>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            request
        });
        let connection =
            http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(service));
        tokio::spawn(connections.watch(connection));
    }

    drop(listener);
    tracing::info!("stopping once the requests in flight are answered");
    if tokio::time::timeout(limits.shutdown_timeout, connections.shutdown()).await.is_err() {
        tracing::warn!("stopped with requests still in flight");
    }
    librarian.abort();
    postman.abort();
    sweeper.abort();
}

async fn sweep(app: App) {
    loop {
        app.rate_limit.forget_idle();
        if let Err(cause) = app.access.sweep().await {
            tracing::warn!(%cause, "could not remove expired credentials");
        }
        tokio::time::sleep(SWEEP_INTERVAL).await;
    }
}
