//! A PostgreSQL of one test's own, which it may stop. It needs root and Debian's package.

use std::process::{Command, Output};

use super::http::free_address;

/// Stopped when dropped.
pub struct Postgres {
    pub url: String,
    port: u16,
    folder: tempfile::TempDir,
}

impl Postgres {
    pub fn create() -> Self {
        let (port, folder) = (free_address().port(), tempfile::tempdir().unwrap());
        succeeded(Command::new("chown").arg("postgres").arg(folder.path()).output().unwrap());
        let url = format!("postgres://postgres@127.0.0.1:{port}/postgres");
        let postgres = Self { url, port, folder };
        succeeded(
            postgres.run("initdb", &["--auth=trust", "-E", "UTF8", "--no-locale", "--no-sync"]),
        );
        postgres.start();
        postgres
    }

    pub fn start(&self) {
        let options = format!(
            "--options=-p {} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off",
            self.port
        );
        let log = format!("--log={}", self.folder.path().join("log").display());
        succeeded(self.run("pg_ctl", &["start", &options, &log]));
    }

    /// Without a checkpoint or a goodbye to its clients.
    pub fn crash(&self) -> Output {
        self.run("pg_ctl", &["stop", "--mode=immediate"])
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Output {
        let versions = std::fs::read_dir("/usr/lib/postgresql").expect("PostgreSQL is installed");
        let newest = versions.map(|version| version.unwrap().path()).max().unwrap();
        let mut command = Command::new("runuser");
        command
            .args(["-u", "postgres", "--"])
            .arg(newest.join("bin").join(program))
            .args(arguments);
        command.current_dir("/").env("PGDATA", self.folder.path()).output().unwrap()
    }
}

#[track_caller]
fn succeeded(output: Output) {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}
