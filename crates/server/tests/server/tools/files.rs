use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use tp_store::sql;

use super::{EMAIL, assert_holds, call, get, manual, refusal, save, start, text, to_the_end};
use crate::harness::{Rights, Server};

const DOT: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const FROM: &str = "tp_convert_from_markdown";

#[tokio::test]
async fn a_word_file_leaves_by_one_link_and_returns_by_another_that_works_once() {
    let (server, assistant) = start().await;
    let visitor = server.anonymous();
    let word = json!({ "markdown": "# Plan\n\nShip it.", "to": "docx", "name": "Plan" });
    let file = visitor.get(text(&call(&assistant, FROM, word).await, "download_url")).await;
    assert_holds(
        file.expect(200).header("content-disposition"),
        "attachment; filename=\"Plan.docx\"",
    );

    let asked = json!({ "name": "Plan.docx", "folder": "Work/Plans" });
    let link = call(&assistant, "tp_request_upload", asked).await;
    let (url, by_id) = (text(&link, "upload_url"), json!({ "id": link["id"] }));
    assert_holds(&visitor.get(url).await.expect(200).text(), "type=\"file\"");
    assert_holds(&refusal(&assistant, "tp_get_document", by_id.clone()).await, "not arrived");
    visitor.put(url).body(&file.bytes[..200]).await.expect(400);
    assert_holds(&refusal(&assistant, "tp_get_document", by_id.clone()).await, "takes another");

    let send = || visitor.put(url).body(file.bytes.clone()).into_future();
    let (first, second) = tokio::join!(send(), send());
    assert_eq!([first.status.min(second.status), first.status.max(second.status)], [201, 410]);
    assert_holds(text(&get(&assistant, by_id).await, "text"), "Ship it.");
    let listed = call(&assistant, "tp_list_documents", json!({})).await;
    assert_eq!(listed["documents"][0]["folder"], "Work › Plans");

    let encoded = json!({ "base64": BASE64_STANDARD.encode(&file.bytes) });
    assert_holds(
        text(&call(&assistant, "tp_convert_to_markdown", encoded).await, "text"),
        "Ship it.",
    );
}

#[tokio::test]
async fn links_end_with_time_with_the_connection_and_with_their_document() {
    let server = Server::start().await;
    let (user, visitor) = (server.user(EMAIL).await, server.anonymous());
    for ending in ["time", "connection", "document"] {
        let tokens = user.tokens(Rights::Write).await;
        let assistant = visitor.bearer(&tokens.access);
        let id = save(&assistant, "Secret").await;
        let down =
            call(&assistant, FROM, json!({ "id": id, "to": "epub", "name": "Book.epub" })).await;
        assert_eq!(down["name"], "Book.epub");
        let up = call(&assistant, "tp_request_upload", json!({ "name": "a.md" })).await;
        let (down, up) = (text(&down, "download_url"), text(&up, "upload_url"));
        visitor.get(down).await.expect(200);
        visitor.get(down).await.expect(200);
        match ending {
            "time" => {
                for table in ["held_files", "uploads"] {
                    let age = format!("UPDATE {table} SET created_at = created_at - 15 * 60000");
                    sql(age).run(&server.store).await.unwrap();
                }
            }
            "connection" => {
                visitor
                    .post("/api/oauth/revoke")
                    .form(&[("token", &tokens.access)])
                    .await
                    .expect(200);
            }
            _ => drop(
                call(&assistant, "tp_delete_document", json!({ "id": id, "confirm": true })).await,
            ),
        }
        visitor.get(down).await.expect(410);
        visitor.put(up).body("Text").await.expect(if ending == "document" { 201 } else { 410 });
    }
}

