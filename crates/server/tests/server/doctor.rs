//! The connection doctor, before proxies on loopback that each make one mistake.

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use serde_json::json;
use tokio::net::TcpListener;
use tp_fetch::Fetcher;
use tp_server::doctor::{Finding, Verdict, examine};
use tp_server::{Config, Language};

use crate::harness::{CALLBACK, Client, Flow, Rights, Server, Tokens, form_secret};

/// Changes a request on its way in, or answers in the server's place.
type Mistake = fn(&mut Request) -> Option<Response>;

async fn proxy(server: &Server, mistake: Mistake) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (address, origin) =
        (format!("http://{}", listener.local_addr().unwrap()), server.origin.clone());
    let client = tp_fetch::client_builder().no_proxy().tls_certs_only([]).build().unwrap();
    let forward = async move |mut request: Request| {
        request.headers_mut().insert("x-forwarded-for", "192.0.2.1".parse().unwrap());
        if let Some(answer) = mistake(&mut request) {
            return answer;
        }
        let (head, body) = request.into_parts();
        let onward =
            client.request(head.method, format!("{origin}{}", head.uri)).headers(head.headers);
        let answer = onward.body(to_bytes(body, usize::MAX).await.unwrap()).send().await.unwrap();
        let mut headers = answer.headers().clone();
        headers.remove("transfer-encoding");
        (answer.status(), headers, Body::from(answer.bytes().await.unwrap())).into_response()
    };
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(forward)).into_future());
    address
}

async fn walk(address: &str) -> Vec<Finding> {
    let host = address.rsplit("//").next().unwrap().split('/').next().unwrap();
    let exceptions = host.parse().into_iter().collect();
    let findings = examine(
        &Fetcher::new(tp_fetch::Options { exceptions, ..Default::default() }).unwrap(),
        address,
    )
    .await;
    for (finding, language) in
        findings.iter().flat_map(|finding| Language::ALL.map(|language| (finding, language)))
    {
        let words = [
            finding.title(language),
            finding.text(language),
            finding.fix(language).unwrap_or_default(),
        ];
        assert!(words.iter().all(|words| !words.starts_with("doctor-")), "{words:?}");
    }
    findings
}

/// What is amiss, besides being on loopback.
async fn faults(address: &str) -> Vec<&'static str> {
    let faults =
        walk(address).await.into_iter().filter(|finding| finding.verdict != Verdict::Passed);
    faults.map(|finding| finding.code).filter(|code| *code != "loopback").collect()
}

fn answer_at(request: &Request, path: &str, answer: impl IntoResponse) -> Option<Response> {
    request.uri().path().starts_with(path).then(|| answer.into_response())
}

fn set(request: &mut Request, name: &'static str, value: &str) -> Option<Response> {
    request.headers_mut().insert(name, value.parse().unwrap());
    None
}

#[tokio::test]
async fn a_sound_server_passes_every_step_however_its_address_is_typed() {
    let server = Server::start().await;
    let origin = &server.origin;
    for typed in [origin.clone(), format!("{origin}/api/mcp/"), origin.replace("http://", "")] {
        let codes: Vec<_> = walk(&typed).await.iter().map(|finding| finding.code).collect();
        assert_eq!(
            codes,
            ["loopback", "open", "local-http", "direct", "challenge", "discovery", "icons"]
        );
    }
    assert_eq!(server.app.access.stalled_approach().await.unwrap(), None);
    assert_eq!(faults(&format!("{origin}/textport/api/mcp")).await, ["wrong-path"]);
    assert_eq!(faults(&origin.replace("http:", "ftp:")).await, ["malformed"]);
    assert_eq!(faults(&origin.replace("http:", "https:")).await, ["bad-tls"]);
    assert_eq!(faults(&proxy(&server, |_| None).await).await, ["untrusted-proxy"]);

    // Bound, so that nobody else has the port, but not listening.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    assert_eq!(faults(&format!("http://{}", socket.local_addr().unwrap())).await, ["closed"]);
}

