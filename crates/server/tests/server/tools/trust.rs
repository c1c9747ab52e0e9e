use serde_json::{Value, json};

use super::{assert_holds, call, get, refusal, save, start, text, words};

#[tokio::test]
async fn whatever_reaches_other_people_or_deletes_needs_confirming() {
    let (_server, assistant) = start().await;
    let loose = save(&assistant, "Loose").await;
    let inside = json!({ "markdown": "Inside", "folder": "Open/Deep" });
    let inside = call(&assistant, "tp_save_document", inside).await["id"].take();
    call(&assistant, "tp_create_folder", json!({ "name": "Closed" })).await;
    let gates = [
        ("tp_share_folder", json!({ "folder": "Open", "mode": "link" })),
        ("tp_update_document", json!({ "id": inside, "append": "More" })),
        ("tp_save_document", json!({ "markdown": "New", "folder": "Open/Missing" })),
        ("tp_save_document", json!({ "markdown": "New", "share": "link" })),
        ("tp_request_upload", json!({ "name": "a.md", "folder": "Open/Other" })),
        ("tp_move_documents", json!({ "ids": [loose], "folder": "Deep" })),
        ("tp_update_folder", json!({ "folder": "Closed", "parent": "Open" })),
        ("tp_update_folder", json!({ "folder": "Closed", "name": "Renamed" })),
        ("tp_create_folder", json!({ "name": "Open/Made" })),
        ("tp_share_document", json!({ "id": loose, "mode": "link", "expires_in_days": 7 })),
        ("tp_delete_document", json!({ "id": loose })),
        ("tp_delete_folder", json!({ "folder": "Missing", "with_documents": true })),
    ];
    let state = async || {
        let folders = call(&assistant, "tp_list_folders", json!({})).await;
        (folders, call(&assistant, "tp_list_documents", json!({})).await)
    };
    for (tool, mut arguments) in gates {
        let before = state().await;
        assert_holds(&refusal(&assistant, tool, arguments.clone()).await, "confirm: true");
        arguments["confirm"] = "true".into();
        refusal(&assistant, tool, arguments.clone()).await;
        assert_eq!(state().await, before, "{tool}");
        arguments["confirm"] = true.into();
        call(&assistant, tool, arguments).await;
    }
    assert_holds(
        text(&get(&assistant, json!({ "id": inside })).await, "audience"),
        "shared folder \"Open\"",
    );

    assert_holds(&call(&assistant, "tp_restore_document", json!({})).await.to_string(), &loose);
    refusal(&assistant, "tp_restore_document", json!({ "id": loose })).await;
    call(&assistant, "tp_restore_document", json!({ "id": loose, "confirm": true })).await;
    refusal(&assistant, "tp_move_documents", json!({ "ids": [inside] })).await;
    call(&assistant, "tp_move_documents", json!({ "ids": [inside], "folder": null })).await;
    assert_eq!(get(&assistant, json!({ "id": inside })).await["audience"], "It is private.");
}

#[tokio::test]
async fn a_named_reader_is_only_a_request() {
    let (server, assistant) = start().await;
    let id = save(&assistant, "Plan").await;
    let share = json!({ "id": id, "mode": "people", "add": ["bo@example.com"], "confirm": true });
    let shared = call(&assistant, "tp_share_document", share).await;
    assert_holds(text(&shared, "message"), "It has no readers yet.\nNot done yet: share");
    assert!(
        shared["approvals"][0]
            .as_str()
            .unwrap()
            .starts_with(&format!("{}/approvals/", server.origin))
    );
}

#[tokio::test]
async fn a_client_that_can_ask_the_user_does() {
    let (_server, assistant) = start().await;
    let id = save(&assistant, "Plan").await;
    let share = async |capabilities: Value, action: Option<&str>| {
        let mut params = json!({
            "name": "tp_share_document",
            "arguments": { "id": id, "mode": "link" },
            "_meta": {
                "io.modelcontextprotocol/protocolVersion": "2026-07-28",
                "io.modelcontextprotocol/clientCapabilities": capabilities,
            },
        });
        if let Some(action) = action {
            params["inputResponses"] = json!({ "confirm": { "action": action } });
        }
        let request = assistant.mcp("tools/call", params).header("mcp-method", "tools/call");
        let request = request.header("mcp-name", "tp_share_document");
        request.header("mcp-protocol-version", "2026-07-28").await.expect(200).json()["result"]
            .take()
    };
    let asks = || json!({ "elicitation": {} });
    assert_holds(&words(&share(json!({}), None).await), "confirm: true");
    let question = share(asks(), None).await;
    assert_eq!(question["resultType"], "input_required");
    assert_holds(
        text(&question["inputRequests"]["confirm"]["params"], "message"),
        "anyone with the link",
    );
    assert_holds(&words(&share(asks(), Some("decline")).await), "said no");
    assert_eq!(share(asks(), Some("cancel")).await["isError"], true);
    assert_eq!(get(&assistant, json!({ "id": id })).await["share_mode"], "private");
    assert_eq!(share(asks(), Some("accept")).await["structuredContent"]["share_mode"], "link");
}