#[tokio::test]
async fn a_long_conversion_is_all_there_for_a_read_only_connection_and_no_other() {
    let server = Server::start().await;
    let user = server.user(EMAIL).await;
    let (reader, other) = (user.connector(Rights::Read).await, user.connector(Rights::Write).await);
    let rows: String = (0..4000).map(|n| format!("part {n},{n}\n")).collect();
    let source = json!({ "source": format!("name,count\n{rows}"), "from": "csv" });
    let first = call(&reader, "tp_convert_to_markdown", source).await;
    let file = server.anonymous().get(text(&first, "download_url")).await.text();
    assert_holds(&file, "part 3999");
    refusal(&other, "tp_get_document", json!({ "id": first["id"] })).await;
    assert_eq!(to_the_end(&reader, first).await, file);

    let page = call(&reader, FROM, json!({ "markdown": manual(), "to": "confluence" })).await;
    let file = server.anonymous().get(text(&page, "download_url")).await.text();
    assert_eq!(to_the_end(&reader, get(&reader, json!({ "id": page["id"] })).await).await, file);
    assert_eq!(call(&reader, "tp_usage", json!({})).await["count"], 0);
}

#[tokio::test]
async fn a_picture_comes_as_a_picture_and_never_as_text() {
    let (_server, assistant) = start().await;
    let id = save(&assistant, &format!("![A dot](data:image/png;base64,{DOT})")).await;
    let stored = get(&assistant, json!({ "id": id })).await;
    let target = text(&stored, "text").split(['(', ')']).nth(1).unwrap();
    let shown =
        assistant.call_tool("tp_get_document", json!({ "id": id, "picture": target })).await;
    assert_eq!(
        shown["content"][1],
        json!({ "type": "image", "data": DOT, "mimeType": "image/png" })
    );
    for to in ["html", "md"] {
        let answer = call(&assistant, FROM, json!({ "id": id, "to": to })).await;
        assert!(
            answer["download_url"].is_string() && !answer.to_string().contains(DOT),
            "{answer}"
        );
    }
}

#[tokio::test]
async fn an_attachment_is_fetched_once_its_host_is_approved() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let host = listener.local_addr().unwrap().to_string();
    let files = axum::Router::new().fallback(async || b"name;count\nBolt;2\n".to_vec());
    tokio::spawn(async { axum::serve(listener, files).await });
    let fetch = tp_fetch::Options { exceptions: vec![host.parse().unwrap()], ..Default::default() };
    let server = Server::with(Default::default(), fetch).await;
    let user = server.user(EMAIL).await;
    let assistant = user.connector(Rights::Write).await;

    let url = format!("http://{host}/file-1");
    let attached =
        json!({ "file": { "download_url": url, "file_id": "1", "file_name": "parts.csv" } });
    let waiting = refusal(&assistant, "tp_save_document", attached.clone()).await;
    let cookie = server.app.access.start_sign_in(&user.account).await.unwrap();
    let owner = server.app.access.caller_by_cookie(cookie.as_str(), &server.origin).await;
    let (owner, approval) = (owner.unwrap().unwrap().owner().unwrap(), waiting.rsplit('/').next());
    server
        .app
        .library
        .decide(&owner, approval.unwrap(), tp_library::Decision::Approve)
        .await
        .unwrap();
    let saved = call(&assistant, "tp_save_document", attached).await;
    assert_eq!(saved["name"], "parts.md");
    assert_holds(text(&get(&assistant, json!({ "id": saved["id"] })).await, "text"), "| Bolt");

    for lost in [json!({ "file": "chat_upload://1" }), json!({ "path": "parts.csv" }), json!({})] {
        assert_holds(&refusal(&assistant, "tp_save_document", lost).await, "tp_request_upload");
    }
}

#[tokio::test]
async fn an_export_becomes_a_folder_by_link_and_one_document_as_text() {
    let (server, assistant) = start().await;
    let note = |n| {
        format!(
            "<note><title>Note {n}</title><content><![CDATA[<en-note>Body {n}</en-note>]]></content></note>"
        )
    };
    let export = format!("<?xml version=\"1.0\"?><en-export>{}{}</en-export>", note(1), note(2));
    let link = call(&assistant, "tp_request_upload", json!({ "name": "Notes.enex" })).await;
    server.anonymous().put(text(&link, "upload_url")).body(export.clone()).await.expect(201);
    assert_holds(
        text(&get(&assistant, json!({ "id": link["id"] })).await, "message"),
        "2 of its 2 pages",
    );
    let merged =
        call(&assistant, "tp_convert_to_markdown", json!({ "source": export, "from": "enex" }));
    assert_holds(text(&merged.await, "text"), "Body 2");
}
