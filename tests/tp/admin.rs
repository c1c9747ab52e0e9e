use crate::support::{Folder, finish, tp};

#[test]
fn an_account_is_made_once_and_its_key_is_all_that_is_printed() {
    let folder = Folder::with(&[]);
    let add_user = |password| {
        let arguments = ["admin", "add-user", "owner@example.com"];
        finish(tp().env("TP_DATA", folder.path()).args(arguments), password)
    };
    assert!(add_user("short\n").stderr.contains("between 8 and"));
    assert_eq!(add_user("a long enough password\n").code, Some(0));
    assert!(add_user("another long password").stderr.contains("already exists"));

    let key = folder.run("admin add-key Owner@example.com --data .").stdout;
    assert!(key.starts_with("tp_live_") && key.split_whitespace().count() == 1, "{key}");
    let unknown = folder.run("admin add-key other@example.com --data .");
    assert_eq!((unknown.code, unknown.stdout.as_str()), (Some(1), ""));
}
