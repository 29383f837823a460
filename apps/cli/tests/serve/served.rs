//! A server's process, which ends when it is dropped, and ways to call it.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use farpoint::net::{Authority, Notice, RemoteAuthority};
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

pub const FARPOINT: &str = env!("CARGO_BIN_EXE_farpoint");
/// For what should take a moment, on a machine that may be very busy.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Served {
    pub folder: TempDir,
    pub process: Child,
    pub port: u16,
    options: Vec<String>,
}

/// Calls a server over HTTP.
#[derive(Clone)]
pub struct Caller {
    port: u16,
    headers: Vec<(String, String)>,
    agent: ureq::Agent,
}

pub struct Response {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub bytes: Vec<u8>,
}

pub fn farpoint(folder: &Path) -> Command {
    let mut command = Command::new(FARPOINT);
    command.current_dir(folder).env_remove("FARPOINT_TOKEN");
    command
}

/// Tries until something holds.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(Instant::now() < deadline, "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Keeps a full client up to date until it has a notice or a world that is wanted.
#[track_caller]
pub fn until(
    client: &mut RemoteAuthority,
    mut holds: impl FnMut(&RemoteAuthority, &[Notice]) -> bool,
) {
    eventually("the client got there", || {
        let notices = client.catch_up(0.02);
        assert!(!notices.iter().any(|it| matches!(it, Notice::Desynced(_))), "{notices:?}");
        holds(client, &notices).then_some(())
    });
}

fn launch(mut command: Command, folder: &Path, port: u16, options: &[String]) -> (Child, u16) {
    let log = std::fs::File::create(folder.join("log")).unwrap();
    command.args(["serve", "--json", "--threads", "1", "--port", &port.to_string()]).args(options);
    let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let log = || std::fs::read_to_string(folder.join("log")).unwrap();
    let said: Value =
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("it did not start: {}", log()));
    (process, said["port"].as_u64().unwrap() as u16)
}

impl Served {
    /// With options that are parted by spaces.
    pub fn start(options: &str) -> Self {
        Self::start_in(tempfile::tempdir().unwrap(), options)
    }

    pub fn start_in(folder: TempDir, options: &str) -> Self {
        let options: Vec<_> = options.split_whitespace().map(String::from).collect();
        let (process, port) = launch(
            farpoint(folder.path()),
            folder.path(),
            farpoint_rig::free_ports(1)[0],
            &options,
        );
        Self { folder, process, port, options }
    }

    pub fn kill(&mut self) {
        _ = self.process.kill();
        self.process.wait().unwrap();
    }

    /// Sends it SIGTERM, and waits for it to end well.
    pub fn terminate(&mut self) {
        farpoint_rig::signal(&self.process, "TERM");
        assert!(self.process.wait().unwrap().success());
    }

    /// Kills it, and starts it again on the same port and data.
    pub fn restart(&mut self) {
        self.restart_as(farpoint(self.folder.path()));
    }

    pub fn restart_as(&mut self, command: Command) {
        self.kill();
        self.process = launch(command, self.folder.path(), self.port, &self.options).0;
    }

    /// Since it last started.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// The lines of its log that have this message.
    pub fn logged(&self, message: &str) -> Vec<Value> {
        let log = self.log();
        let lines = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        lines.filter(|line| line["message"] == message).collect()
    }

    pub fn caller(&self) -> Caller {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        Caller {
            port: self.port,
            headers: Vec::new(),
            agent: config.timeout_global(Some(PATIENCE)).build().into(),
        }
    }

