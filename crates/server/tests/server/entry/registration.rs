//! Registration on a server without mail.

use tp_access::Registration;
use tp_server::Entry;

use super::{ADMIN, READER, keeping, serve, share, sign_in, visitor};
use crate::harness::{CALLBACK, Flow, PASSWORD, Request, Server};

fn register(server: &Server, email: &str) -> Request {
    visitor(server).post("/register").form(&[("email", email), ("password", PASSWORD)])
}

async fn open() -> Server {
    serve(Entry { registration: Registration::Open, ..Entry::default() }, Default::default()).await
}

#[tokio::test]
async fn by_default_it_is_closed_and_there_is_neither_provider_nor_mail() {
    let server = serve(Entry::default(), Default::default()).await;
    server.user(ADMIN).await;
    register(&server, READER).await.expect(403);
    let page = visitor(&server).get("/sign-in").await.text();
    for (path, status) in [("/register", 403), ("/forgot", 404), ("/sign-in/oidc", 404)] {
        visitor(&server).get(path).await.expect(status);
        assert!(!page.contains(path), "{path}");
    }
}

#[tokio::test]
async fn it_takes_neither_the_first_account_nor_a_known_or_invited_address() {
    let server = open().await;
    register(&server, READER).await.expect(403);
    server.user(ADMIN).await;
    register(&server, "ADMIN@example.com").await.expect(409);
    sign_in(&server, ADMIN)
        .await
        .post("/admin/invite")
        .form(&[("email", READER)])
        .await
        .expect(200);
    register(&server, READER).await.expect(409);
}

#[tokio::test]
async fn a_claimed_address_is_no_named_reader_until_an_administrator_vouches() {
    let server = open().await;
    server.user(ADMIN).await;
    let admin = sign_in(&server, ADMIN).await;
    let (_, page) = share(&admin, "Plan", READER).await;
    let reader = keeping(&visitor(&server), &register(&server, READER).await);
    reader.get(&page).await.expect(403);
    assert_eq!(reader.get("/api/v1/shared-with-me").await.json()["shared"], serde_json::json!([]));
    assert!(reader.get("/account").await.text().contains("Address not verified"));

    let id = admin.get("/admin").query(&[("q", "reader")]).await.between("/admin/accounts/", "\"");
    let vouch = format!("/admin/accounts/{id}/verify");
    reader.post(&vouch).await.expect(403);
    admin.post(&vouch).await.expect(303);
    reader.get(&page).await.expect(200);
}

#[tokio::test]
async fn assistants_that_register_do_not_use_up_the_allowance_for_accounts() {
    let server = open().await;
    server.user(ADMIN).await;
    for _ in 0..20 {
        Flow::register(&visitor(&server), CALLBACK).await;
    }
    register(&server, READER).await.expect(303);
}
