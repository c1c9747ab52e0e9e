use serde_json::json;

use super::{can_sign_in, save};
use crate::harness::{Answer, PASSWORD, Rights, Server};

const ANN: &str = "ann@example.com";
const NEW: &str = "a different password";

fn link_in(page: &Answer) -> String {
    page.expect(200).between(r#"id="new-link">"#, "<")
}

#[tokio::test]
async fn only_an_administrators_browser_administers() {
    let server = Server::start().await;
    let (admin, ann) = (server.user("admin@example.com").await, server.user(ANN).await);
    let account = format!("/admin/accounts/{}", admin.account.id);
    let fields = [
        ("email", "new@example.com"),
        ("address", "/s/token"),
        ("standing", "disabled"),
        ("megabytes", "1"),
        ("documents", "1"),
    ];
    for (caller, status) in [(ann.browser().await, 403), (admin.key(Rights::Write).await, 303)] {
        let mut requests = vec![caller.get("/admin"), caller.get(&account)];
        let general = ["invite", "withdraw", "take-down"].map(|name| format!("/admin/{name}"));
        let personal = ["reset", "standing", "quota"].map(|name| format!("{account}/{name}"));
        requests
            .extend(general.iter().chain(&personal).map(|path| caller.post(path).form(&fields)));
        for request in requests {
            let answer = request.await;
            assert!(!answer.expect(status).header("location").starts_with("/admin"));
        }
    }
    let own_standing = admin.browser().await.post(&format!("{account}/standing")).form(&fields);
    own_standing.await.expect(409);
}

#[tokio::test]
async fn an_invitation_works_once_and_never_for_an_existing_account() {
    let server = Server::start().await;
    let (admin, visitor) =
        (server.user("admin@example.com").await.browser().await, server.anonymous());
    let invite = async |email| admin.post("/admin/invite").form(&[("email", email)]).await;
    let accept =
        async |link: &str, password| visitor.post(link).form(&[("password", password)]).await;
    invite("admin@example.com").await.expect(409);

    let (replaced, link) =
        (link_in(&invite(ANN).await), link_in(&invite(" Ann@Example.com").await));
    visitor.get(&replaced).await.expect(410);
    visitor.get(&link).await.expect(200);
    accept(&link, "short").await.expect(400);
    accept(&link, PASSWORD).await.expect(303);
    accept(&link, NEW).await.expect(410);
    assert!(can_sign_in(&visitor, ANN, PASSWORD).await);

    let overtaken = link_in(&invite("bob@example.com").await);
    server.user("bob@example.com").await;
    accept(&overtaken, NEW).await.expect(410);
    let expired = link_in(&invite("cy@example.com").await);
    tp_store::sql("UPDATE account_links SET expires_at = 0").run(&server.store).await.unwrap();
    accept(&expired, NEW).await.expect(410);
}

#[tokio::test]
async fn a_reset_replaces_the_password_and_ends_the_sign_ins() {
    let server = Server::start().await;
    let (admin, ann) =
        (server.user("admin@example.com").await.browser().await, server.user(ANN).await);
    let (browser, visitor) = (ann.browser().await, server.anonymous());
    let account = format!("/admin/accounts/{}", ann.account.id);
    let link = link_in(&admin.post(&format!("{account}/reset")).await);
    for (standing, status) in [("disabled", 410), ("member", 200)] {
        admin
            .post(&format!("{account}/standing"))
            .form(&[("standing", standing)])
            .await
            .expect(303);
        visitor.get(&link).await.expect(status);
    }
    browser.get("/account").await.expect(200);
    visitor.post(&link).form(&[("password", NEW)]).await.expect(303);
    browser.get("/account").await.expect(303);
    assert!(!can_sign_in(&visitor, ANN, PASSWORD).await && can_sign_in(&visitor, ANN, NEW).await);
    assert!(!admin.get("/admin?q=ANN").await.text().contains("admin@example.com</a>"));
}

#[tokio::test]
async fn a_quota_holds_and_a_page_that_is_taken_down_stays_with_its_owner() {
    let server = Server::start().await;
    let (admin, ann) =
        (server.user("admin@example.com").await.browser().await, server.user(ANN).await);
    let browser = ann.browser().await;
    let id = save(&browser, "Text").await;
    let share =
        browser.put(&format!("/api/v1/documents/{id}/share")).json(json!({ "mode": "link" }));
    let url = share.await.json()["url"].as_str().unwrap().to_owned();
    let address = format!("{url}?download=pdf");
    admin.post("/admin/take-down").form(&[("address", &address)]).await.expect(303);
    server.anonymous().get(&url).await.expect(404);
    browser.get(&format!("/documents/{id}")).await.expect(200);
    let share = |mode| {
        let settings = json!({ "mode": mode, "emails": ["bob@example.com"] });
        browser.put(&format!("/api/v1/documents/{id}/share")).json(settings)
    };
    for (mode, status) in [("link", 409), ("private", 200), ("people", 409)] {
        share(mode).await.expect(status);
    }
    tp_store::sql("UPDATE shares SET shared_at = 0").run(&server.store).await.unwrap();
    assert_ne!(share("link").await.expect(200).json()["url"], url);

    let quota = admin.post(&format!("/admin/accounts/{}/quota", ann.account.id));
    quota.form(&[("megabytes", "10"), ("documents", "1")]).await.expect(303);
    browser.post("/documents/new").form(&[("markdown", "More")]).await.expect(403);
}

#[tokio::test]
async fn the_operators_new_password_ends_a_reset_link() {
    let server = Server::start().await;
    let (admin, ann) = (server.user("admin@example.com").await, server.user(ANN).await);
    let reset = format!("/admin/accounts/{}/reset", ann.account.id);
    let link = link_in(&admin.browser().await.post(&reset).await);
    server.app.access.set_password(ANN, NEW).await.unwrap();
    server.anonymous().get(&link).await.expect(410);
}
