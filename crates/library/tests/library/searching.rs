//! CI runs these on both databases, so they also show that the results are the same.

use tp_library::{Filter, Hit, Intent, Paging};
use tp_store::{Dialect, sql};

use crate::shelf::Shelf;

async fn hits(shelf: &Shelf, query: &str) -> Vec<Hit> {
    shelf
        .library
        .search(&shelf.owner, query, &Filter::default(), &Paging::default())
        .await
        .unwrap()
        .items
}

async fn found(shelf: &Shelf, query: &str) -> String {
    hits(shelf, query).await.into_iter().map(|hit| hit.document.name).collect::<Vec<_>>().join(" ")
}

#[tokio::test]
async fn words_are_found_however_they_are_spelt() {
    let shelf = Shelf::new().await;
    let documents = [
        ("de", "Herr Müller wohnt in der Straße."),
        ("ja", "東京都の天気は晴れです。"),
        ("zh", "我们使用Rust编写程序"),
        (
            "en",
            "The quick **brown** fox's foo-bar. [Label](https://example.com/target) <!-- aside -->",
        ),
        ("other", "A brown and quick dog"),
    ];
    shelf.add(&documents).await;
    let cases = [
        ("strasse", "de"),
        ("STRAßE muller", "de"),
        ("Mu\u{308}ller", "de"),
        ("天気", "ja"),
        ("東京都", "ja"),
        ("晴", "ja"),
        ("京天", ""),
        ("程序", "zh"),
        ("rust", "zh"),
        ("使用Rust", "zh"),
        ("foo-bar", "en"),
        ("quick brown", "other en"),
        ("\"quick brown\"", "en"),
        ("“brown quick”", ""),
        ("qui*", "other en"),
        ("qui", ""),
        ("\"quick bro*\"", "en"),
        ("quick -dog", "en"),
        ("quick -\"quick brown\"", "other"),
        ("dog or muller", "other de"),
        ("-quick", "zh ja de"),
        ("label", "en"),
        ("target", ""),
        ("aside", ""),
        ("other", "other"),
        ("other dog", "other"),
        ("' & | ! \\ ( %_ \"", ""),
        ("NOT AND NEAR(", ""),
    ];
    for (query, expected) in cases {
        assert_eq!(found(&shelf, query).await, expected, "{query}");
    }
}

#[tokio::test]
async fn names_rank_first_and_then_what_says_most() {
    let shelf = Shelf::new().await;
    let often = "budget ".repeat(12);
    shelf
        .add(&[
            ("Budget", "Numbers"),
            ("often", &often),
            ("heading", "# Budget\n\nText"),
            ("twice", "budget budget"),
            ("once", "a budget"),
        ])
        .await;
    assert_eq!(found(&shelf, "budget").await, "Budget often heading twice once");
}

#[tokio::test]
async fn a_hit_says_where_it_is() {
    let shelf = Shelf::new().await;
    let filler = "Nothing to see here. ".repeat(20_000);
    shelf.add(&[("Handbook", &format!("# Start\n\n{filler}\n\n<!-- page 14 -->\n\n## Leave rules\n\nStaff get **thirty days** of leave.\n"))]).await;
    let hit = hits(&shelf, "\"thirty days\"").await.remove(0);
    assert_eq!(hit.snippet_text(), "Leave rules Staff get thirty days of leave.");
    assert_eq!(hit.snippet.iter().find(|piece| piece.matched).unwrap().text, "thirty days");
    assert_eq!(
        [hit.section, hit.anchor, hit.place].map(Option::unwrap),
        ["Leave rules", "leave-rules", "page 14"]
    );
}

#[tokio::test]
async fn a_vocabulary_too_large_for_one_row_is_searched_whole() {
    let shelf = Shelf::new().await;
    let words: String =
        (0..30_000).map(|number| format!("thirtycharacterserialnumber{number} ")).collect();
    shelf.add(&[("vast", &format!("alpha {words} omega"))]).await;
    for (query, expected) in
        [("alpha omega", "vast"), ("vast", "vast"), ("alpha -omega", ""), ("alpha absent", "")]
    {
        assert_eq!(found(&shelf, query).await, expected, "{query}");
    }
}

#[tokio::test]
async fn pages_give_each_hit_once_across_ranks_and_ages() {
    let shelf = Shelf::new().await;
    let mut expected = (Vec::new(), Vec::new());
    for _ in 0..7 {
        let ids = shelf.add(&[("a", "word"), ("b", "word word"), ("c", "other")]).await;
        expected.0.insert(0, ids[1].clone());
        expected.1.insert(0, ids[0].clone());
        // As if thousands of documents had come and gone.
        tp_store::sql("UPDATE libraries SET last_seq = last_seq + 4093")
            .run(&shelf.store)
            .await
            .unwrap();
    }
    let (mut seen, mut paging) = (Vec::new(), Paging::first(4));
    loop {
        let page =
            shelf.library.search(&shelf.owner, "word", &Filter::default(), &paging).await.unwrap();
        seen.extend(page.items.into_iter().map(|hit| hit.document.id));
        paging.cursor = page.next;
        if paging.cursor.is_none() {
            break;
        }
    }
    assert_eq!(seen, [expected.0, expected.1].concat());
}

#[tokio::test]
async fn a_long_erasure_leaves_the_rest_found_and_the_index_compacted_as_usual() {
    let shelf = Shelf::new().await;
    let Shelf { library, owner, store, .. } = &shelf;
    let erased = shelf.add(&[("erased", "common secret"); 1100]).await;
    shelf.add(&[("kept", "common")]).await;
    library.delete_many(owner, &erased, &Intent::default()).await.unwrap();
    assert_eq!(library.empty_trash(owner).await.unwrap(), erased.len());
    assert_eq!(found(&shelf, "common or secret").await, "kept");
    if store.dialect() == Dialect::Sqlite {
        let setting = sql("SELECT v FROM search_index_config WHERE k = 'deletemerge'");
        assert_eq!(setting.scalar::<i64>(store).await.unwrap(), 10);
        let blocks = sql("SELECT block FROM search_index_data").all(store).await.unwrap();
        let bytes: Vec<u8> = blocks.iter().flat_map(|row| row.get::<Vec<u8>>(0).unwrap()).collect();
        let index = String::from_utf8_lossy(&bytes);
        assert!(index.contains("common") && !index.contains("secret"));
    }
}
