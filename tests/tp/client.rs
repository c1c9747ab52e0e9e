//! The library's commands against a real server.

use serde_json::{Value, json};

use crate::serving::{Serving, account_with_key};
use crate::support::{Finished, Folder, finish, tp};

const PICTURE: &[u8] = b"GIF89a\x01\0\x01\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\0;";

struct User {
    server: Serving,
    folder: Folder,
    key: String,
}

impl User {
    fn before_login(files: &[(&str, &[u8])]) -> Self {
        let folder = Folder::with(files);
        let data = folder.path().join("data");
        Self {
            key: account_with_key(&data, "owner@example.com"),
            server: Serving::start(&data),
            folder,
        }
    }

    fn with(files: &[(&str, &[u8])]) -> Self {
        let user = Self::before_login(files);
        user.json(&format!("login {} --host {}", user.key, user.server.address));
        user
    }

    fn typing(&self, arguments: &str, input: &str) -> Finished {
        let mut command = tp();
        command.current_dir(self.folder.path()).args(arguments.split(' '));
        command.env("HOME", self.folder.path()).env("XDG_CONFIG_HOME", self.folder.path());
        finish(command.env("TP_SHARE_PASSWORD", "open sesame"), input)
    }

    fn run(&self, arguments: &str) -> Finished {
        self.typing(arguments, "")
    }

    fn json(&self, arguments: &str) -> Value {
        let finished = self.run(&format!("{arguments} --json"));
        assert_eq!(finished.code, Some(0), "{arguments}: {}", finished.stderr);
        serde_json::from_str(&finished.stdout).expect("JSON")
    }

    fn push(&self, arguments: &str) -> String {
        self.json(&format!("push {arguments}"))[0]["id"].as_str().expect("an id").into()
    }

    fn column(&self, arguments: &str, field: &str) -> Value {
        self.json(arguments)
            .as_array()
            .expect("a list")
            .iter()
            .map(|one| one[field].clone())
            .collect()
    }
}

#[test]
fn a_pasted_key_is_checked_and_goes_to_its_own_server_only() {
    let user = User::before_login(&[]);
    let login = format!("login --host {}", user.server.address);
    let wrong = user.typing(&login, "tp_live_wrong\n");
    assert!(wrong.code == Some(1) && wrong.stderr.contains("not saved"), "{}", wrong.stderr);
    assert!(user.run("usage").stderr.contains("no key is saved"));

    let right = user.typing(&login, &format!(" {}\r\n", user.key));
    assert!(right.stderr.contains("/account/keys") && right.stdout.contains("owner@example.com"));
    assert_eq!(user.json("usage")["email"], "owner@example.com");
    let same_server_by_another_name = user.server.address.replace("127.0.0.1", "localhost");
    assert!(
        user.run(&format!("usage --host {same_server_by_another_name}"))
            .stderr
            .contains("no key is saved")
    );
    #[cfg(target_os = "linux")]
    {
        let saved = user.folder.path().join("textport/logins.json").metadata().expect("the file");
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&saved) & 0o777, 0o600);
    }
    user.json("logout");
    assert_eq!(user.run(&format!("usage --host {}", user.server.address)).code, Some(1));
}

#[test]
fn markdown_goes_up_with_its_pictures_and_comes_back_to_be_edited() {
    let text = "# Plan\n\n![A dot](pictures/a%20dot.gif)\n";
    let user =
        User::with(&[("notes/plan.md", text.as_bytes()), ("notes/pictures/a dot.gif", PICTURE)]);
    let id = user.push("notes/plan.md");
    user.json(&format!("pull {id} -o copy/plan.md"));
    let picture = user.folder.list("copy").remove(0);
    assert_eq!(
        std::fs::read(user.folder.path().join("copy").join(&picture)).expect("a picture"),
        PICTURE
    );
    let pulled = user.folder.read("copy/plan.md");
    assert_eq!(pulled, format!("# Plan\n\n![A dot]({picture})\n"));

    let update = format!("push copy/plan.md --update {id}");
    assert_eq!(user.json(&update)["changed"], false);
    std::fs::write(user.folder.path().join("copy/plan.md"), format!("{pulled}\nMore.\n"))
        .expect("an edit");
    assert_eq!(user.json(&format!("{update} --revision 1"))["changed"], true);
    assert!(user.run(&format!("{update} --revision 1")).stderr.contains("HTTP 412"));
    assert_eq!(user.column(&format!("revisions {id}"), "number"), json!([1]));
    assert_eq!(user.run(&format!("pull {id} --revision 1")).stdout, pulled);
    assert!(user.run(&format!("pull {id} --to html")).stdout.contains("data:image/gif"));

    user.typing(&format!("push - --update {id}"), "No picture any more.");
    user.json(&format!("pull {id} --revision 1 -o old/plan.md"));
    assert_eq!(user.folder.list("old"), user.folder.list("copy"));
}

