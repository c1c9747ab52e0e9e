use serde_json::json;

use super::{assert_holds, call, get, manual, refusal, save, start, text, to_the_end, words};

#[tokio::test]
async fn a_short_document_comes_whole_in_a_block_of_its_own() {
    let (_server, assistant) = start().await;
    let id = save(&assistant, "# Plan\n\nShip it.\n").await;
    let result = assistant.call_tool("tp_get_document", json!({ "id": id, "find": "" })).await;
    assert_eq!(result["content"][1]["text"], "# Plan\n\nShip it.\n");
    assert_eq!(result["structuredContent"]["text"], "# Plan\n\nShip it.\n");
    assert_holds(&words(&result), "revision 1, 4 words). It is private.");
}

#[tokio::test]
async fn cursors_give_every_byte_once_whatever_the_text() {
    let (_server, assistant) = start().await;
    for markdown in [manual(), "字".repeat(20_000), "\"\\\n".repeat(15_000)] {
        let first = get(&assistant, json!({ "id": save(&assistant, &markdown).await })).await;
        assert!(first.to_string().len() < 6000);
        assert_eq!(to_the_end(&assistant, first).await, markdown);
    }
}

#[tokio::test]
async fn sections_and_pages_reach_their_own_text() {
    let (_server, assistant) = start().await;
    let id = save(&assistant, &manual()).await;
    let first = get(&assistant, json!({ "id": id })).await;
    assert_holds(text(&first, "message"), "It runs from page 1 to page 30.");
    assert_holds(text(&first, "message"), "[13] # Chapter 7 (");

    for section in [json!(13), json!("13"), json!("chapter 7"), json!("# Chapter 7")] {
        let part = get(&assistant, json!({ "id": id, "section": section })).await;
        let part = text(&part, "text");
        assert!(part.starts_with("# Chapter 7\n") && part.contains("V7") && !part.contains("V8"));
    }
    let several = refusal(&assistant, "tp_get_document", json!({ "id": id, "section": "Limits" }));
    assert_holds(&several.await, "30 headings fit. Give the number of one: section 2 \"Limits\"");

    let pages = get(&assistant, json!({ "id": id, "pages": "3-20" })).await;
    let pages = to_the_end(&assistant, pages).await;
    assert!(pages.starts_with("<!-- page 3 -->") && pages.ends_with("V20 opens at 200 bar.\n\n"));
    let beyond = refusal(&assistant, "tp_get_document", json!({ "id": id, "pages": 31 })).await;
    assert_holds(&beyond, "runs from page 1 to page 30");
}

#[tokio::test]
async fn an_outline_too_long_for_one_answer_goes_on() {
    let (_server, assistant) = start().await;
    let markdown: String = (1..=2000).map(|n| format!("# Heading number {n}\n\n")).collect();
    let (id, mut cursor) = (save(&assistant, &markdown).await, json!("outline"));
    let mut seen = 0;
    while !cursor.is_null() {
        let mut page = get(&assistant, json!({ "id": id, "cursor": cursor })).await;
        seen += text(&page, "message").matches("] # Heading number").count();
        cursor = page["cursor"].take();
    }
    assert_eq!(seen, 2000);
}

#[tokio::test]
async fn find_ranks_passages_and_says_where_they_are() {
    let (_server, assistant) = start().await;
    let table = "| Part | Price |\n| --- | --- |\n| Bolt | 2 |\n| **Gasket** | 7 |\n";
    let long = format!("\n{0}flange {0}\n", "and so on ".repeat(100));
    let id = save(&assistant, &(manual() + table + &long)).await;
    let find = async |words: &str| get(&assistant, json!({ "id": id, "find": words })).await;

    let found = find("when does valve v17 open").await;
    let (label, passage) = text(&found, "text").split_once('\n').unwrap();
    assert!(label.starts_with("[section 34 \"Limits\", page 17; cursor"), "{label}");
    assert!(passage.starts_with("Valve V17 opens at 170 bar."), "{passage}");
    let around = get(&assistant, json!({ "id": id, "cursor": label.split('"').nth(3) })).await;
    assert_holds(text(&around, "text"), "## Limits\n\nValve V17");

    assert_holds(text(&find("gasket").await, "text"), "| Part | Price |\n| **Gasket** | 7 |");
    assert_eq!(text(&find("flange").await, "text").matches('…').count(), 2);
    for words in ["意义", "GROSSTENTEILS"] {
        assert_holds(text(&find(words).await, "text"), "repeated 959 more times");
    }
    assert_holds(text(&find("zeppelin").await, "message"), "Nothing matches");
}

#[tokio::test]
async fn a_cursor_from_before_an_edit_or_from_nowhere_is_refused() {
    let (_server, assistant) = start().await;
    let id = save(&assistant, &format!("字{}", manual())).await;
    let old = get(&assistant, json!({ "id": id })).await["cursor"].take();
    call(&assistant, "tp_update_document", json!({ "id": id, "append": "More." })).await;
    let with =
        |cursor| refusal(&assistant, "tp_get_document", json!({ "id": id, "cursor": cursor }));
    assert_holds(&with(old).await, "has changed");
    for cursor in ["2-1", "2-9-3", "2-0-99999999", "next"] {
        assert_holds(&with(json!(cursor)).await, "does not fit");
    }
}

#[tokio::test]
async fn a_list_too_long_for_one_answer_skips_nothing() {
    let (_server, assistant) = start().await;
    let document = |n| json!({ "name": format!("{n} {}", "long ".repeat(38)), "markdown": "Text" });
    let batch = json!({ "documents": (0..150).map(document).collect::<Vec<_>>() });
    assistant.post("/api/v1/documents/batch").json(batch).await.expect(201);
    let (mut ids, mut cursor) = (std::collections::BTreeSet::new(), json!(""));
    while !cursor.is_null() {
        let mut page =
            call(&assistant, "tp_list_documents", json!({ "limit": 200, "cursor": cursor })).await;
        ids.extend(page["documents"].as_array().unwrap().iter().map(|one| one["id"].to_string()));
        cursor = page["cursor"].take();
    }
    assert_eq!(ids.len(), 150);
}

#[tokio::test]
async fn searches_lead_to_the_passage() {
    let (_server, assistant) = start().await;
    let id = save(&assistant, &manual()).await;
    let listed = call(&assistant, "tp_list_documents", json!({ "query": "V17" })).await;
    let hit = &listed["documents"][0];
    assert_eq!(hit["where"], "section \"Limits\", page 17");
    let part = get(&assistant, json!({ "id": id, "cursor": hit["cursor"] })).await;
    assert!(text(&part, "text").starts_with("## Limits\n\nValve V17"));

    let found = assistant.call_tool("search", json!({ "query": "where is V17" })).await;
    let results: serde_json::Value = serde_json::from_str(&words(&found)).unwrap();
    let fetched = call(&assistant, "fetch", json!({ "id": results["results"][0]["id"] })).await;
    assert!(text(&fetched, "text").starts_with("## Limits\n\nValve V17"));
    assert_eq!(fetched["url"], results["results"][0]["url"]);
    let rest = call(&assistant, "fetch", json!({ "id": fetched["metadata"]["next_id"] })).await;
    assert!(manual().ends_with(&format!("{}{}", text(&fetched, "text"), text(&rest, "text"))));
}