#[tokio::test]
async fn each_mistake_of_a_proxy_is_named() {
    let config =
        Config { trusted_proxies: vec!["127.0.0.1".parse().unwrap()], ..Config::default() };
    let server = Server::with(config, Default::default()).await;
    assert!(faults(&proxy(&server, |_| None).await).await.is_empty());
    let mistakes: [(&str, Mistake); 15] = [
        ("unknown-host", |request| set(request, "host", "textport")),
        ("host-rewritten", |request| set(request, "host", "localhost")),
        ("other-scheme-or-port", |request| set(request, "host", "127.0.0.1")),
        ("not-textport", |request| answer_at(request, "/", "Another site")),
        ("gateway", |request| answer_at(request, "/", StatusCode::BAD_GATEWAY)),
        ("redirected", |request| answer_at(request, "/", Redirect::to("/gate"))),
        ("proxy-password", |request| {
            answer_at(request, "/", (StatusCode::UNAUTHORIZED, [("www-authenticate", "Basic")]))
        }),
        ("blocked", |request| answer_at(request, "/api/mcp", StatusCode::FORBIDDEN)),
        ("no-401", |request| answer_at(request, "/api/mcp", "An error page")),
        ("challenge-lost", |request| answer_at(request, "/api/mcp", StatusCode::UNAUTHORIZED)),
        ("token-lost", |request| request.headers_mut().remove("authorization").and(None)),
        ("metadata-lost", |request| answer_at(request, "/.well-known/", StatusCode::NOT_FOUND)),
        ("metadata-differs", |request| {
            answer_at(request, "/.well-known/", r#"{"resource": "\u001b[2J"}"#)
        }),
        ("oauth-lost", |request| answer_at(request, "/api/oauth/", StatusCode::NOT_FOUND)),
        ("icon-lost", |request| answer_at(request, "/favicon.ico", "A page")),
    ];
    for (code, mistake) in mistakes {
        let address = proxy(&server, mistake).await;
        assert_eq!(faults(&address).await, [code]);
        assert!(!walk(&address).await.pop().unwrap().text(Language::English).contains('\u{1b}'));
    }
}

#[tokio::test]
async fn the_page_checks_its_own_address_through_the_guard() {
    let server = Server::start().await;
    let browser = server.user("owner@example.com").await.browser().await;
    let page = browser.post("/account/connector/check").await.expect(200).text();
    assert!(
        page.contains(r#"data-finding="guarded""#) && page.contains("tp doctor http://127.0.0.1"),
        "{page}"
    );
    server.anonymous().post("/account/connector/check").await.expect(303);
}

#[track_caller]
fn assert_shown(page: &str, words: &str) {
    assert!(page.contains(words), "no \"{words}\" in {page}");
}

async fn panel(browser: &Client) -> String {
    browser.get("/account/connector").await.expect(200).text()
}

#[tokio::test]
async fn the_panel_shows_how_far_the_last_attempt_got() {
    let server = Server::start().await;
    let (browser, assistant) =
        (server.user("owner@example.com").await.browser().await, server.anonymous());
    assert_shown(&panel(&browser).await, "No assistant has reached");
    assistant.mcp("initialize", json!({})).await.expect(401);
    assert_shown(&panel(&browser).await, "did not read how");
    assistant.get("/.well-known/oauth-authorization-server").await.expect(200);
    assert_shown(&panel(&browser).await, "It read how to sign in");
    let flow = Flow::register(&assistant, CALLBACK).await;
    assert_shown(&panel(&browser).await, "It registered");
    flow.open(&browser, &[("code_challenge", "")]).await;
    assert_shown(&panel(&browser).await, "Its request was refused");
    flow.open(&assistant, &[]).await.expect(303);
    assert_shown(&panel(&browser).await, "nobody signed in");

    let form = form_secret(&flow.open(&browser, &[]).await);
    let page = panel(&browser).await;
    assert_shown(&page, "Connect was not pressed");
    assert!(!page.contains("last-approach"));
    browser
        .post("/api/oauth/authorize")
        .form(&[("form", &form), ("decision", "cancel")])
        .await
        .expect(303);
    assert_shown(&panel(&browser).await, "Cancel was pressed");
    let code = flow.code(&browser, Rights::Read).await;
    assert_shown(&panel(&browser).await, "did not collect its token");
    flow.exchange_with(&code, &"wrong".repeat(9)).await.expect(400);
    assert_shown(&panel(&browser).await, "came for its token and was refused");
    let tokens = Tokens::from(&flow.exchange(&flow.code(&browser, Rights::Read).await).await);
    assert_shown(&panel(&browser).await, "no call with it has arrived");
    assistant.bearer(&tokens.access).mcp("tools/list", json!({})).await.expect(200);
    assert_shown(&panel(&browser).await, "calls arrive");

    let other = server.user("other@example.com").await.browser().await;
    assert_shown(&panel(&other).await, "No assistant has reached");
}
