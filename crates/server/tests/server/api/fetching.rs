//! What the server sends out: fetches for a conversion, and webhooks. Only the tests' own mocks are dialled.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::extract::Query;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, Redirect};
use axum::routing::{get, post};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tp_library::Decision;
use tp_store::sql;

use super::assistants::Account;
use super::{png, read, refused, save, share, text};
use crate::harness::{Client, Server};

pub struct Mock {
    port: u16,
    pages_served: Arc<AtomicUsize>,
    events: mpsc::UnboundedReceiver<(HeaderMap, String)>,
}

impl Mock {
    pub async fn start() -> Self {
        let (pages_served, (sender, events)) =
            (Arc::new(AtomicUsize::new(0)), mpsc::unbounded_channel());
        let served = pages_served.clone();
        let page = async move || {
            served.fetch_add(1, Ordering::SeqCst);
            Html(
                "<title>The title</title><p>Text <img src=dot.png alt=Dot> <img src=gone.png alt=Gone> <a href=dot.png>link</a>",
            )
        };
        let receive = |status: StatusCode| {
            let sender = sender.clone();
            post(async move |headers: HeaderMap, body: String| {
                sender.send((headers, body)).map_or(StatusCode::GONE, |()| status)
            })
        };
        let routes = axum::Router::new()
            .route("/page", get(page))
            .route("/dot.png", get(async || png()))
            .route(
                "/onward",
                get(async |Query(to): Query<Vec<(String, String)>>| Redirect::to(&to[0].1)),
            )
            .route("/hook", receive(StatusCode::OK))
            .route("/broken", receive(StatusCode::INTERNAL_SERVER_ERROR));
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        tokio::spawn(async { axum::serve(listener, routes).await });
        Self { port, pages_served, events }
    }

