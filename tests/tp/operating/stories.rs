//! Mixed writes, with a record of which were acknowledged, and the check that each is whole or absent.
//!
//! A story is four writes: a shared document with a picture in a new folder, an edit of it, a batch of
//! documents, and a deletion. It ends at the first that fails.

use std::collections::HashMap;
use std::sync::Mutex;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use futures_util::future::join_all;
use serde_json::{Value, json};

use super::http::{Client, ORIGIN, Request, text};
use super::site::until;

pub const WRITERS: usize = 3;
const BATCH: usize = 4;
const DOCUMENTS: &str = "/api/v1/documents";
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0";

pub fn picture(story: usize) -> Vec<u8> {
    [PNG, story.to_string().repeat(500).as_bytes()].concat()
}

/// `stage` is `draft` or `final`. With the story's number it makes a word that no other text has.
pub fn markdown(stage: &str, story: usize) -> String {
    let picture = BASE64_STANDARD.encode(picture(story));
    format!("{stage}{story}x\n\n![A dot](data:image/png;base64,{picture})\n")
}

/// For each story, how many of its writes were acknowledged.
#[derive(Default)]
pub struct Stories(Mutex<Vec<usize>>);

impl Stories {
    pub fn so_far(&self) -> Self {
        Self(Mutex::new(self.0.lock().unwrap().clone()))
    }

    /// All the stories, of which only what `earlier` had acknowledged has to be there.
    pub fn expecting_only(&self, earlier: &Self) -> Self {
        let expected = earlier.so_far();
        expected.0.lock().unwrap().resize(self.0.lock().unwrap().len(), 0);
        expected
    }

    pub fn acknowledged(&self) -> usize {
        self.0.lock().unwrap().iter().sum()
    }

    pub async fn wait_for(&self, more_writes: usize) {
        let goal = self.acknowledged() + more_writes;
        until(async || self.acknowledged() >= goal).await;
    }

    /// Returns how each writer's last request failed: its status, or 0 for no answer.
    pub async fn write_until_failure(&self, owner: &Client) -> Vec<u16> {
        let writer = || async {
            loop {
                if let Err(status) = self.write_one(owner).await {
                    break status;
                }
            }
        };
        join_all((0..WRITERS).map(|_| writer())).await
    }

    pub async fn write_one(&self, owner: &Client) -> Result<(), u16> {
        let story = {
            let mut stories = self.0.lock().unwrap();
            stories.push(0);
            stories.len() - 1
        };
        let save = format!("{DOCUMENTS}?name=story{story}.md&share=link&folder_path=folder{story}");
        let saved = self.send(story, owner.post(&save).body(markdown("draft", story))).await?;
        let address = format!("{DOCUMENTS}/{}", text(&saved["document"]["id"]));
        self.send(story, owner.put(&address).body(markdown("final", story))).await?;
        let part = |part| json!({ "name": format!("part{story}-{part}.md"), "markdown": "Text" });
        let batch = json!({ "documents": (0..BATCH).map(part).collect::<Vec<_>>() });
        let saved = self.send(story, owner.post(&format!("{DOCUMENTS}/batch")).json(batch)).await?;
        let first = format!("{DOCUMENTS}/{}", text(&saved["saved"][0]["id"]));
        self.send(story, owner.delete(&first)).await.map(drop)
    }

    async fn send(&self, story: usize, request: Request) -> Result<Value, u16> {
        let answer = request.attempt().await.map_err(|_| 0_u16)?;
        if answer.status >= 300 {
            return Err(answer.status);
        }
        self.0.lock().unwrap()[story] += 1;
        Ok(answer.json())
    }

    /// `owner` must be an account that holds nothing but these stories.
    pub async fn check(&self, owner: &Client) {
        let documents = by_name(owner, DOCUMENTS, "documents").await;
        let trash = by_name(owner, "/api/v1/trash", "documents").await;
        let folders = by_name(owner, "/api/v1/folders", "folders").await;
        assert_eq!(owner.get("/api/v1/usage").await.json()["documents"], documents.len());
        let stories = self.0.lock().unwrap().clone();
        for (story, acknowledged) in stories.into_iter().enumerate() {
            let document = documents.get(&format!("story{story}.md"));
            let folder = folders.get(&format!("folder{story}"));
            assert_eq!(document.map(|found| &found["folder_id"]), folder.map(|found| &found["id"]));
            let revision = match document {
                Some(document) => check_document(owner, story, document).await,
                None => 0,
            };
            let parts = |list: &HashMap<_, _>| {
                (0..BATCH)
                    .filter(|part| list.contains_key(&format!("part{story}-{part}.md")))
                    .count()
            };
            let stored = match (revision, parts(&documents), parts(&trash)) {
                (revision, 0, 0) => revision,
                (2, BATCH, 0) => 3,
                (2, kept, 1) if kept == BATCH - 1 => 4,
                half => panic!("story {story} is half written: {half:?}"),
            };
            assert!(stored >= acknowledged, "story {story} has {stored} of {acknowledged} writes");
        }
    }
}

async fn by_name(owner: &Client, address: &str, field: &str) -> HashMap<String, Value> {
    let (mut found, mut page) = (HashMap::new(), format!("{address}?limit=1000"));
    loop {
        let list = owner.get(&page).await.expect(200).json();
        for item in list[field].as_array().unwrap() {
            assert!(found.insert(text(&item["name"]), item.clone()).is_none(), "twice: {item}");
        }
        let Some(next) = list["next"].as_str() else { return found };
        page = format!("{address}?limit=1000&cursor={next}");
    }
}

/// Checks the text, history, search index, picture and link against each other. Returns the revision.
pub async fn check_document(owner: &Client, story: usize, listed: &Value) -> usize {
    let address = format!("{DOCUMENTS}/{}", text(&listed["id"]));
    let revision = listed["revision"].as_u64().unwrap() as usize;
    let word = format!("{}{story}x", ["draft", "final"][revision - 1]);
    let now = text(&owner.get(&address).await.json()["document"]["markdown"]);
    assert!(now.starts_with(&word), "{now}");
    if revision == 2 {
        let earlier = owner.get(&format!("{address}/revisions/1")).await.expect(200).json();
        assert_eq!(earlier["revision"]["markdown"], now.replace("final", "draft"));
    }
    let hits = owner.get(&format!("{DOCUMENTS}?q={word}")).await.json();
    assert_eq!(hits["documents"][0]["id"], listed["id"]);

    let visitor = owner.without("authorization");
    let page = visitor.get(&text(&listed["share"]["url"]).replace(ORIGIN, "")).await;
    let shown = page.expect(200).between(&word, "</html>");
    let source = shown.split(" src=\"").nth(1).unwrap().split('"').next().unwrap();
    assert_eq!(visitor.get(&source.replace(ORIGIN, "")).await.bytes, picture(story));
    revision
}
