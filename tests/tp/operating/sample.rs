//! A small installation with one of everything that must outlast a restore or an upgrade.

use serde_json::json;

use super::http::{CALLBACK, Client, Flow, Rights, Tokens, text};
use super::site::{EMAIL, Site, cookie};
use super::stories::{Stories, check_document};

/// What is needed to get at it.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Sample {
    key: String,
    converted: String,
}

const TABLE: &str = "item,cost\n茶葉,2\n";

impl Sample {
    pub async fn make(site: &Site, visitor: &Client) -> (Self, Tokens) {
        let key = site.account(EMAIL);
        let owner = visitor.bearer(&key);
        Stories::default().write_one(&owner).await.unwrap();
        let browser = visitor.with("cookie", &cookie(visitor).await);
        let flow = Flow::register(visitor, CALLBACK).await;
        let tokens = Tokens::from(&flow.exchange(&flow.code(&browser, Rights::Write).await).await);
        let save = visitor.bearer(&tokens.access).post("/api/v1/documents?name=costs.csv");
        let converted = text(&save.body(TABLE).await.expect(201).json()["document"]["id"]);
        let readers = json!({ "mode": "people", "emails": ["reader@example.com"] });
        owner.put(&format!("/api/v1/documents/{converted}/share")).json(readers).await.expect(200);
        (Self { key, converted }, tokens)
    }

    /// Looks only at what never expires.
    pub async fn check(&self, visitor: &Client) {
        cookie(visitor).await;
        let owner = visitor.bearer(&self.key);
        let find = async |word| {
            let search = owner.get("/api/v1/documents").query(&[("q", word)]);
            search.await.expect(200).json()["documents"][0].take()
        };
        assert_eq!(check_document(&owner, 0, &find("final0x").await).await, 2);
        assert_eq!(find("茶葉").await["id"], self.converted);
        let address = format!("/api/v1/documents/{}", self.converted);
        assert_eq!(owner.get(&format!("{address}/original")).await.text(), TABLE);
        assert!(owner.get(&format!("{address}/share")).await.text().contains("reader@example.com"));
        owner.put(&address).body("It can be written to.").await.expect(200);
    }
}
