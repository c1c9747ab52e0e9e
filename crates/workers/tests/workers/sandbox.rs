//! What code inside a worker can and cannot do. The sandbox binds one thread, so each test gives it one.

use std::fs;
use std::io::ErrorKind::PermissionDenied;
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::process::Command;

fn sandboxed(private: &Path, attempts: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        scope.spawn(|| {
            tp_workers::enter_sandbox(Some(private)).expect("a sandbox");
            attempts();
        });
    });
}

#[test]
fn a_worker_can_open_no_socket() {
    let folder = tempfile::tempdir().unwrap();
    let (port, path) = (TcpListener::bind("127.0.0.1:0").unwrap(), folder.path().join("socket"));
    let _listening = UnixListener::bind(&path).unwrap();
    sandboxed(folder.path(), || {
        let address = port.local_addr().unwrap();
        assert_eq!(TcpStream::connect(address).unwrap_err().kind(), PermissionDenied);
        assert_eq!(UdpSocket::bind("127.0.0.1:0").unwrap_err().kind(), PermissionDenied);
        assert_eq!(UnixStream::connect(&path).unwrap_err().kind(), PermissionDenied);
    });
}

#[test]
#[ignore = "needs a kernel with Landlock"]
fn a_worker_and_its_programs_can_neither_read_the_data_nor_write_anywhere() {
    let (data, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let database = data.path().join("textport.db");
    fs::write(&database, "private").unwrap();
    sandboxed(data.path(), || {
        let attempts = [
            fs::read(&database).map(drop),
            fs::read_dir(data.path()).map(drop),
            fs::write(&database, "changed"),
            fs::remove_file(&database),
            fs::write(elsewhere.path().join("new"), "text"),
            fs::read("/proc/self/status").map(drop),
        ];
        assert_eq!(attempts.map(|attempt| attempt.unwrap_err().kind()), [PermissionDenied; 6]);
        let printed = Command::new("/bin/cat").arg(&database).output().unwrap();
        assert!(!printed.status.success() && printed.stdout.is_empty());
    });
}

#[test]
#[ignore = "needs a kernel with Landlock, and fonts"]
fn a_data_folder_among_the_systems_files_is_closed_too() {
    sandboxed(Path::new("/usr/share/doc"), || {
        assert_eq!(fs::read_dir("/usr/share/doc").unwrap_err().kind(), PermissionDenied);
        assert!(fs::read_dir("/usr/share/fonts").unwrap().next().is_some());
    });
}
