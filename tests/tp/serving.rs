//! A real `tp serve` on a free loopback port.

use std::io::{BufRead as _, BufReader};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::support::{finish, tp};

pub const PASSWORD: &str = "a long enough password";

/// Killed when dropped.
pub struct Serving {
    pub process: Child,
    pub address: String,
    /// Held so that the server can go on printing.
    _output: BufReader<ChildStdout>,
}

impl Serving {
    pub fn start(data: &Path) -> Self {
        Self::of(tp().args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data))
    }

    pub fn of(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().expect("a start");
        let mut output = BufReader::new(process.stdout.take().expect("a pipe"));
        let mut first = String::new();
        output.read_line(&mut first).expect("a line");
        let listening = first.trim_end().strip_prefix("Textport is listening on ").expect(&first);
        Self {
            process,
            address: format!("http://{}", listening.trim_end_matches('.')),
            _output: output,
        }
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _already_ended = self.process.kill();
        let _status = self.process.wait();
    }
}

/// Makes an account in the data folder and returns an API key for it.
pub fn account_with_key(data: &Path, email: &str) -> String {
    let admin =
        |command, input| finish(tp().env("TP_DATA", data).args(["admin", command, email]), input);
    assert_eq!(admin("add-user", PASSWORD).code, Some(0));
    admin("add-key", "").stdout.trim().into()
}
