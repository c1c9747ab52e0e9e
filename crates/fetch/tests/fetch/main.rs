//! Tests of `tp-fetch`. The address rules are tested as a pure function; only mocks on loopback are dialled.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::extract::{Path, State};
use axum::response::Redirect;
use axum::routing::get;
use tp_fetch::{Error, Fetched, Fetcher, Limits, Options, Url, is_public};

struct Mock {
    port: u16,
    hits: Arc<AtomicUsize>,
}

async fn mock() -> Mock {
    let hits = Arc::new(AtomicUsize::new(0));
    let page = |State(hits): State<Arc<AtomicUsize>>| async move {
        hits.fetch_add(1, Ordering::SeqCst);
        "twelve bytes"
    };
    let onward = |Path(port): Path<u16>| async move {
        Redirect::to(&format!("http://127.0.0.1:{port}/page"))
    };
    let routes = axum::Router::new()
        .route("/page", get(page))
        .route("/to/{port}", get(onward))
        .route("/circle", get(|| async { Redirect::to("/circle") }))
        .route("/stall", get(std::future::pending::<()>))
        .with_state(hits.clone());
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.expect("a free port");
    let port = listener.local_addr().expect("an address").port();
    tokio::spawn(async { axum::serve(listener, routes).await });
    Mock { port, hits }
}

impl Mock {
    /// Fetches with an exception for this mock alone.
    async fn get(&self, path: &str, limits: Limits) -> Result<Fetched, Error> {
        let exceptions = vec![format!("127.0.0.1:{}", self.port).parse().expect("an exception")];
        let url = Url::parse(&format!("http://127.0.0.1:{}{path}", self.port)).expect("an address");
        Fetcher::new(Options { exceptions, ..Options::default() })?.get(&url, "*/*", limits).await
    }
}

#[test]
fn only_globally_routed_addresses_are_public() {
    let own = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.168.1.1 198.18.0.1 224.0.0.1 \
               255.255.255.255 :: ::1 fc00::1 fe80::1 ff02::1 ff0e::1 ::ffff:10.0.0.1 ::ffff:8.8.8.8 ::10.0.0.1 \
               64:ff9b::10.0.0.1 2002:a00:1::1";
    for address in own.split_whitespace() {
        assert!(!is_public(address.parse().unwrap()), "{address}");
    }
    for address in ["8.8.8.8", "172.32.0.1", "2606:4700::1"] {
        assert!(is_public(address.parse().unwrap()), "{address}");
    }
}

#[tokio::test]
async fn loopback_is_refused_by_number_and_by_name() {
    let mock = mock().await;
    let fetcher = Fetcher::new(Options::default()).unwrap();
    for host in ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"] {
        let url = Url::parse(&format!("http://{host}:{}/page", mock.port)).unwrap();
        assert!(
            matches!(fetcher.get(&url, "*/*", Limits::DOCUMENT).await, Err(Error::NotPublic(_))),
            "{host}"
        );
    }
    assert_eq!(mock.hits.load(Ordering::SeqCst), 0);
}

#[tokio::test]
async fn an_exception_covers_one_port_and_no_redirect_leaves_it() {
    let (allowed, other) = (mock().await, mock().await);
    let fetched = allowed.get(&format!("/to/{}", allowed.port), Limits::DOCUMENT).await.unwrap();
    assert_eq!(
        (tp_fetch::file_name(&fetched.url).as_str(), fetched.bytes.as_slice()),
        ("page", &b"twelve bytes"[..])
    );
    let refused = allowed.get(&format!("/to/{}", other.port), Limits::DOCUMENT).await;
    assert!(matches!(refused, Err(Error::NotPublic(_))));
    assert_eq!(other.hits.load(Ordering::SeqCst), 0);
}

#[tokio::test]
async fn each_limit_refuses_by_its_name() {
    let mock = mock().await;
    let limits = Limits::DOCUMENT;
    assert!(matches!(
        mock.get("/page", Limits { bytes: 11, ..limits }).await,
        Err(Error::TooLarge(11))
    ));
    assert!(matches!(mock.get("/circle", limits).await, Err(Error::TooManyRedirects(8))));
    assert!(matches!(
        mock.get("/circle", Limits { redirects: 0, ..limits }).await,
        Err(Error::Redirect)
    ));
    assert!(matches!(mock.get("/missing", limits).await, Err(Error::Status(404))));
    let time = Duration::from_millis(50);
    assert!(matches!(mock.get("/stall", Limits { time, ..limits }).await, Err(Error::TooSlow(_))));
}