#[test]
fn any_format_is_pushed_and_a_bad_file_stops_no_other() {
    let user = User::with(&[
        ("costs.csv", "Ort;Preis\nStraße;3\n".as_bytes()),
        ("bad.docx", b"PK\x03\x04cut"),
    ]);
    let pushed = user.run("push bad.docx missing.md costs.csv");
    assert_eq!((pushed.code, pushed.stdout.lines().count()), (Some(1), 1), "{}", pushed.stderr);
    assert!(pushed.stderr.contains("bad.docx") && pushed.stderr.contains("missing.md"));
    let hit = &user.json("search strasse")[0];
    let id = hit["id"].as_str().expect("a hit");
    assert!(hit["match"]["snippet"].as_str().is_some_and(|snippet| snippet.contains("Straße")));
    assert_eq!(user.run(&format!("pull {id} --original")).stdout, "Ort;Preis\nStraße;3\n");
    user.json(&format!("pull {id} -o costs.docx"));
    assert!(user.folder.run("convert costs.docx").stdout.contains("| Straße |"));

    let named = user.push(&format!("costs.csv --name Prices --replaces {id}"));
    assert!(user.run(&format!("pull {named}")).stdout.contains("| Straße |"));
    assert_eq!(user.column(&format!("versions {id}"), "id"), json!([id, named]));
    assert_eq!(user.typing("push - --name piped.md", "From a *pipe*.").code, Some(0));
    assert_eq!(user.column("list --q pipe", "name"), json!(["piped.md"]));
}

#[test]
fn merged_files_keep_their_own_footnotes() {
    let user = User::with(&[
        ("a.md", b"One[^1]\n\n[^1]: First\n"),
        ("b.md", b"Two[^1]\n\n[^1]: Second\n"),
    ]);
    let id = user.push("a.md b.md --merge");
    assert_eq!(user.column("list", "name"), json!(["a + 1 more.md"]));
    let text = user.run(&format!("pull {id}")).stdout;
    assert_eq!(text, "One[^1]\n\n---\n\nTwo[^2]\n\n[^1]: First\n\n[^2]: Second\n");
    assert_eq!(user.run("push a.md b.md --name both").code, Some(2));
}

#[test]
fn folders_are_made_filled_moved_and_removed() {
    let user = User::with(&[("a.md", b"A"), ("b.md", b"B")]);
    assert_eq!(user.column("mkdir Work/2030 work Home", "created"), json!([true, false, true]));
    let (a, b) = (user.push("a.md --folder work/2030"), user.push("b.md"));
    assert_eq!(user.column("list --folder none", "id"), json!([b]));
    assert_eq!(user.json(&format!("mv {b} Work/2030 home"))["documents"], 1);
    assert_eq!(user.column("folders", "path"), json!(["Home", "Home/2030", "Work"]));
    assert_eq!(user.column("list --folder Home", "id"), json!([b, a]));
    assert!(user.run(&format!("mv {a} Nowhere")).stderr.contains("no folder Nowhere"));
    user.json("rmdir Home Home/2030 --with-documents");
    assert_eq!(user.column("folders", "path"), json!(["Work"]));
    assert_eq!(user.json("trash").as_array().map(Vec::len), Some(2));
}

#[test]
fn a_folder_is_pulled_as_a_zip_that_can_be_pushed_back() {
    let user = User::with(&[("a.md", b"A\n"), ("b.md", b"B\n")]);
    user.push("a.md b.md --folder Work");
    user.json("pull --folder Work -o work.zip");
    user.json("rmdir Work --with-documents");
    user.json("trash --empty");
    assert_eq!(user.json("push work.zip")[0]["pages"]["created"], 2);
    assert_eq!(user.column("folders", "path"), json!(["Work"]));
    assert_eq!(user.json("usage")["documents"], 2);

    // It has no folder of its own, so a link would open all that Work holds.
    assert!(user.run("push work.zip --folder Work --share").stderr.contains("not shared"));
    assert_eq!(user.json("shared"), json!([]));
}

#[test]
fn the_trash_gives_back_and_erases_only_what_is_named() {
    let user = User::with(&[("a.md", b"A"), ("b.md", b"B")]);
    let (a, b) = (user.push("a.md"), user.push("b.md"));
    assert_eq!(user.run(&format!("rm {a} unknown {b}")).code, Some(1));
    for not_an_id in [".", "..", ""] {
        assert_eq!(user.run(&format!("trash --purge {not_an_id}")).code, Some(1));
    }
    user.json(&format!("trash --purge {a}"));
    user.json(&format!("restore {b}"));
    assert_eq!((user.json("trash"), user.column("list", "id")), (json!([]), json!([b])));
}

#[test]
fn a_link_gets_its_password_and_expiry_and_ends_when_private() {
    let user = User::with(&[("a.md", b"A")]);
    let document = &user.json("push a.md --share --password --expires 7d")[0];
    assert!(
        document["share"]["has_password"] == true && document["share"]["expires_at"].is_string()
    );
    let id = document["id"].as_str().expect("an id");
    let open = user.json(&format!("share {id} --no-password --expires never"));
    assert_eq!((&open["has_password"], &open["expires_at"]), (&json!(false), &Value::Null));
    assert_eq!(open["url"], document["share"]["url"]);
    assert!(user.run("shared").stdout.contains(open["url"].as_str().expect("a link")));
    assert_eq!(user.json(&format!("share {id} --private"))["url"], Value::Null);
    user.json("mkdir Team");
    assert_eq!(
        user.json("share-folder team --people Reader@example.com")["emails"],
        json!(["reader@example.com"])
    );
    assert_eq!(user.json("share-folder team --expires 7d")["mode"], "people");
    assert_eq!(user.run(&format!("share {id} --expires soon")).code, Some(2));
}

#[test]
fn an_embedded_picture_comes_along_and_a_missing_one_is_named() {
    let user = User::with(&[("a.md", b"![[dot.gif|20]] ![](gone.png)"), ("dot.gif", PICTURE)]);
    let pushed = user.run("push a.md");
    assert!(
        pushed.stderr.contains("gone.png") && !pushed.stderr.contains("dot.gif"),
        "{}",
        pushed.stderr
    );
    let id = pushed.stdout.split(' ').next().expect("an id");
    assert!(user.run(&format!("pull {id} --to html")).stdout.contains("data:image/gif"));
}
