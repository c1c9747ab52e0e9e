//! The worker's side of the pipes.

use std::io::{self, Read, Write as _};
use std::path::Path;
use std::sync::mpsc;

use tp_convert::Typesetter;

use crate::job::{self, Job};

/// Answers jobs from standard input until it closes. Nothing under `private` can be read meanwhile.
///
/// Call it before the process starts any thread, since the sandbox binds only later ones.
pub fn work(typesetter: &dyn Typesetter, private: Option<&Path>) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    crate::enter_sandbox(private)?;
    #[cfg(not(target_os = "linux"))]
    let _ = private;
    let (sender, jobs) = mpsc::channel();
    // The pipe closes however the server ends. Watching it from a thread also ends a job that is stuck.
    std::thread::spawn(move || {
        while read_job(&mut io::stdin().lock()).is_ok_and(|job| sender.send(job).is_ok()) {}
        std::process::exit(0);
    });
    let mut output = io::stdout().lock();
    for job in jobs {
        output.write_all(&job::frame(&job.run(Some(typesetter)))?)?;
        output.flush()?;
    }
    Ok(())
}

fn read_job(input: &mut impl Read) -> io::Result<Job> {
    let mut length = [0; 8];
    input.read_exact(&mut length)?;
    let mut body = Vec::new();
    input.take(u64::from_le_bytes(length)).read_to_end(&mut body)?;
    job::parse(&body)
}
