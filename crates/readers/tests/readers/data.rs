//! Plain text, JSON and notebooks.

use serde_json::json;
use tp_readers::{ipynb, json, txt};

use crate::support::{GIF, HIDDEN, read, read_with, refusal};

#[test]
fn plain_text_is_not_markdown() {
    assert_eq!(
        read(txt::read, "# Not *big*\n- <b>one</b>").text,
        "\\# Not \\*big\\*  \n\\- \\<b>one\\</b>"
    );
}

#[test]
fn wrapped_prose_flows_and_columns_keep_their_spacing() {
    let prose = "The quick brown fox jumps over the lazy dog and runs far away from\nthe farm.";
    assert_eq!(read(txt::read, prose).text, prose);
    assert_eq!(
        read(txt::read, "Tea     5\nCoffee     12").text,
        "```\nTea     5\nCoffee     12\n```"
    );
}

#[test]
fn text_is_the_same_however_it_was_saved() {
    let wide: Vec<u8> =
        "\u{FEFF}Grüße aus Köln\r\n\r\nÄnne".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        &wide[..],
        b"Gr\xFC\xDFe aus K\xF6ln\r\r\xC4nne\r",
        "\x1B[1mGrüße\x1B[0m aus Köln\n \nÄnne".as_bytes(),
    ] {
        assert_eq!(read(txt::read, bytes).text, "Grüße aus Köln\n\nÄnne");
    }
    read(txt::read, "one\x0Ctwo").has("one\n\n<!-- page 2 -->\n\ntwo");
}

#[test]
fn records_are_a_table_with_their_own_digits() {
    let table = "| id | name | tags |\n| --- | --- | --- |\n| 12345678901234567890123 | a\\|b | |\n| 1.50 | null | `[1, 2]` |";
    let records = [
        r#"{"id":12345678901234567890123,"name":"a|b"}"#,
        r#"{"name":null,"id":1.50,"tags":[1,2]}"#,
    ];
    assert_eq!(read(json::read, format!("[{}]", records.join(","))).text, table);
    assert_eq!(read(json::read, records.join("\r\n\r\n")).text, table);
    read(json::read, format!(r#"{{"rows":[{}],"count":2}}"#, records.join(",")))
        .has(table)
        .has("## count");
}

#[test]
fn other_json_is_indented_and_loses_nothing() {
    let read = read(json::read, r#"[{"a":"\"{,","a":[ ],"b":{}}]"#);
    assert_eq!(
        read.text,
        "```json\n[\n  {\n    \"a\": \"\\\"{,\",\n    \"a\": [],\n    \"b\": {}\n  }\n]\n```"
    );
}

#[test]
fn bad_json_is_refused_with_its_place() {
    assert!(refusal(json::read, "{\"a\":1}\n{\"a\":").to_string().contains("line 2"));
    assert_eq!(
        refusal(json::read, "[".repeat(100_000) + &"]".repeat(100_000)).code(),
        "over_limit"
    );
    assert_eq!(refusal(ipynb::read, "{}").code(), "damaged");
}

pub fn notebook() -> String {
    let code = |source, outputs| json!({"cell_type": "code", "source": source, "outputs": outputs});
    let cells = json!([
        {"cell_type": "markdown", "source": ["# Sums\n", "One[^a] ![dot](attachment:a%20b)\n\n[^a]: First"],
         "attachments": {"a b": {"image/gif": GIF}}},
        {"cell_type": "markdown", "source": "Two[^a]\n\n[^a]: Second"},
        code("run()", json!([
            {"output_type": "stream", "text": "10%\r"},
            {"output_type": "stream", "text": "100%\n"},
            {"output_type": "error", "traceback": ["\u{1b}[31mKeyError\u{1b}[0m"]},
            {"output_type": "execute_result", "data": {"text/plain": "frame",
             "text/html": "<table><tr><th>a<th>b<tr><td>1<td>2</table>"}},
            {"output_type": "display_data", "data": {"application/vnd.jupyter.widget-view+json": {}}},
        ])),
        {"cell_type": "code", "source": "secret()", "metadata": {"jupyter": {"source_hidden": true}}},
    ]);
    json!({"cells": cells, "metadata": {"language_info": {"name": "python"}}}).to_string()
}

#[test]
fn a_notebook_keeps_its_text_code_and_outputs() {
    let read = read(ipynb::read, notebook());
    read.has("# Sums\n\nOne[^1] ![dot](images/").has("Two[^2]").has("[^2]: Second");
    read.has("```python\nrun()\n```\n\n```text\n100%\n```\n\n```text\nKeyError\n```\n\n| a | b |");
    read.notes("dropped: interactive or undecodable outputs (cell 3)");
    read.lacks("secret").notes("hidden: cell inputs (cell 4)");
    assert_eq!(read.document.assets.len(), 1);
    read_with(ipynb::read, notebook(), HIDDEN).has("secret()");
}

#[test]
fn ascii_saved_as_utf_16_with_no_mark_keeps_its_lines() {
    let text = "One\r\nTwo\r\n\r\nThree\r\n";
    let wide: Vec<u8> = text.bytes().flat_map(|byte| [byte, 0]).collect();
    assert_eq!(read(txt::read, wide).text, read(txt::read, text).text);
}
