//! Takes the network and the users' files away from a worker, and leaves it fonts and Tesseract.

use std::io;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access as _, AccessFs, Ruleset, RulesetAttr as _, RulesetCreatedAttr as _, Scope,
    path_beneath_rules,
};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

const SYSTEM_PATHS: [&str; 9] = [
    "/usr",
    "/lib",
    "/lib64",
    "/bin",
    "/nix/store",
    "/etc/fonts",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/urandom",
];
const HOME_PATHS: [&str; 3] = [".fonts", ".local/share/fonts", ".config/fontconfig"];
const FORBIDDEN_CALLS: [libc::c_long; 5] = [
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
];

/// Small requests stay quick while conversions fill the cores.
const NICENESS: i32 = 10;

/// Binds the calling thread, and the threads and programs that it starts, for good.
pub fn enter_sandbox(private: Option<&Path>) -> io::Result<()> {
    rustix::process::nice(NICENESS)?;
    let no_core_files = rustix::process::Rlimit { current: Some(0), maximum: Some(0) };
    rustix::process::setrlimit(rustix::process::Resource::Core, no_core_files)?;
    restrict_files(private).map_err(io::Error::other)?;
    restrict_calls().map_err(io::Error::other)
}

/// A kernel without Landlock enforces nothing here; `files_are_confined` tells.
fn restrict_files(private: Option<&Path>) -> Result<(), landlock::RulesetError> {
    let private = private.and_then(|folder| folder.canonicalize().ok());
    let readable = needed_paths().into_iter().flat_map(|path| without(&path, private.as_deref()));
    Ruleset::default()
        .handle_access(AccessFs::from_all(ABI::V3))?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(ABI::V3)))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_all(ABI::V3)))?
        .restrict_self()
        .map(drop)
}

/// Whether this kernel can keep a worker away from files.
pub fn files_are_confined() -> bool {
    use landlock::{CompatLevel, Compatible as _};
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))
        .is_ok()
}

fn needed_paths() -> Vec<PathBuf> {
    let mut paths: Vec<_> = SYSTEM_PATHS.iter().map(PathBuf::from).collect();
    paths.extend(
        std::env::home_dir().iter().flat_map(|home| HOME_PATHS.map(|path| home.join(path))),
    );
    paths.extend(std::env::var_os("TESSDATA_PREFIX").map(PathBuf::from));
    // A Tesseract outside the system's folders keeps its libraries and languages beside its `bin`.
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let tesseract = std::env::split_paths(&search_path)
        .find_map(|folder| folder.join("tesseract").canonicalize().ok());
    if let Some(program) = tesseract {
        paths.extend(
            program
                .ancestors()
                .nth(2)
                .iter()
                .flat_map(|prefix| [prefix.join("lib"), prefix.join("share")]),
        );
        paths.push(program);
    }
    paths
}

/// Landlock can only allow, so a folder that holds `private` is replaced by its other entries.
fn without(path: &Path, private: Option<&Path>) -> Vec<PathBuf> {
    let Ok(path) = path.canonicalize() else { return Vec::new() };
    match private {
        Some(private) if path.starts_with(private) => Vec::new(),
        Some(inside) if inside.starts_with(&path) => {
            let entries = path.read_dir().into_iter().flatten().flatten();
            let real =
                entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
            real.flat_map(|entry| without(&entry.path(), private)).collect()
        }
        _ => vec![path],
    }
}

fn restrict_calls() -> Result<(), seccompiler::Error> {
    let Ok(architecture) = std::env::consts::ARCH.try_into() else { return Ok(()) };
    let rules = FORBIDDEN_CALLS.into_iter().map(|call| (call as _, Vec::new())).collect();
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, architecture)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}
