//! An X server, and a viewer's window on it. Each ends when it is dropped.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::Value;

/// For any one verb. A loaded machine takes many seconds over the first frame.
const PATIENCE: Duration = Duration::from_secs(300);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    pub display: String,
    _server: Running,
}

pub struct Window {
    log: Receiver<String>,
    _viewer: Running,
}

/// `farpoint view`, with no display.
pub fn farpoint() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_farpoint"));
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    command.arg("view").env("WINIT_X11_SCALE_FACTOR", "1");
    command
}

impl Desktop {
    /// The server picks a free display, and names it when it is ready.
    pub fn start() -> Self {
        let arguments = "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' ');
        let server = Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn();
        let (mut server, mut number) = (Running(server.expect("Xvfb is installed")), String::new());
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim().parse::<u32>().unwrap()), _server: server }
    }

    #[track_caller]
    pub fn xdotool(&self, words: &str) {
        let mut command = Command::new("xdotool");
        let status = command.env("DISPLAY", &self.display).args(words.split(' ')).status();
        assert!(status.expect("xdotool is installed").success(), "xdotool {words}");
    }
}

impl Window {
    /// Returns when it has drawn a frame and has the keyboard.
    pub fn open(desktop: &Desktop, folder: &Path, arguments: &[&str]) -> Self {
        let mut command = farpoint();
        command.args(arguments).arg("--json").current_dir(folder).env("DISPLAY", &desktop.display);
        let mut viewer = Running(command.stdout(Stdio::piped()).spawn().unwrap());
        let mut lines =
            BufReader::new(viewer.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        let (sender, log) = mpsc::channel();
        let (drawn, has_drawn) = mpsc::channel();
        std::thread::spawn(move || {
            lines.try_for_each(|line| {
                _ = drawn.send(());
                sender.send(line)
            })
        });
        has_drawn.recv_timeout(PATIENCE).expect("the first frame's verbs are logged");
        desktop.xdotool("search --name ^Farpoint$ windowmove 0 0 windowfocus --sync");
        Self { log, _viewer: viewer }
    }

    /// Waits for a verb, and returns its reply. No verb before it may be refused.
    #[track_caller]
    pub fn expect(&mut self, verb: &str) -> Value {
        let (deadline, mut seen) = (Instant::now() + PATIENCE, Vec::new());
        while let Ok(line) =
            self.log.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            let mut entry: Value = serde_json::from_str(&line).unwrap();
            assert!(entry["error"].is_null(), "{line}");
            if entry["verb"] == verb {
                return entry["reply"].take();
            }
            seen.push(entry["verb"].take());
        }
        panic!("{verb:?} never came, after {seen:?}");
    }
}
