use serde_json::json;
use tp_store::sql;

use super::{folder, png, read, refused, save, server_and_key, share, text, with_picture};
use crate::harness::Rights;

#[tokio::test]
async fn going_private_ends_the_page_its_pictures_and_downloads_for_good() {
    let (server, key) = server_and_key().await;
    let visitor = server.anonymous();
    let subject = format!(
        "documents/{}",
        save(&key, "name=%3Cscript%3E.md", &with_picture("Hello <script>alert(1)</script>")).await
    );
    let link = share(&key, &subject, json!({ "mode": "link" })).await;
    let page = visitor.get(&link).await;
    assert!(page.expect(200).text().contains("Hello") && !page.text().contains("<script"));
    assert!(page.header("content-security-policy").starts_with("default-src 'none'"));
    assert_eq!(
        (page.header("x-robots-tag"), page.header("cache-control")),
        ("noindex, nofollow, noarchive", "no-store")
    );
    let addresses = [link.clone(), page.between(" src=\"", "\""), format!("{link}?download=docx")];
    assert_eq!(visitor.get(&addresses[1]).await.bytes, png());
    assert!(visitor.get(&addresses[2]).await.bytes.starts_with(b"PK"));

    share(&key, &subject, json!({ "mode": "private" })).await;
    assert_ne!(share(&key, &subject, json!({ "mode": "link" })).await, link);
    for address in addresses {
        visitor.get(&address).await.expect(404);
    }
}

#[tokio::test]
async fn a_visitor_gets_nothing_that_no_page_shows() {
    let (server, key) = server_and_key().await;
    let id = save(&key, "share=link", &with_picture("An earlier hush")).await;
    let old_picture = text(
        &key.get(&format!("/api/v1/documents/{id}/images")).await.json()["pictures"][0]["target"],
    );
    let source = "---\ntitle: Plan\nbudget: hush\n---\n\nShown <!-- hush --> <span hidden>hush</span>\n\n<!--\nhush\n-->\n\n[unused]: https://example.com/hush\n";
    key.put(&format!("/api/v1/documents/{id}")).body(source).await.expect(200);
    let link = text(&read(&key, &id).await["share"]["url"]);
    for query in ["", "?download", "?download=md", "?download=txt", "?download=adf"] {
        let shown = server.anonymous().get(&format!("{link}{query}")).await.expect(200).text();
        assert!(shown.contains("Shown") && !shown.contains("hush"), "{query}: {shown}");
    }
    server.anonymous().get(&format!("{link}/{old_picture}")).await.expect(404);
    server.anonymous().get(&format!("{link}?download=original")).await.expect(400);
}

#[tokio::test]
async fn a_password_guards_a_link_until_it_changes() {
    let (server, key) = server_and_key().await;
    let subject = format!("documents/{}", save(&key, "name=Guarded", "Inside").await);
    let link = share(&key, &subject, json!({ "mode": "link", "password": "Müller's word" })).await;
    let visitor = server.anonymous();
    assert!(!visitor.get(&link).await.expect(401).text().contains("Guarded"));
    visitor.get(&format!("{link}?download=md")).await.expect(401);
    visitor.post(&link).form(&[("password", "wrong")]).await.expect(401);
    let unlocked = visitor.post(&link).form(&[("password", "Mu\u{308}ller's word")]).await;
    let holder = visitor
        .with("cookie", unlocked.expect(303).header("set-cookie").split(';').next().unwrap());
    assert!(holder.get(&link).await.expect(200).text().contains("Inside"));

    share(&key, &subject, json!({ "mode": "link", "password": "another password" })).await;
    holder.get(&link).await.expect(401);
    for _ in 0..9 {
        visitor.post(&link).form(&[("password", "a guess")]).await.expect(401);
    }
    assert_ne!(
        visitor
            .post(&link)
            .form(&[("password", "a guess")])
            .await
            .expect(429)
            .header("retry-after"),
        ""
    );
}

#[tokio::test]
async fn an_expired_link_is_gone_until_it_is_extended() {
    let (server, key) = server_and_key().await;
    let subject = format!("documents/{}", save(&key, "", "Text").await);
    let past = key
        .put(&format!("/api/v1/{subject}/share"))
        .json(json!({ "mode": "link", "expires_at": "2001-01-01" }));
    refused(past.await, 400, "invalid");
    let tomorrow = (jiff::Timestamp::now() + std::time::Duration::from_hours(24))
        .strftime("%Y-%m-%d")
        .to_string();
    let link = share(&key, &subject, json!({ "mode": "link", "expires_at": tomorrow })).await;
    server.anonymous().get(&link).await.expect(200);
    sql("UPDATE shares SET expires_at = 1").run(&server.store).await.unwrap();
    server.anonymous().get(&link).await.expect(410);
    assert_eq!(share(&key, &subject, json!({ "mode": "link", "expires_at": null })).await, link);
    server.anonymous().get(&link).await.expect(200);
}