    pub fn url(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn join(&self, token: Option<&str>) -> RemoteAuthority {
        let joining = farpoint_server::connect(&self.url()).unwrap();
        token.into_iter().fold(joining, |joining, token| joining.token(token)).join().unwrap()
    }

    /// A bare WebSocket to `stream` or `replica`.
    pub fn socket(&self, route: &str) -> Socket {
        let stream = TcpStream::connect(self.url()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Socket(
            tungstenite::client(format!("ws://{}/v1/worlds/default/{route}", self.url()), stream)
                .unwrap()
                .0,
        )
    }

    /// A thin client that has been welcomed.
    pub fn thin(&self, hello: Value) -> Socket {
        let mut socket = self.socket("stream");
        socket.say(json!({ "hello": hello }));
        socket.hear("welcome");
        socket
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.kill();
    }
}

impl Caller {
    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut caller = self.clone();
        caller.headers.push((name.into(), value.into()));
        caller
    }

    pub fn bearing(&self, token: &str) -> Self {
        self.with("authorization", &format!("Bearer {token}"))
    }

    /// A path with no leading slash is under the world `default`.
    pub fn try_send(&self, method: &str, path: &str, body: &[u8]) -> Result<Response, ureq::Error> {
        let base = if path.starts_with('/') { "" } else { "/v1/worlds/default/" };
        let uri = format!("http://127.0.0.1:{}{base}{path}", self.port);
        let request = ureq::http::Request::builder().method(method).uri(uri);
        let request =
            self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let (head, body) = self.agent.run(request.body(body).unwrap())?.into_parts();
        let bytes = body.into_with_config().limit(1 << 30).read_to_vec()?;
        Ok(Response { status: head.status.as_u16(), headers: head.headers, bytes })
    }

    pub fn send(&self, method: &str, path: &str, body: &[u8]) -> Response {
        self.try_send(method, path, body).unwrap()
    }

    pub fn get(&self, path: &str) -> Response {
        self.send("GET", path, &[])
    }

    pub fn try_json(
        &self,
        method: &str,
        path: &str,
        body: &Value,
    ) -> Result<Response, ureq::Error> {
        self.with("content-type", "application/json").try_send(
            method,
            path,
            body.to_string().as_bytes(),
        )
    }

    pub fn json(&self, method: &str, path: &str, body: Value) -> Response {
        self.try_json(method, path, &body).unwrap()
    }

    pub fn verb(&self, line: &str) -> Response {
        self.json("POST", "verbs", json!({ "line": line }))
    }

    /// Carries out lines that must work, and gives the last one's data.
    #[track_caller]
    pub fn ask(&self, lines: &str) -> Value {
        let mut data = Value::Null;
        for line in lines.split(';') {
            data = self.verb(line).ok()["data"].take();
        }
        data
    }

    /// Makes a player, and gives its token.
    pub fn player(&self, name: &str, craft: &str) -> String {
        let reply = self.json("PUT", &format!("players/{name}"), json!({ "crafts": [craft] })).ok();
        reply["token"].as_str().unwrap().into()
    }

    pub fn partitions(&self) -> Vec<Value> {
        self.get("/v1/worlds/default").ok()["partitions"].as_array().unwrap().clone()
    }

    /// The names of a partition's entities.
    pub fn names_in(&self, partition: &str) -> Vec<String> {
        let page = |offset| {
            self.get(&format!("snapshot?limit=10000&offset={offset}&partition={partition}")).ok()
        };
        let pages = (0..)
            .step_by(10_000)
            .map(|offset| page(offset)["entities"].as_array().unwrap().clone());
        let entities = pages.take_while(|page| !page.is_empty()).flatten();
        entities.map(|it| it["name"].as_str().unwrap_or("lost").to_owned()).collect()
    }

    /// A sample's value, by its name and labels.
    pub fn metric(&self, name: &str) -> f64 {
        let text = self.get("/metrics").text();
        let sample = text.lines().find_map(|line| line.strip_prefix(&format!("farpoint_{name} ")));
        sample.map_or(0.0, |value| value.parse().unwrap())
    }
}

impl Response {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!(self.status < 300, "{}: {}", self.status, self.text());
        serde_json::from_slice(&self.bytes).unwrap_or_default()
    }

    #[track_caller]
    pub fn assert_fails(&self, status: u16, cause: &str) {
        let body: Value = serde_json::from_slice(&self.bytes).unwrap_or_default();
        let said = format!("{} {}", body["error"].as_str().unwrap_or_default(), body["help"]);
        assert!(self.status == status && said.contains(cause), "{}: {}", self.status, self.text());
        assert_eq!(body["ok"], false);
    }
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    pub fn say(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// The next message of a type, in JSON or MessagePack.
    #[track_caller]
    pub fn hear(&mut self, kind: &str) -> Value {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            let message: Value = match self.0.read().unwrap() {
                Message::Text(text) => serde_json::from_str(&text).unwrap(),
                Message::Binary(bytes) => rmp_serde::from_slice(&bytes).unwrap(),
                _ => continue,
            };
            if message["type"] == kind {
                return message;
            }
            assert!(message["type"] != "error" && message["type"] != "refused", "{message}");
        }
        panic!("no {kind} came");
    }
}
