use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn text_below(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| text_below(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

/// English has no messages for refusals, which bring their own sentences.
fn keys(language: &str) -> BTreeSet<String> {
    let text = text_below(&Path::new("locales").join(language));
    let keys = text.lines().filter_map(|line| Some(line.split_once(" = ")?.0));
    keys.filter(|key| !key.starts_with("refusal-")).map(String::from).collect()
}

#[test]
fn both_languages_have_every_message_that_a_template_names() {
    let english = keys("en");
    assert_eq!(english, keys("de"));
    let templates = text_below(Path::new("templates"));
    for call in ["page.t(\"", "page.t_with(\"", "page.count(\""] {
        for rest in templates.split(call).skip(1) {
            let key = rest.split('"').next().unwrap();
            assert!(english.contains(key), "{key}");
        }
    }
}
