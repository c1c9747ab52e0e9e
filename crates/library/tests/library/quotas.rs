use std::time::Duration;

use tp_library::{Content, Edit, Error, Intent, NewDocument, Original, Quota, Time};
use tp_store::sql;

use crate::shelf::Shelf;

#[tokio::test]
async fn a_full_account_refuses_and_keeps_what_it_has() {
    let shelf = Shelf::new().await;
    let Shelf { library, owner, .. } = &shelf;
    let intent = Intent::default();
    library
        .set_quota(owner, owner.account_id(), Quota { bytes: Some(10), documents: Some(2) })
        .await
        .unwrap();
    let ids = shelf.add(&[("a", "1234"), ("b", "1234")]).await;
    let third =
        || library.save(owner, NewDocument::new("c", Content::text("1".into())), None, &intent);
    assert!(matches!(third().await, Err(Error::Full { usage, .. }) if usage.documents == 2));
    let edit = Edit { content: Some(Content::text("123".into())), ..Edit::default() };
    assert!(matches!(library.update(owner, &ids[0], edit, &intent).await, Err(Error::Full { .. })));
    assert_eq!(library.read(owner, &ids[0]).await.unwrap().markdown, "1234");

    library.delete(owner, &ids[1], &intent).await.unwrap();
    third().await.unwrap();
    assert!(matches!(library.restore(owner, &ids[1], &intent).await, Err(Error::Full { .. })));
    let usage = library.usage(owner).await.unwrap();
    assert_eq!((usage.documents, usage.bytes, usage.trash_bytes), (2, 5, 4));
}

#[tokio::test]
async fn the_trash_is_erased_after_thirty_days_with_the_files_that_only_it_used() {
    let Shelf { library, owner, store, .. } = &Shelf::new().await;
    let mut ids = Vec::new();
    for bytes in ["shared", "shared", "its own"] {
        let original = Some(Original { name: "a.txt".into(), bytes: bytes.into() });
        let document = NewDocument::new("a", Content { original, ..Content::text("Text".into()) });
        ids.push(
            library.save(owner, document, None, &Intent::default()).await.unwrap().document.id,
        );
    }
    library.delete_many(owner, &ids[1..], &Intent::default()).await.unwrap();
    let blobs_after = async |days: u64| {
        library.sweep(Time::now().plus(Duration::from_hours(24 * days))).await.unwrap();
        sql("SELECT COUNT(*) FROM blobs").scalar::<i64>(store).await.unwrap()
    };
    assert_eq!((blobs_after(29).await, blobs_after(31).await), (2, 1));
    assert_eq!(library.original(owner, &ids[0]).await.unwrap().bytes, b"shared");
}

#[tokio::test]
async fn events_that_nobody_takes_do_not_pile_up() {
    let shelf = Shelf::new().await;
    let Shelf { library, owner, store, .. } = &shelf;
    // Nothing sends them here.
    library.add_webhook(owner, "https://hooks.example.com/").await.unwrap();
    shelf.add(&[("a", "A")]).await;
    for (days, waiting) in [(1, 1), (3, 0)] {
        library.sweep(Time::now().plus(Duration::from_hours(24 * days))).await.unwrap();
        assert_eq!(sql("SELECT COUNT(*) FROM outbox").scalar::<i64>(store).await.unwrap(), waiting);
    }
}

#[tokio::test]
async fn empty_documents_cannot_fill_the_trash_without_end() {
    let Shelf { library, owner, .. } = &Shelf::new().await;
    let (intent, quota) = (Intent::default(), Quota { bytes: None, documents: Some(2) });
    library.set_quota(owner, owner.account_id(), quota).await.unwrap();
    let empty = || NewDocument::new("a", Content::text(String::new()));
    let save = || library.save(owner, empty(), None, &intent);
    for _ in 0..4 {
        library.delete(owner, &save().await.unwrap().document.id, &intent).await.unwrap();
    }
    assert!(matches!(save().await, Err(Error::Full { message, .. }) if message.contains("trash")));
    assert_eq!(library.empty_trash(owner).await.unwrap(), 4);
    save().await.unwrap();
}
