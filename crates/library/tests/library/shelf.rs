//! A library with one account.

use tempfile::TempDir;
use tp_access::{Access, Owner, Writer};
use tp_fetch::Fetcher;
use tp_library::{Content, Intent, Library, NewDocument};
use tp_store::Store;
use tp_workers::Converter;

const ORIGIN: &str = "https://docs.example.com";

pub struct Shelf {
    pub library: Library,
    pub owner: Owner,
    pub assistant: Writer,
    pub store: Store,
    _folder: TempDir,
}

impl Shelf {
    pub async fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = tp_store::scratch::store(folder.path()).await.unwrap();
        let access = Access::new(store.clone());
        let account =
            access.add_account("ada@example.com", "a long enough password").await.unwrap();
        let cookie = access.start_sign_in(&account).await.unwrap();
        Self {
            owner: access
                .caller_by_cookie(cookie.as_str(), ORIGIN)
                .await
                .unwrap()
                .unwrap()
                .owner()
                .unwrap(),
            assistant: access.local_caller(None, ORIGIN).await.unwrap().writer().unwrap(),
            library: Library::new(
                store.clone(),
                Converter::in_process(),
                Fetcher::new(Default::default()).unwrap(),
            ),
            store,
            _folder: folder,
        }
    }

    /// Saves each name and text as the owner, and returns the ids.
    pub async fn add(&self, documents: &[(&str, &str)]) -> Vec<String> {
        let documents = documents
            .iter()
            .map(|(name, text)| NewDocument::new(*name, Content::from_markdown(text, Vec::new())));
        let batch = self
            .library
            .save_many(&self.owner, documents.collect(), &Intent::default())
            .await
            .unwrap();
        batch.saved.into_iter().map(|saved| saved.id).collect()
    }
}
