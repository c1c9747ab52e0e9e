//! Signing in and out, the first account, and API keys.

use tp_server::Config;

use crate::harness::{Client, PASSWORD, Request, Rights, Server};

const EMAIL: &str = "owner@example.com";

fn sign_in(visitor: &Client, email: &str, password: &str) -> Request {
    visitor.post("/sign-in").form(&[("email", email), ("password", password)])
}

#[tokio::test]
async fn a_sign_in_lasts_until_sign_out() {
    let server = Server::start().await;
    server.user(EMAIL).await;
    let visitor = server.anonymous();
    assert_eq!(visitor.get("/account").await.header("location"), "/sign-in?next=%2Faccount");
    assert!(sign_in(&visitor, EMAIL, "wrong").await.expect(401).text().contains(EMAIL));
    sign_in(&visitor.with("origin", "https://other.example.com"), EMAIL, PASSWORD)
        .await
        .expect(403);

    let answer = sign_in(&visitor, " Owner@Example.com ", PASSWORD).await;
    let (cookie, attributes) = answer.expect(303).header("set-cookie").split_once(';').unwrap();
    assert!(attributes.contains("HttpOnly") && attributes.contains("SameSite=Lax"));
    let browser = visitor.with("cookie", cookie);
    browser.get("/account").await.expect(200);
    browser.post("/sign-out").await.expect(303);
    browser.get("/account").await.expect(303);
}

#[tokio::test]
async fn sign_in_leads_only_to_this_site() {
    let server = Server::start().await;
    let browser = server.user(EMAIL).await.browser().await;
    for next in ["https://example.com/", "//example.com", "/\\example.com", "/\t/example.com"] {
        assert_eq!(browser.get("/sign-in").query(&[("next", next)]).await.header("location"), "/");
    }
}

#[tokio::test]
async fn guessing_is_throttled_whatever_address_a_stranger_claims() {
    let server = Server::start().await;
    server.user(EMAIL).await;
    let from = |number| server.anonymous().with("x-forwarded-for", &format!("192.0.2.{number}"));
    for number in 0..10 {
        sign_in(&from(number), EMAIL, "wrong").await.expect(401);
    }
    assert_ne!(sign_in(&from(10), EMAIL, PASSWORD).await.expect(429).header("retry-after"), "");
}

#[tokio::test]
async fn the_first_account_link_works_once_and_claims_the_local_library() {
    let server = Server::start().await;
    let (access, visitor) = (&server.app.access, server.anonymous());
    let local = access.local_caller(None, &server.origin).await.unwrap();
    let secret = access.first_account_link().await.unwrap().unwrap();
    let link = tp_server::first_account_url(&server.origin, &secret);
    let create = |password| visitor.post(&link).form(&[("email", EMAIL), ("password", password)]);
    visitor.get(&link).await.expect(200);
    create("short").await.expect(400);
    create(PASSWORD).await.expect(303);
    create(PASSWORD).await.expect(410);
    assert!(access.first_account_link().await.unwrap().is_none());
    let claimed = access.local_caller(Some(EMAIL), &server.origin).await.unwrap();
    assert_eq!(claimed.account_id(), local.account_id());
    assert!(!server.user("second@example.com").await.account.admin);
}

#[tokio::test]
async fn a_key_is_shown_once_and_works_until_it_expires_or_is_revoked() {
    let server = Server::start().await;
    let browser = server.user(EMAIL).await.browser().await;
    let page = browser.post("/account/keys").form(&[("days", "7"), ("read_only", "on")]).await;
    let key = page.between(r#"id="new-key">"#, "<");
    assert!(!browser.get("/account/keys").await.text().contains(&key));
    let caller = async || server.app.access.caller_by_bearer(&key, &server.origin).await.unwrap();
    assert!(caller().await.unwrap().is_read_only());

    let pass = |days: i64| {
        tp_store::sql("UPDATE api_keys SET expires_at = expires_at - $1").bind(days * 86_400_000)
    };
    pass(7).run(&server.store).await.unwrap();
    assert!(caller().await.is_none());
    pass(-1).run(&server.store).await.unwrap();
    let id = caller().await.unwrap().credential_id().replace("key:", "");
    browser.post(&format!("/account/keys/{id}/revoke")).await.expect(303);
    assert!(caller().await.is_none());
}

#[tokio::test]
async fn nothing_of_a_disabled_account_works() {
    let server = Server::start().await;
    let user = server.user(EMAIL).await;
    let (browser, key, assistant) =
        (user.browser().await, user.key(Rights::Read).await, user.connector(Rights::Read).await);
    server.app.access.set_disabled(EMAIL, true).await.unwrap();
    for caller in [browser, key, assistant] {
        caller.get("/api/v1/documents").await.expect(401);
    }
    sign_in(&server.anonymous(), EMAIL, PASSWORD).await.expect(403);
}

#[tokio::test]
async fn each_credential_has_its_own_rate_limit() {
    let server =
        Server::with(Config { rate_limit: 3, ..Config::default() }, Default::default()).await;
    let user = server.user(EMAIL).await;
    for assistant in [user.connector(Rights::Read).await, user.connector(Rights::Read).await] {
        let list = || assistant.mcp("tools/list", serde_json::json!({}));
        for _ in 0..3 {
            list().await.expect(200);
        }
        assert_ne!(list().await.expect(429).header("retry-after"), "");
    }
}

#[tokio::test]
async fn pages_speak_the_browsers_language() {
    let server = Server::start().await;
    for (accepted, word) in [
        ("de-CH,de;q=0.9,en;q=0.8", "Anmelden"),
        ("fr,de;q=0.4,en;q=0.5", "Sign in"),
        ("fr", "Sign in"),
    ] {
        let page = server.anonymous().get("/sign-in").header("accept-language", accepted).await;
        assert!(page.text().contains(word), "{accepted}");
    }
}