#[tokio::test]
async fn named_readers_sign_in_with_a_verified_address() {
    let (server, key) = server_and_key().await;
    let (bob, eve) = (server.user("bob@example.com").await, server.user("eve@example.com").await);
    let subject = format!("documents/{}", save(&key, "name=For%20Bob", "Text").await);
    let link =
        share(&key, &subject, json!({ "mode": "people", "emails": [" Bob@Example.com"] })).await;
    assert!(
        server
            .anonymous()
            .get(&link)
            .await
            .expect(303)
            .header("location")
            .starts_with("/sign-in?next=%2Fs%2F")
    );
    eve.browser().await.get(&link).await.expect(403);
    bob.connector(Rights::Write).await.get(&link).await.expect(303);
    let browser = bob.browser().await;
    browser.get(&link).await.expect(200);
    browser.get(&link).header("user-agent", "Slackbot").await.expect(200);
    let views = key.get(&format!("/api/v1/{subject}/views")).await.json();
    assert_eq!(
        (&views["views"], &views["events"][0]["who"], &views["people"][0]["opens"]),
        (&json!(1), &json!("bob@example.com"), &json!(1))
    );
    assert_eq!(browser.get("/api/v1/shared-with-me").await.json()["shared"][0]["url"], link);
    assert_eq!(key.get("/api/v1/shared").await.json()["shared"][0]["name"], "For Bob");
    browser.post(&format!("{link}/copy")).await.expect(303);
    assert_eq!(super::names(&browser, "").await, ["For Bob"]);

    sql("UPDATE accounts SET verified = 0").run(&server.store).await.unwrap();
    browser.get(&link).await.expect(403);
    assert_eq!(browser.get("/api/v1/shared-with-me").await.json()["shared"], json!([]));
}

#[tokio::test]
async fn a_shared_folder_shows_what_is_below_it_now() {
    let (server, key) = server_and_key().await;
    let top = folder(&key, "Handbook", None).await;
    let private = save(&key, "name=Private", "Not for visitors").await;
    let deep = save(&key, "name=Deep&folder_path=Handbook/Part", "Deep text").await;
    let start = save(
        &key,
        &format!("name=Start&folder={top}"),
        &format!("[in](/documents/{deep}#part) and [out](/documents/{private})"),
    )
    .await;
    let link = share(&key, &format!("folders/{top}"), json!({ "mode": "link" })).await;
    let visitor = server.anonymous();
    let index = visitor.get(&link).await.expect(200).text();
    assert!(index.contains(">Deep<") && index.contains(">Part<") && !index.contains("Private"));
    let page = visitor.get(&format!("{link}/{start}")).await.expect(200).text();
    assert!(page.contains(&format!("href=\"{link}/{deep}#")) && !page.contains(&private), "{page}");
    visitor.get(&format!("{link}/{private}")).await.expect(404);
    visitor.get(&link.replace("/f/", "/s/")).await.expect(404);
    key.patch("/api/v1/documents/move")
        .json(json!({ "ids": [deep], "folder_id": null }))
        .await
        .expect(200);
    visitor.get(&format!("{link}/{deep}")).await.expect(404);
}

#[tokio::test]
async fn a_reader_copies_a_whole_folder_and_its_links_lead_to_the_copies() {
    let (server, key) = server_and_key().await;
    let deep = save(
        &key,
        "name=Deep&folder_path=Above/Handbook/Part",
        &with_picture("Deep <!-- hush -->"),
    )
    .await;
    let start =
        save(&key, "name=Start&folder_path=Above/Handbook", &format!("[on](/documents/{deep})"))
            .await;
    let top = text(&read(&key, &start).await["folder_id"]);
    let link = share(&key, &format!("folders/{top}"), json!({ "mode": "link" })).await;
    let signed_out = server.anonymous().post(&format!("{link}/copy")).await;
    assert!(signed_out.expect(303).header("location").starts_with("/sign-in"));

    let bob = server.user("bob@example.com").await.browser().await;
    bob.post(&bob.get(&link).await.between("action=\"", "\"")).await.expect(303);
    let folders = bob.get("/api/v1/folders").await.json()["folders"].take();
    assert_eq!(
        json!([folders[0]["name"], folders[0]["parent_id"], folders[1]["parent_id"], folders[2]]),
        json!(["Handbook", null, folders[0]["id"], null])
    );
    let copies = bob.get("/api/v1/documents?sort=name").await.json()["documents"].take();
    let (deep, start) = (text(&copies[0]["id"]), text(&copies[1]["id"]));
    assert_eq!(read(&bob, &start).await["markdown"], format!("[on](/documents/{deep})\n"));
    let copy = read(&bob, &deep).await;
    assert!(copy["folder_id"] == folders[1]["id"] && !text(&copy["markdown"]).contains("hush"));
    let images = bob.get(&format!("/api/v1/documents/{deep}/images")).await.json();
    assert_eq!(images["pictures"][0]["size"], png().len());
}

#[tokio::test]
async fn reloading_counts_only_ten_opens_a_minute() {
    let (server, key) = server_and_key().await;
    let id = save(&key, "share=link", "Text").await;
    let link = text(&read(&key, &id).await["share"]["url"]);
    for _ in 0..12 {
        server.anonymous().get(&link).await.expect(200);
    }
    assert_eq!(read(&key, &id).await["share"]["views"], 10);
}

#[tokio::test]
async fn a_folder_that_does_not_fit_leaves_no_part_of_its_copy() {
    let (server, key) = server_and_key().await;
    let top = folder(&key, "Handbook", None).await;
    // More than are saved at a time.
    let pages = vec![json!({ "name": "Page", "markdown": "Ten bytes", "folder_id": top }); 130];
    key.post("/api/v1/documents/batch").json(json!({ "documents": pages })).await.expect(201);
    let link = share(&key, &format!("folders/{top}"), json!({ "mode": "link" })).await;
    let bob = server.user("bob@example.com").await.browser().await;
    save(&bob, "name=Own", "Own").await;
    sql("UPDATE libraries SET max_bytes = 1295").run(&server.store).await.unwrap();
    let before = bob.get("/api/v1/usage").await.json();

    bob.post(&format!("{link}/copy")).await.expect(403);
    assert_eq!(bob.get("/api/v1/usage").await.json(), before);
    assert_eq!(super::names(&bob, "").await, ["Own"]);
    assert_eq!(bob.get("/api/v1/folders").await.json()["folders"], json!([]));
    assert_eq!(bob.get("/api/v1/trash").await.json()["documents"], json!([]));
}
