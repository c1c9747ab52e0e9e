//! The rules on a connection's token, on REST.

use serde_json::{Value, json};
use tp_access::Owner;
use tp_library::Decision;

use super::{folder, names, read, refused, save, share, text};
use crate::harness::{Client, Rights, Server};

pub struct Account {
    pub key: Client,
    pub assistant: Client,
    pub owner: Owner,
}

impl Account {
    pub async fn on(server: &Server) -> Self {
        let user = server.user("ada@example.com").await;
        let cookie = server.app.access.start_sign_in(&user.account).await.unwrap();
        let caller = server
            .app
            .access
            .caller_by_cookie(cookie.as_str(), &server.origin)
            .await
            .unwrap()
            .unwrap();
        Self {
            key: user.key(Rights::Write).await,
            assistant: user.connector(Rights::Write).await,
            owner: caller.owner().unwrap(),
        }
    }

    pub async fn decide(&self, server: &Server, approval: &Value, decision: Decision) {
        server.app.library.decide(&self.owner, &text(&approval["id"]), decision).await.unwrap();
    }
}

#[tokio::test]
async fn what_reaches_others_needs_confirming() {
    let server = Server::start().await;
    let Account { key, assistant, .. } = Account::on(&server).await;
    let public = folder(&key, "Public", None).await;
    share(&key, &format!("folders/{public}"), json!({ "mode": "link" })).await;
    let (inside, outside) = (
        save(&key, "name=in&folder_path=Public/Below", "a").await,
        save(&assistant, "name=out", "b").await,
    );
    let other = folder(&assistant, "Other", None).await;
    let attempts = [
        ("POST", "documents?share=link&".into(), json!({ "markdown": "c" })),
        ("POST", "documents?folder_path=Public/New&".into(), json!({ "markdown": "c" })),
        ("PUT", format!("documents/{inside}?"), json!({ "markdown": "c" })),
        ("PATCH", "documents/move?".into(), json!({ "ids": [outside], "folder_id": public })),
        ("PATCH", format!("folders/{other}?"), json!({ "parent_id": public })),
        ("PUT", format!("documents/{outside}/share?"), json!({ "mode": "link" })),
        ("DELETE", format!("documents/{outside}?"), json!({})),
        ("POST", format!("trash/{outside}/restore?"), json!({})),
        ("DELETE", format!("folders/{other}?"), json!({})),
    ];
    let state = async || {
        (key.get("/api/v1/documents").await.json(), key.get("/api/v1/folders").await.json())
    };
    for (method, address, body) in attempts {
        let before = state().await;
        let send = |query| {
            assistant.request(method, &format!("/api/v1/{address}{query}")).json(body.clone())
        };
        refused(send("").await, 403, "confirmation_required");
        assert_eq!(state().await, before, "{address}");
        assert!(send("confirm=true").await.status < 300, "{address}");
        assert_ne!(state().await, before, "{address}");
    }
}

#[tokio::test]
async fn a_links_password_and_life_are_the_owners() {
    let server = Server::start().await;
    let Account { key, assistant, .. } = Account::on(&server).await;
    let subject = format!("documents/{}", save(&key, "", "Text").await);
    let in_hours =
        |hours| (jiff::Timestamp::now() + std::time::Duration::from_hours(hours)).to_string();
    share(
        &key,
        &subject,
        json!({ "mode": "link", "password": "a long password", "expires_at": in_hours(2) }),
    )
    .await;
    let change = |field: &str, value: Value| {
        assistant
            .put(&format!("/api/v1/{subject}/share?confirm=true"))
            .json(json!({ "mode": "link", field: value }))
    };
    for (field, value) in [
        ("password", json!(null)),
        ("password", json!("a known password")),
        ("expires_at", json!(null)),
        ("expires_at", json!(in_hours(3))),
    ] {
        refused(change(field, value).await, 403, "not_for_assistants");
    }
    change("expires_at", json!(in_hours(1))).await.expect(200);
}

#[tokio::test]
async fn a_new_reader_waits_for_the_owner() {
    let server = Server::start().await;
    let account = Account::on(&server).await;
    let Account { key, assistant, .. } = &account;
    let bob = server.user("bob@example.com").await.browser().await;
    let address = format!("/api/v1/documents/{}/share?confirm=true", save(key, "", "Text").await);
    let naming =
        |mode| assistant.put(&address).json(json!({ "mode": mode, "emails": ["bob@example.com"] }));
    assert_eq!(naming("link").await.json()["emails"], json!([]));
    let asked = naming("people").await.expect(200).json();
    assert_eq!(
        asked["approval"]["url"],
        format!("{}/approvals/{}", server.origin, text(&asked["approval"]["id"]))
    );
    assert_eq!(naming("people").await.json()["approval"], asked["approval"]);
    bob.get(&text(&asked["url"])).await.expect(403);
    account.decide(&server, &asked["approval"], Decision::Approve).await;
    bob.get(&text(&asked["url"])).await.expect(200);

    // Someone who was named before it went private is new again.
    assistant.put(&address).json(json!({ "mode": "private" })).await.expect(200);
    let again = assistant.put(&address).json(json!({ "mode": "people" })).await.json();
    account.decide(&server, &again["approval"], Decision::Decline).await;
    bob.get(&text(&again["url"])).await.expect(403);
}

#[tokio::test]
async fn so_does_every_way_into_a_readers_folder() {
    let server = Server::start().await;
    let account = Account::on(&server).await;
    let Account { key, assistant, .. } = &account;
    let bobs = folder(key, "For Bob", None).await;
    share(
        key,
        &format!("folders/{bobs}"),
        json!({ "mode": "people", "emails": ["bob@example.com"] }),
    )
    .await;
    let trashed = save(key, &format!("name=restored&folder={bobs}"), "a").await;
    key.delete(&format!("/api/v1/documents/{trashed}")).await.expect(200);
    let (moved, carried) =
        (save(key, "name=moved", "b").await, save(key, "name=carried&folder_path=Box", "c").await);
    let carrier = text(&read(key, &carried).await["folder_id"]);
    let approvals = [
        assistant
            .post(&format!("/api/v1/documents?name=saved&folder={bobs}&confirm=true"))
            .body("d")
            .await
            .json()["approvals"][0]
            .take(),
        assistant
            .patch("/api/v1/documents/move?confirm=true")
            .json(json!({ "ids": [moved], "folder_id": bobs }))
            .await
            .json()["approval"]
            .take(),
        assistant
            .patch(&format!("/api/v1/folders/{carrier}?confirm=true"))
            .json(json!({ "parent_id": bobs }))
            .await
            .json()["approval"]
            .take(),
        assistant.post(&format!("/api/v1/trash/{trashed}/restore?confirm=true")).await.json()["approval"].take(),
    ];
    assert!(names(key, &format!("folder={bobs}")).await.is_empty());
    for approval in &approvals {
        account.decide(&server, approval, Decision::Approve).await;
    }
    assert_eq!(
        names(key, &format!("folder={bobs}")).await,
        ["saved", "carried", "moved", "restored"]
    );
}
