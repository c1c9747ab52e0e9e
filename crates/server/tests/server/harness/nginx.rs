//! Real nginx on loopback, with the configuration from `deploy/` less its TLS.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

/// Killed when dropped.
pub struct Nginx {
    pub origin: String,
    process: Child,
    folder: tempfile::TempDir,
}

/// For a program that cannot say which port it was given.
pub fn free_address() -> SocketAddr {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap()
}

impl Nginx {
    /// Requests go to each of the `nodes`, which are origins, in turn.
    pub fn before(nodes: &[&str]) -> Self {
        let mut places = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
        let example =
            places.find_map(|top| std::fs::read_to_string(top.join("deploy/nginx.conf")).ok());
        let (address, folder) = (free_address(), tempfile::tempdir().unwrap());
        let servers = nodes.iter().map(|node| node.replace("http://", "server ") + ";");
        let site = (example.unwrap())
            .replace("server 127.0.0.1:8080;", &servers.collect::<String>())
            .replace("443 ssl", &address.to_string())
            .replace("ssl_certificate", "# ssl_certificate")
            .replace("/var/log/nginx/", "");
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        let whole = format!(
            "daemon off; master_process off; pid pid; error_log errors; events {{}}
             http {{ access_log off; {temporary}\n{site} }}"
        );
        std::fs::write(folder.path().join("nginx.conf"), whole).unwrap();
        let mut nginx = Command::new("nginx");
        let nginx = nginx.args(["-c", "nginx.conf", "-e", "stderr", "-p"]).arg(folder.path());
        let mut process = nginx.spawn().expect("nginx is installed");
        while TcpStream::connect(address).is_err() {
            assert!(process.try_wait().unwrap().is_none(), "nginx did not start");
            std::thread::sleep(Duration::from_millis(10));
        }
        Self { origin: format!("http://{address}"), process, folder }
    }

    /// The node that gave each answer so far.
    pub fn nodes_that_answered(&self) -> Vec<String> {
        let log = std::fs::read_to_string(self.folder.path().join("textport.log")).unwrap();
        log.lines().map(|line| format!("http://{}", line.rsplit(' ').next().unwrap())).collect()
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        let _already_ended = self.process.kill();
        let _status = self.process.wait();
    }
}
