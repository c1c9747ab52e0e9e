//! Confluence, Jira, ADF, Slack and plain text.

#![allow(clippy::unwrap_used)]

use serde_json::{Value, json};
use tp_tree::{Document, ReadOptions, Receipt};
use tp_writers::{adf, confluence, jira, slack, txt};

type Writer = fn(&Document, &mut Receipt) -> String;

/// The result and its receipt.
fn noted(writer: Writer, markdown: &str) -> (String, String) {
    let options = ReadOptions::default();
    let read = tp_markup::markdown::read_text(markdown, &options, &mut Receipt::default());
    let mut receipt = Receipt::default();
    let text = writer(&read.unwrap(), &mut receipt);
    (text, receipt.notes.iter().map(|note| format!("{note}\n")).collect())
}

fn write(writer: Writer, markdown: &str) -> String {
    noted(writer, markdown).0
}

fn adf_blocks(markdown: &str) -> Value {
    serde_json::from_str::<Value>(&write(adf::write, markdown)).unwrap()["content"].take()
}

fn slack_messages(markdown: &str) -> Vec<String> {
    let messages: Vec<Value> =
        serde_json::from_str(&write(slack::write_messages, markdown)).unwrap();
    assert!(messages.iter().all(|message| message["blocks"][0]["type"] == "markdown"));
    messages.iter().map(|message| message["blocks"][0]["text"].as_str().unwrap().into()).collect()
}

const FOLDED: &str = "<details><summary>More</summary>\n\nInside\n\n</details>";
const MERGED: &str = "<table><tr><th>A</th><th>B</th></tr><tr><td rowspan=2>1</td><td>2</td></tr><tr><td>3</td></tr></table>";

#[test]
fn confluence_has_native_panels_folds_tasks_and_code() {
    let source =
        format!("> [!WARNING]\n> Hot\n\n{FOLDED}\n\n- [x] Done\n\n```rust\na[b[0]]>c\n```");
    let page = write(confluence::write, &source);
    for part in [
        r#"ac:name="note"><ac:parameter ac:name="title">Warning</ac:parameter><ac:rich-text-body><p>Hot</p>"#,
        r#"ac:name="expand"><ac:parameter ac:name="title">More</ac:parameter>"#,
        "<ac:task-status>complete</ac:task-status><ac:task-body>Done</ac:task-body>",
        "rust</ac:parameter><ac:plain-text-body><![CDATA[a[b[0]]]]><![CDATA[>c]]>",
    ] {
        assert!(page.contains(part), "{part} in {page}");
    }
}

