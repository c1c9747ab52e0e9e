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
    library.restore(assistant, &ids[3]).await.unwrap();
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
