//! NATS servers on loopback, which end when they are dropped. Every failure here is a panic.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// One server, or a cluster. Server `n` is named `n`.
#[derive(Debug)]
pub struct Nats {
    folder: TempDir,
    servers: Vec<(u16, Option<Child>)>,
}

/// Sends a signal, such as `STOP`, to a process that the caller started.
pub fn signal(process: &Child, name: &str) {
    let line = format!("kill -{name} {}", process.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

/// Ports that are free. They are below the range that the system gives to outgoing connections, so they
/// stay free while their server is down.
pub fn free_ports(count: usize) -> Vec<u16> {
    static NEXT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    let candidates = core::iter::repeat_with(|| {
        let turn = NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        (20_000 + (std::process::id() % 100 * 100 + turn) % 10_000) as u16
    });
    candidates.filter(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).take(count).collect()
}

impl Nats {
    /// Starts some, each with more lines in its configuration.
    pub fn start(count: usize, extra: &str) -> Self {
        Self::start_in(&std::env::temp_dir(), count, extra)
    }

    /// The same, with their data on another disk.
    pub fn start_in(parent: &Path, count: usize, extra: &str) -> Self {
        let (folder, ports) = (tempfile::tempdir_in(parent).unwrap(), free_ports(2 * count));
        let (clients, routes) = ports.split_at(count);
        let urls = Vec::from_iter(routes.iter().map(|port| format!("\"nats://127.0.0.1:{port}\"")));
        let mut nats = Self { folder, servers: clients.iter().map(|&port| (port, None)).collect() };
        for (n, (port, route)) in clients.iter().zip(routes).enumerate() {
            let (store, log) = (nats.file(n, "data"), nats.file(n, "log"));
            let mut text = format!(
                "server_name: \"{n}\"\nlisten: 127.0.0.1:{port}\nlog_file: {log:?}\n\
                jetstream {{ store_dir: {store:?} }}\n{extra}\n"
            );
            if count > 1 {
                let routes = urls.join(", ");
                text += &format!(
                    "cluster {{ name: rig, listen: 127.0.0.1:{route}, routes: [{routes}] }}"
                );
            }
            fs::write(nats.file(n, "conf"), text).unwrap();
            nats.revive(n);
        }
        nats
    }

    fn file(&self, n: usize, kind: &str) -> PathBuf {
        self.folder.path().join(format!("{n}.{kind}"))
    }

    /// All of them, with commas between.
    pub fn urls(&self) -> String {
        Vec::from_iter(self.servers.iter().map(|(port, _)| format!("nats://127.0.0.1:{port}")))
            .join(",")
    }

    /// The process of one that is running.
    pub fn process(&self, n: usize) -> &Child {
        self.servers[n].1.as_ref().unwrap()
    }

    /// Where one keeps its streams.
    pub fn data(&self, n: usize) -> PathBuf {
        self.file(n, "data")
    }

    /// What one has logged.
    pub fn log(&self, n: usize) -> String {
        fs::read_to_string(self.file(n, "log")).unwrap_or_default()
    }

    /// Ends one at once, or with `is_clean` as its operator would.
    pub fn stop(&mut self, n: usize, is_clean: bool) {
        if let Some(mut process) = self.servers[n].1.take() {
            signal(&process, if is_clean { "INT" } else { "KILL" });
            process.wait().unwrap();
        }
    }

    /// Starts one that is down, on the data that it had, and waits until it listens.
    pub fn revive(&mut self, n: usize) {
        // Debian installs it outside a user's path.
        let program = Some("/usr/sbin/nats-server").filter(|path| Path::new(path).exists());
        let mut command = Command::new(program.unwrap_or("nats-server"));
        let process =
            command.arg("-c").arg(self.file(n, "conf")).spawn().expect("nats-server is installed");
        let (began, port) = (Instant::now(), self.servers[n].0);
        self.servers[n].1 = Some(process);
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert!(
                began.elapsed() < Duration::from_secs(60),
                "NATS did not start: {}",
                self.log(n)
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Nats {
    fn drop(&mut self) {
        (0..self.servers.len()).for_each(|n| self.stop(n, false));
    }
}