#[test]
fn confluence_text_is_never_a_macro() {
    let page =
        write(confluence::write, r#"\<ac:structured-macro ac:name="html"/> [x](javascript:go())"#);
    assert_eq!(page, "<p>&lt;ac:structured-macro ac:name=&quot;html&quot;/&gt; x</p>\n");
}

#[test]
fn confluence_keeps_placeholders_and_warns_of_replacing_their_page() {
    let (page, receipt) = noted(confluence::write, "[Confluence macro: roadmap]");
    assert_eq!(page, "<p>[Confluence macro: roadmap]</p>\n");
    assert!(receipt.contains("replacing that page erases them"), "{receipt}");
}

#[test]
fn confluence_links_to_headings_and_names_attachments() {
    let (page, receipt) = noted(confluence::write, "[Go](#plan) ![Map](a/my%20map.png)\n\n## Plan");
    assert!(page.contains(r#"<ac:link ac:anchor="plan">"#), "{page}");
    assert!(page.contains(r#"<ac:parameter ac:name="">plan</ac:parameter>"#), "{page}");
    assert!(page.contains(r#"<ri:attachment ri:filename="my map.png" />"#), "{page}");
    assert!(receipt.contains("once their files are attached"), "{receipt}");
}

#[test]
fn jira_code_stays_exact() {
    assert_eq!(
        write(jira::write, r"`__init__` `a\b{c}`"),
        "{{\\_\\_init\\_\\_}} {{a&#92;b\\{c\\}}}\n"
    );
    assert_eq!(write(jira::write, "```py\n_a_ *b*\n```"), "{code:python}\n_a_ *b*\n{code}\n");
    assert_eq!(write(jira::write, "```java\n{code}\n```"), "{noformat}\n{code}\n{noformat}\n");
}

#[test]
fn jira_code_cannot_end_a_macro() {
    let (text, receipt) = noted(jira::write, "> ```\n> {code}{noformat}{Quote}\n> ```");
    assert_eq!(text.matches("{noformat}").count(), 2, "{text}");
    assert!(!text.contains("{Quote}") && receipt.contains("own tags in code"), "{text}");
}

#[test]
fn jira_text_is_never_markup() {
    let text = write(jira::write, r"h1. {html} \[~admin] !a.png! f(x) well-known -5 &amp;#91; Go!");
    assert_eq!(
        text,
        "h1&#46; \\{html\\} \\[\\~admin\\] \\!a.png! f\\(x) well-known \\-5 &amp;#91; Go!\n"
    );
    assert_eq!(write(jira::write, "un**believ**able"), "un{*}believ{*}able\n");
}

#[test]
fn jira_lists_keep_their_depth_and_numbers() {
    let text = write(jira::write, "1. One\n\n   More\n\n   - [x] In\n     1. Deep\n\n2. Two");
    assert_eq!(text, "# One \\\\ More\n#* (/) In\n#*# Deep\n# Two\n");
    assert_eq!(write(jira::write, "7. Seven\n8. Eight"), "* 7. Seven\n* 8. Eight\n");
}

#[test]
fn values_stay_under_their_headings_without_merged_cells() {
    let (text, receipt) = noted(jira::write, MERGED);
    assert_eq!(text, "||A||B||\n|1|2|\n| |3|\n");
    assert!(receipt.contains("merged cells"), "{receipt}");
    assert_eq!(write(txt::write, MERGED), "A | B\n--+--\n1 | 2\n  | 3\n");
}

#[test]
fn adf_has_native_panels_folds_tasks_and_merged_cells() {
    let blocks =
        adf_blocks(&format!("> [!TIP]\n> Go\n\n{FOLDED}\n\n- [ ] A\n  - [x] B\n\n{MERGED}"));
    assert_eq!(blocks[0]["attrs"]["panelType"], "success");
    assert_eq!(
        (&blocks[1]["type"], &blocks[1]["attrs"]["title"]),
        (&json!("expand"), &json!("More"))
    );
    assert_eq!(blocks[2]["content"][0]["attrs"]["state"], "TODO");
    assert_eq!(blocks[2]["content"][1]["content"][0]["attrs"]["state"], "DONE");
    assert_eq!(blocks[3]["content"][1]["content"][0]["attrs"]["rowspan"], 2);
}

#[test]
fn adf_simplifies_what_its_schema_forbids() {
    let source = "> # Title\n>\n> | a | b |\n> |---|---|\n> | **`c`** | d |";
    let quote = adf_blocks(source)[0]["content"].take();
    assert!(quote.as_array().unwrap().iter().all(|block| block["type"] == "paragraph"), "{quote}");
    assert_eq!(quote[2]["content"][0]["marks"], json!([{ "type": "code" }]));
    assert!(noted(adf::write, source).1.contains("nested tables"));
}

#[test]
fn slack_notifies_nobody() {
    let source = "\\<!channel> @here <@U123> @**x** @sam `<!everyone>`\n\n```\n@channel\n@Override\n```\n\na@example.com you/@here https://example.com/@ada";
    for writer in [slack::write, slack::write_messages] {
        let (text, receipt) = noted(writer, source);
        for mention in ["<!", "<@", "@here", "@channel", "@sam"] {
            assert!(!text.contains(mention), "{mention} in {text}");
        }
        assert!(text.contains("@Override") && text.contains("a@example.com"), "{text}");
        assert!(text.contains("https://example.com/@ada"), "{text}");
        assert!(receipt.contains("mentions"), "{receipt}");
    }
}

#[test]
fn slack_text_pastes_with_aligned_tables() {
    let source =
        "# Plan\n\n**Bold** [site](https://example.com/a)\n\n| Item | € |\n|---|--:|\n| 茶 | 10 |";
    let expected = "*Plan*\n\n*Bold* site (https://example.com/a)\n\n```\nItem |  €\n-----+---\n茶   | 10\n```\n";
    assert_eq!(write(slack::write, source), expected);
}

#[test]
fn slack_messages_are_split_without_breaking_tables_or_code() {
    let rows: String = (0..2000).map(|row| format!("| row{row} | x |\n")).collect();
    let source = format!(
        "| A | B |\n|---|---|\n{rows}\n```\n{}```\n\n{}",
        "let a;\n".repeat(4000),
        "😀".repeat(9000)
    );
    let messages = slack_messages(&source);
    for message in &messages {
        assert!(message.encode_utf16().count() < 12_000);
        assert_eq!(message.matches("```").count() % 2, 0);
        assert!(!message.contains("row") || message.starts_with("| A"), "{message}");
    }
    let count = |part| messages.concat().matches(part).count();
    assert_eq!((count("row"), count("let a;"), count("😀")), (2000, 4000, 9000));
}

#[test]
fn plain_text_keeps_the_meaning_of_marks_links_and_notes() {
    let source = "# Sum\n\n10<sup>3</sup> ~~old~~ **new**[^a] <https://example.com>\n\n- [x] Done\n\n[^a]: Why";
    let (text, receipt) = noted(txt::write, source);
    assert_eq!(
        text,
        "Sum\n===\n\n10³ ~~old~~ new[1] https://example.com\n\n☑ Done\n\n* * *\n\n1. Why\n"
    );
    assert!(receipt.contains("dropped: bold and italic"), "{receipt}");
}

#[test]
fn a_folded_sections_title_keeps_its_links() {
    let source =
        "<details><summary><b><a href='https://example.com/a'>More</a></b></summary>In</details>";
    for writer in [confluence::write, adf::write] {
        assert!(write(writer, source).contains("https://example.com/a"));
    }
}

#[test]
fn an_author_with_no_title_above_is_reported() {
    let (text, receipt) = noted(txt::write, "---\nauthor: Ada\n---\nWords");
    assert_eq!(text, "Words\n");
    assert!(receipt.contains("the author and date"), "{receipt}");
}
