//! Files that would take a server down, and what its workers are given.

use std::io::{Cursor, Read, repeat};
use std::time::Duration;

use super::site::{EMAIL, Site, start};

pub fn zip(files: impl IntoIterator<Item = (String, impl Read)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let quick = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    for (name, mut content) in files {
        zip.start_file(name, quick).unwrap();
        std::io::copy(&mut content, &mut zip).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn status_of(process: impl std::fmt::Display, field: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

#[tokio::test]
#[ignore = "needs a few seconds in a release build"]
async fn over_limit_files_are_refused_under_a_memory_cap_while_other_requests_answer() {
    let spaces = repeat(b' ').take(1100 << 20);
    let wide = "<tr><td colspan=1000>a<td colspan=1000>b".repeat(20_000);
    let files: [(_, Vec<u8>, _); 6] = [
        ("bomb.docx", zip([("word/document.xml".into(), spaces)]), "unpacks to more than"),
        ("deep.html", "<blockquote>a".repeat(100_000).into(), "levels deep"),
        ("deep.md", ("> ".repeat(100_000) + "a").into(), "levels deep"),
        ("wide.html", format!("<table>{wide}").into(), "million cells"),
        ("wide.csv", ("a,".repeat(10_000) + &"\n1,2".repeat(10_000)).into(), "million cells"),
        ("dense.md", "*a* `b`\n\n".repeat(3_000_000).into(), "256 MB of memory"),
    ];
    let site = Site::on_sqlite();
    let keys = [site.account(EMAIL), site.account("other@example.com")];
    // A refusal that came late would name the time, and not the limit that is expected.
    let (serving, visitor) = site.serve("--conversion-memory 256 --conversion-timeout 20");
    let [sender, other] = keys.map(|key| visitor.bearer(&key));
    let mut answered = 0;
    let converting = async {
        loop {
            other.post("/api/v1/convert?name=a.csv&to=md").body("a,b\n1,2").await.expect(200);
            answered += 1;
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    let refusing = async {
        for (name, bytes, limit) in files {
            let answer =
                sender.post(&format!("/api/v1/convert?name={name}&to=html")).body(bytes).await;
            let said: String = answer.text().chars().take(300).collect();
            assert!(answer.status == 413 && said.contains(limit), "{name}: {said}");
        }
    };
    tokio::select! {
        () = converting => {}
        () = refusing => {}
    }
    assert!(answered > 1);
    assert!(status_of(serving.process.id(), "VmHWM:") < 400 << 10);
}

#[tokio::test]
async fn a_servers_worker_is_sandboxed_and_gets_none_of_its_settings() {
    let site = Site::on_sqlite();
    let key = site.account(EMAIL);
    let (serving, visitor) = start(site.command("serve").env("PGPASSWORD", "hush"));
    let convert = visitor.bearer(&key).post("/api/v1/convert?name=a.csv&to=md");
    convert.body("a,b\n1,2").await.expect(200);

    let parent = format!("PPid:\t{}\n", serving.process.id());
    let is_worker = |process: &std::path::PathBuf| {
        std::fs::read_to_string(process.join("status")).is_ok_and(|status| status.contains(&parent))
    };
    let processes = std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let worker = processes.into_iter().find(is_worker).expect("an idle worker");
    let filters = |process| status_of(process, "Seccomp_filters:");
    let id = worker.file_name().unwrap().to_string_lossy().into_owned();
    assert_eq!(filters(id), filters(serving.process.id().to_string()) + 1);
    let read = |name| std::fs::read_to_string(worker.join(name)).unwrap();
    assert!(!read("environ").contains("hush") && !read("environ").contains("TP_DATA"));
    assert!(read("cmdline").contains(&format!("--private\0{}", site.data().display())));
}
