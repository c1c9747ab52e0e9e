use tp_library::{
    Action, Content, Destination, Edit, Error, Filter, FolderChange, Intent, Mode, NewDocument,
    Paging, ShareChange, Sort, Subject,
};

use crate::shelf::Shelf;

fn edit(text: &str) -> Edit {
    Edit { content: Some(Content::text(text.into())), ..Edit::default() }
}

/// Every folder's path, and every document's place, name, text and mode.
async fn state(Shelf { library, owner, .. }: &Shelf) -> Vec<String> {
    let tree = library.folder_tree(owner).await.unwrap();
    let mut lines: Vec<_> =
        tree.branches().iter().map(|folder| tree.path(&folder.id).join("/")).collect();
    for listed in library
        .list(owner, &Filter::default(), Sort::Oldest, &Paging::default())
        .await
        .unwrap()
        .items
    {
        let text = library.read(owner, &listed.id).await.unwrap().markdown;
        lines
            .push(format!("{:?} {} {text} {:?}", listed.folder_id, listed.name, listed.share.mode));
    }
    lines
}

#[tokio::test]
async fn all_that_an_assistant_did_can_be_undone() {
    let shelf = Shelf::new().await;
    let Shelf { library, owner, assistant, .. } = &shelf;
    let (yes, path) = (Intent::confirmed(true), |path: &str| Destination::Path(path.into()));
    let ids = shelf.add(&[("a", "One"), ("b", "Two"), ("c", "Three"), ("d", "Four")]).await;
    library.move_documents(owner, &ids[..2], &path("Work/Old/Older"), &yes).await.unwrap();
    library.delete(owner, &ids[3], &yes).await.unwrap();
    let tree = library.folder_tree(owner).await.unwrap();
    let [work, old] = ["work", "old"].map(|name| tree.find(name).unwrap().unwrap().id.clone());
    let before = state(&shelf).await;

    let new = NewDocument {
        folder: path("New/Inner"),
        ..NewDocument::new("e", Content::text("Five".into()))
    };
    library.save(assistant, new, Some(ShareChange::to(Mode::Link)), &yes).await.unwrap();
    library.update(assistant, &ids[0], edit("Changed"), &yes).await.unwrap();
    library
        .update(assistant, &ids[0], Edit { name: Some("z".into()), ..edit("Again") }, &yes)
        .await
        .unwrap();
    library
        .share(assistant, &Subject::document(&ids[2]), ShareChange::to(Mode::Link), &yes)
        .await
        .unwrap();
    library.move_documents(assistant, &ids[1..3], &path("New"), &yes).await.unwrap();
    library.delete(assistant, &ids[2], &yes).await.unwrap();
    library.restore(assistant, &ids[3], &yes).await.unwrap();
    library.delete_folder(assistant, &old, false, &yes).await.unwrap();
    library
        .update_folder(
            assistant,
            &work,
            FolderChange { name: Some("Play".into()), parent: Some(path("New")) },
            &yes,
        )
        .await
        .unwrap();
    library.delete_folder(assistant, &work, true, &yes).await.unwrap();

    let changes = library.changes(owner, None, &Paging::default()).await.unwrap().items;
    assert_eq!(
        (changes.len(), changes[0].action, changes[0].name.as_str()),
        (12, Action::DeletedFolder, "Play")
    );
    assert_eq!(library.undo_all(owner, &assistant.credential_id()).await.unwrap(), (12, 0));
    assert_eq!(state(&shelf).await, before);
}

#[tokio::test]
async fn undoing_never_buries_a_later_edit() {
    let shelf = Shelf::new().await;
    let Shelf { library, owner, assistant, .. } = &shelf;
    let id = &shelf.add(&[("a", "First")]).await[0];
    library.update(assistant, id, edit("The assistant's"), &Intent::default()).await.unwrap();
    library.update(owner, id, edit("The owner's"), &Intent::default()).await.unwrap();
    let changes = library
        .changes(owner, Some(&assistant.credential_id()), &Paging::default())
        .await
        .unwrap()
        .items;
    assert!(matches!(library.undo(owner, &changes[0].id).await, Err(Error::Conflict(_))));
    assert_eq!(library.read(owner, id).await.unwrap().markdown, "The owner's");
}

#[tokio::test]
async fn undoing_never_reopens_what_the_owner_has_closed() {
    let shelf = Shelf::new().await;
    let Shelf { library, owner, assistant, .. } = &shelf;
    let (yes, subject) =
        (Intent::confirmed(true), Subject::document(&shelf.add(&[("a", "A")]).await[0]));
    library.share(owner, &subject, ShareChange::to(Mode::Link), &yes).await.unwrap();
    library.share(assistant, &subject, ShareChange::to(Mode::People), &yes).await.unwrap();
    library.share(owner, &subject, ShareChange::to(Mode::Private), &yes).await.unwrap();
    assert_eq!(library.undo_all(owner, &assistant.credential_id()).await.unwrap(), (0, 1));
    assert_eq!(library.sharing(owner, &subject).await.unwrap().state.mode, Mode::Private);
}

#[tokio::test]
async fn a_deleted_folder_comes_back_with_its_link_and_readers() {
    let Shelf { library, owner, assistant, .. } = &Shelf::new().await;
    let yes = Intent::confirmed(true);
    let inner = library
        .ensure_folder(owner, &Destination::Top, "Outer/Inner", &Intent::default())
        .await
        .unwrap();
    let subject = Subject::folder(&inner.id);
    let change =
        ShareChange { add: vec!["bob@example.com".into()], ..ShareChange::to(Mode::People) };
    let before = library.share(owner, &subject, change, &yes).await.unwrap();
    for (id, with_documents) in [(&inner.id, false), (inner.parent_id.as_ref().unwrap(), true)] {
        library.delete_folder(assistant, id, with_documents, &yes).await.unwrap();
        assert_eq!(library.undo_all(owner, &assistant.credential_id()).await.unwrap(), (1, 0));
        let after = library.sharing(owner, &subject).await.unwrap();
        assert_eq!((&after.state, &after.emails), (&before.state, &before.emails));
    }
}

#[tokio::test]
async fn undoing_never_buries_a_later_name() {
    let shelf = Shelf::new().await;
    let Shelf { library, owner, assistant, .. } = &shelf;
    let id = &shelf.add(&[("a", "First")]).await[0];
    library.update(assistant, id, edit("The assistant's"), &Intent::default()).await.unwrap();
    let rename = Edit { name: Some("b".into()), ..Edit::default() };
    library.update(owner, id, rename, &Intent::default()).await.unwrap();
    assert_eq!(library.undo_all(owner, &assistant.credential_id()).await.unwrap(), (0, 1));
    assert_eq!(library.document(owner, id).await.unwrap().name, "b");
}
