use serde_json::{Value, json};

use super::{assert_holds, call, get, refusal, save, start, text};

const UPDATE: &str = "tp_update_document";
const TERMS: &str = "Terms\n=====\n\n* odd   spacing  \n\n## 7.1 Fees\n\nPay within **30 days**.\n\n### Late\n\nAsk twice.\n\n## 7.2 Notice\n\nGive 30 days.\n";

fn on(id: &str, mut change: Value) -> Value {
    change["id"] = id.into();
    change
}

#[tokio::test]
async fn a_change_leaves_every_other_byte_as_it_was() {
    let (_server, assistant) = start().await;
    let fees = "Pay within **30 days**.\n\n### Late\n\nAsk twice.";
    let sixty = json!([{ "find": "30 days", "replace": "60 days" }]);
    let cases = [
        (json!({ "edits": sixty, "section": "7.2" }), "Give 30", "Give 60"),
        (
            json!({ "edits": [{ "find": "30", "replace": "9", "occurrence": 2 }] }),
            "Give 30",
            "Give 9",
        ),
        (
            json!({ "edits": [{ "find": "Late\n\nAsk", "replace": "Due\n\nAsk" }], "markdown": "" }),
            "Late",
            "Due",
        ),
        (json!({ "markdown": "None.", "section": "7.1" }), fees, "None."),
        (json!({ "markdown": "", "section": "Late" }), "Ask twice.\n\n", ""),
        (
            json!({ "markdown": "### Due\nAsk.\n", "section": "Late" }),
            "Late\n\nAsk twice.",
            "Due\nAsk.",
        ),
        (json!({ "append": "Or thrice.", "section": "Late" }), "twice.", "twice.\n\nOr thrice."),
        (json!({ "append": "Signed." }), "Give 30 days.\n", "Give 30 days.\n\nSigned.\n"),
    ];
    for line_end in ["\n", "\r\n"] {
        for (change, old, new) in &cases {
            let id = save(&assistant, &TERMS.replace('\n', line_end)).await;
            call(&assistant, UPDATE, on(&id, change.clone())).await;
            let expected = TERMS.replace(old, new).replace('\n', line_end);
            assert_eq!(get(&assistant, json!({ "id": id })).await["text"], expected, "{change}");
        }
    }
}

#[tokio::test]
async fn a_sections_new_text_spares_the_next_pages_mark_and_the_footnotes() {
    const PAPER: &str = "# A\n\nOne.[^1]\n\n<!-- page 2 -->\n\n# B\n\nTwo.\n\n<!-- page 3 -->\n\nMore.\n\n\
        # C\n\nThree.[^2]\n\n[^1]: First.\n\n    Still first.\n\n[^2]: Second.\n";
    let (_server, assistant) = start().await;
    let cases = [
        ("A", "markdown", "New.", "One.[^1]", "New."),
        ("A", "markdown", "# A\n\nNew.\n\n<!-- page 2 -->\n", "One.[^1]", "New."),
        ("A", "append", "New.", "One.[^1]", "One.[^1]\n\nNew."),
        ("B", "markdown", "New.", "Two.\n\n<!-- page 3 -->\n\nMore.", "New.\n\n<!-- page 3 -->"),
        ("B", "append", "New.", "More.", "More.\n\nNew."),
        ("C", "markdown", "New.[^2]", "Three.", "New."),
        ("C", "markdown", "Three.[^2]\n\n[^1]: New.", "First.\n\n    Still first.", "New."),
        ("C", "append", "New.", "Three.[^2]", "Three.[^2]\n\nNew."),
    ];
    for line_end in ["\n", "\r\n"] {
        for (section, how, given, old, new) in cases {
            let id = save(&assistant, &PAPER.replace('\n', line_end)).await;
            call(&assistant, UPDATE, json!({ "id": id, "section": section, how: given })).await;
            let expected = PAPER.replace(old, new).replace('\n', line_end);
            assert_eq!(get(&assistant, json!({ "id": id })).await["text"], expected, "{given}");
        }
    }
}

