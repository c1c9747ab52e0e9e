use super::{can_sign_in, save};
use crate::harness::{PASSWORD, Server};

const ANN: &str = "ann@example.com";

#[tokio::test]
async fn changing_the_password_needs_the_old_one_and_ends_the_other_sign_ins() {
    let server = Server::start().await;
    let ann = server.user(ANN).await;
    let (here, there) = (ann.browser().await, ann.browser().await);
    for (current, status, elsewhere) in [("a wrong guess", 403, 200), (PASSWORD, 303, 303)] {
        let fields = [("password", current), ("new_password", "a different password")];
        here.post("/account/password").form(&fields).await.expect(status);
        there.get("/account").await.expect(elsewhere);
    }
    here.get("/account").await.expect(200);
    assert!(can_sign_in(&server.anonymous(), ANN, "a different password").await);
}

#[tokio::test]
async fn a_deleted_account_leaves_nothing_behind() {
    let server = Server::start().await;
    let admin = server.user("admin@example.com").await.browser().await;
    let ann = server.user(ANN).await.browser().await;
    let id = save(&ann, "Text").await;
    ann.post(&format!("/share/document/{id}")).form(&[("mode", "link")]).await.expect(303);
    let trashed = save(&ann, "More").await;
    ann.post("/library/delete").form(&[("id", &trashed)]).await.expect(303);
    for (browser, email, password, status) in [
        (&admin, "admin@example.com", PASSWORD, 409),
        (&ann, "admin@example.com", PASSWORD, 400),
        (&ann, ANN, "a wrong guess", 403),
        (&ann, ANN, PASSWORD, 303),
    ] {
        let fields = [("email", email), ("password", password)];
        browser.post("/account/delete").form(&fields).await.expect(status);
    }
    for table in ["documents", "texts", "shares", "libraries", "search_index"] {
        let count = tp_store::sql(format!("SELECT COUNT(*) FROM {table}"));
        assert_eq!(count.scalar::<i64>(&server.store).await.unwrap(), 0, "{table}");
    }
    assert!(!can_sign_in(&server.anonymous(), ANN, PASSWORD).await);
}

#[tokio::test]
async fn an_account_that_nobody_can_sign_in_to_is_no_other_administrator() {
    let server = Server::start().await;
    server.app.access.local_caller(None, &server.origin).await.unwrap();
    let admin = server.user("admin@example.com").await.browser().await;
    server.user(ANN).await;
    let fields = [("email", "admin@example.com"), ("password", PASSWORD)];
    admin.post("/account/delete").form(&fields).await.expect(409);
}
