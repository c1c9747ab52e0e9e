//! The server's side of one worker.

use std::io;
use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncReadExt as _, AsyncWriteExt as _};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

use crate::job::{self, Job, Outcome};
use crate::{Error, PoolOptions, Result};

/// The server's other variables can hold its database password.
const PASSED_VARIABLES: [&str; 7] =
    ["PATH", "HOME", "LANG", "TESSDATA_PREFIX", "TP_OCR_LANGUAGES", "SYSTEMROOT", "WINDIR"];
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(25);

/// Dropping it kills the process, so a request that is given up frees its core.
pub struct Process {
    child: Child,
    input: ChildStdin,
    output: ChildStdout,
}

impl Process {
    pub fn start(options: &PoolOptions) -> io::Result<Self> {
        let mut command = Command::new(&options.program);
        let variables =
            PASSED_VARIABLES.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
        command.args(&options.arguments).env_clear().envs(variables).kill_on_drop(true);
        // A parser's panic message can quote the document, so it stays out of the log.
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Ctrl-C then reaches only the server, which finishes what is in flight.
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.spawn()?;
        // When memory runs out, the kernel then ends a worker and not the server.
        #[cfg(target_os = "linux")]
        if let Some(id) = child.id() {
            let _only_a_preference = std::fs::write(format!("/proc/{id}/oom_score_adj"), "1000");
        }
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, output) = pipes.ok_or_else(|| io::Error::other("it has no pipes"))?;
        Ok(Self { child, input, output })
    }

    /// After an error the process is in an unknown state, and must be dropped.
    pub async fn run(&mut self, job: Job, options: &PoolOptions) -> Result<Outcome> {
        let over =
            |limit: String| Err(tp_tree::Error::OverLimit(format!("converting it {limit}")).into());
        let id = self.child.id();
        let over_memory = async {
            loop {
                tokio::time::sleep(MEMORY_CHECK_INTERVAL).await;
                if resident_bytes(id) > options.memory_bytes {
                    break;
                }
            }
        };
        tokio::select! {
            outcome = self.exchange(job, options.memory_bytes) => outcome.map_err(|_| Error::crashed()),
            () = tokio::time::sleep(options.deadline) => over(format!("takes more than {:?}", options.deadline)),
            () = over_memory => over(format!("needs more than {} MB of memory", options.memory_bytes >> 20)),
        }
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    pub fn resident_bytes(&self) -> u64 {
        resident_bytes(self.child.id())
    }

    async fn exchange(&mut self, job: Job, longest_answer: u64) -> io::Result<Outcome> {
        let frame = job::frame(&job)?;
        drop(job);
        self.input.write_all(&frame).await?;
        drop(frame);
        let length = self.output.read_u64_le().await?;
        let mut body = Vec::new();
        (&mut self.output).take(length.min(longest_answer)).read_to_end(&mut body).await?;
        job::parse(&body)
    }
}

/// Also ends a Tesseract that the worker started.
#[cfg(target_os = "linux")]
impl Drop for Process {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        if let Some(group) = self.child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?)) {
            let _already_gone = kill_process_group(group, Signal::KILL);
        }
    }
}

/// Zero where the system does not say. An address-space limit would not do: allocators reserve far more than they use.
fn resident_bytes(id: Option<u32>) -> u64 {
    let kilobytes = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", id?)).ok()?;
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    kilobytes().unwrap_or(0) << 10
}