#[tokio::test]
async fn a_number_that_fits_two_sections_overwrites_neither() {
    let (_server, assistant) = start().await;
    let id = save(&assistant, "# Terms\n\n## 1. Fees\n\nPay.\n\n## 2. Notice\n\nWait.\n").await;
    let change = |section| json!({ "id": id, "section": section, "markdown": section });
    assert_holds(&refusal(&assistant, UPDATE, change("2")).await, "\"[2]\" for \"1. Fees\"");
    for section in ["[2]", "3"] {
        call(&assistant, UPDATE, change(section)).await;
    }
    let expected = "# Terms\n\n## 1. Fees\n\n[2]\n\n## 2. Notice\n\n3\n";
    assert_eq!(get(&assistant, json!({ "id": id })).await["text"], expected);
}

#[tokio::test]
async fn edits_apply_all_or_none_and_a_refusal_shows_the_candidates() {
    let (_server, assistant) = start().await;
    let id = save(&assistant, TERMS).await;
    let cases = [
        ("Pay within 30 days.", "Edit 2 matches nowhere", "Pay within **30 days**."),
        ("30 days", "Edit 2 matches 2 times", "2. [section 4 \"7.2 Notice\"]"),
        ("twice", "overlap", "Nothing has changed"),
        ("", "nothing to find", "Nothing has changed"),
    ];
    for (find, why, help) in cases {
        let edits =
            json!([{ "find": "Ask twice", "replace": "Ask" }, { "find": find, "replace": "x" }]);
        let refused = refusal(&assistant, UPDATE, json!({ "id": id, "edits": edits })).await;
        assert_holds(&refused, why);
        assert_holds(&refused, help);
    }
    refusal(&assistant, UPDATE, json!({ "id": id, "markdown": "" })).await;
    refusal(&assistant, UPDATE, json!({ "id": id, "markdown": "All", "append": "More" })).await;
    assert_eq!(get(&assistant, json!({ "id": id })).await["revision"], 1);

    let swap = json!([{ "find": "Pay", "replace": "Give" }, { "find": "Give", "replace": "Pay" }]);
    let updated = call(&assistant, UPDATE, json!({ "id": id, "edits": swap })).await;
    assert_holds(text(&updated, "message"), "[-Pay-]{+Give+} within");
    assert_holds(text(&updated, "message"), "[-Give-]{+Pay+} 30");
}

#[tokio::test]
async fn no_write_is_lost_or_doubled() {
    let (_server, assistant) = start().await;
    let id = save(&assistant, "- first\n").await;
    let append = |n| call(&assistant, UPDATE, json!({ "id": id, "append": format!("- item {n}") }));
    futures_util::future::join_all((0..6).map(append)).await;
    let all = get(&assistant, json!({ "id": id })).await;
    assert_eq!((text(&all, "text").lines().count(), &all["revision"]), (7, &json!(7)));

    let again = json!({ "id": id, "append": text(&all, "text").lines().last() });
    assert_holds(&refusal(&assistant, UPDATE, again).await, "already ends with this");
    let stale = json!({ "id": id, "markdown": "Mine", "revision": 6 });
    assert_holds(&refusal(&assistant, UPDATE, stale).await, "now at revision 7");

    let history = call(&assistant, "tp_document_versions", json!({ "id": id })).await;
    assert_eq!(history["revisions"].as_array().unwrap().len(), 6);
    let first = call(&assistant, "tp_document_versions", json!({ "id": id, "revision": 1 })).await;
    assert_eq!(first["text"], "- first\n");
    call(&assistant, UPDATE, json!({ "id": id, "restore": 1 })).await;
    assert_eq!(get(&assistant, json!({ "id": id })).await["text"], "- first\n");
}

#[tokio::test]
async fn an_appended_item_goes_on_with_a_numbered_list() {
    let (_server, assistant) = start().await;
    let id = save(&assistant, "1. One\n2. Two\n").await;
    call(&assistant, UPDATE, json!({ "id": id, "append": "3. Three" })).await;
    assert_eq!(get(&assistant, json!({ "id": id })).await["text"], "1. One\n2. Two\n3. Three\n");
}