    pub fn address(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    pub fn allowed(&self) -> tp_fetch::Options {
        tp_fetch::Options {
            exceptions: vec![format!("127.0.0.1:{}", self.port).parse().unwrap()],
            ..Default::default()
        }
    }

    async fn server(&self) -> Server {
        Server::with(Default::default(), self.allowed()).await
    }

    async fn next_event(&mut self) -> (HeaderMap, String) {
        tokio::time::timeout(Duration::from_secs(60), self.events.recv()).await.unwrap().unwrap()
    }
}

fn convert(client: &Client, address: &str) -> crate::harness::Request {
    client.post("/api/v1/convert").query(&[("url", address)])
}

#[tokio::test]
async fn an_address_is_saved_with_its_pictures_on_request() {
    let (mock, other) = (Mock::start().await, Mock::start().await);
    let server = mock.server().await;
    let key = Account::on(&server).await.key;
    let id = save(&key, &format!("url={}&fetch_pictures=true", mock.address("/page")), "").await;
    let document = read(&key, &id).await;
    assert_eq!(document["name"], "The title.md");
    let markdown = text(&document["markdown"]);
    assert!(
        markdown.contains("![Dot](images/") && markdown.contains(&mock.address("/gone.png")),
        "{markdown}"
    );
    assert!(document["receipt"].to_string().contains("could not be fetched"));

    refused(convert(&key, &other.address("/page")).await, 400, "address_refused");
    refused(convert(&key, &mock.address("/missing")).await, 422, "fetch_failed");
    assert_eq!(other.pages_served.load(Ordering::SeqCst), 0);
}

#[tokio::test]
async fn an_assistant_fetches_only_from_approved_hosts() {
    let mock = Mock::start().await;
    let server = mock.server().await;
    let account = Account::on(&server).await;
    let fetch = |path| convert(&account.assistant, &mock.address(path));
    let ask = async |path| refused(fetch(path).await, 403, "approval_required")["approval"].take();
    account.decide(&server, &ask("/page").await, Decision::Approve).await;
    ask("/page?carrying=text").await;
    assert_eq!(mock.pages_served.load(Ordering::SeqCst), 0);
    fetch("/page").await.expect(200);
    account.decide(&server, &ask("/page").await, Decision::AllowHost).await;
    fetch("/page?any=thing").await.expect(200);

    let elsewhere = mock.address(&format!("/onward?to=http://localhost:{}/page", mock.port));
    let asked = refused(convert(&account.assistant, &elsewhere).await, 403, "approval_required");
    assert_eq!(asked["approval"]["wish"]["host"], "localhost");
    assert_eq!(mock.pages_served.load(Ordering::SeqCst), 2);
}

#[tokio::test]
async fn webhooks_get_signed_events_in_order() {
    let mut mock = Mock::start().await;
    let server = mock.server().await;
    let browser = server.user("ada@example.com").await.browser().await;
    let secret = text(
        &browser
            .post("/api/v1/webhooks")
            .json(json!({ "url": mock.address("/hook") }))
            .await
            .json()["secret"],
    );
    let id = save(&browser, "", "One").await;
    browser.put(&format!("/api/v1/documents/{id}")).body("Two").await.expect(200);
    share(&browser, &format!("documents/{id}"), json!({ "mode": "link" })).await;
    browser.delete(&format!("/api/v1/documents/{id}")).await.expect(200);
    for expected in ["created", "updated", "shared", "deleted"] {
        let (headers, body) = mock.next_event().await;
        let event: Value = serde_json::from_str(&body).unwrap();
        assert_eq!(
            (text(&event["event"]), text(&event["data"]["id"])),
            (format!("document.{expected}"), id.clone())
        );
        let (time, signature) =
            headers["x-textport-signature"].to_str().unwrap()[2..].split_once(",v1=").unwrap();
        let mac = Hmac::<sha2::Sha256>::new_from_slice(secret.as_bytes())
            .unwrap()
            .chain_update(format!("{time}.{body}"));
        mac.verify_slice(&hex::decode(signature).unwrap()).unwrap();
    }
}

#[tokio::test]
async fn a_failed_event_is_tried_again_later() {
    let mut mock = Mock::start().await;
    let server = mock.server().await;
    let browser = server.user("ada@example.com").await.browser().await;
    browser
        .post("/api/v1/webhooks")
        .json(json!({ "url": mock.address("/broken") }))
        .await
        .expect(201);
    save(&browser, "", "One").await;
    let (_, first) = mock.next_event().await;
    while browser.get("/api/v1/webhooks").await.json()["webhooks"][0]["last_error"].is_null() {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    sql("UPDATE webhooks SET url = $1")
        .bind(mock.address("/hook"))
        .run(&server.store)
        .await
        .unwrap();
    let (library, now) = (&server.app.library, tp_library::Time::now());
    assert_eq!(library.send_events(now).await.unwrap(), 0);
    assert_eq!(library.send_events(now.plus(Duration::from_mins(2))).await.unwrap(), 1);
    assert_eq!(mock.next_event().await.1, first);
    assert_eq!(library.send_events(now.plus(Duration::from_hours(99))).await.unwrap(), 0);
}

#[tokio::test]
async fn a_write_that_stops_for_confirming_does_not_spend_an_approval() {
    let mock = Mock::start().await;
    let server = mock.server().await;
    let account = Account::on(&server).await;
    let shared = format!("/api/v1/documents/{}", save(&account.key, "share=link", "Text").await);
    for (served, status) in [(0, 201), (1, 200)] {
        let write = |confirm: &str| {
            let request = match status {
                201 => account.assistant.post("/api/v1/documents?share=link"),
                _ => account.assistant.put(&shared),
            };
            request.query(&[("url", mock.address("/page").as_str()), ("confirm", confirm)])
        };
        let asked = refused(write("true").await, 403, "approval_required");
        account.decide(&server, &asked["approval"], Decision::Approve).await;
        refused(write("false").await, 403, "confirmation_required");
        assert_eq!(mock.pages_served.load(Ordering::SeqCst), served);
        write("true").await.expect(status);
    }
}
