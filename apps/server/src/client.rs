//! The WebSocket of a full client.

use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use farpoint::net::{Arrival, Joining, Link};
use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

use crate::{Error, Server, random_hex};

/// The longest that a message waits to be sent, while none comes.
const POLL: Duration = Duration::from_millis(2);
/// For a connection to be made, or a message sent.
const PATIENCE: Duration = Duration::from_secs(15);
/// The first wait before connecting again, and the longest.
const WAITS: (Duration, Duration) = (Duration::from_millis(50), Duration::from_secs(2));
/// Messages that wait for the game. Past that the server finds the client slow, and drops it.
const BACKLOG: usize = 4096;

/// Begins to join a server's world, on a connection that is made again whenever it is lost.
///
/// `url` is `HOST[:PORT][/WORLD]`, perhaps after `ws://` or `http://`. The world is `default` unless
/// it is named.
///
/// ```no_run
/// use farpoint::net::Authority;
///
/// let mut online = farpoint_server::connect("localhost:8877/default")?.follow("ship").join()?;
/// online.submit(farpoint::Command::throttle("ship", 1.0).into());
/// online.advance(1.0 / 60.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn connect(url: &str) -> Result<Joining, Error> {
    let uri = parse(url)
        .map_err(|reason| Error::BadUrl(format!("cannot connect to {url:?}: {reason}")))?;
    let ((outgoing, to_send), (arrived, arrivals)) = (mpsc::channel(), mpsc::sync_channel(BACKLOG));
    std::thread::spawn(move || keep_connected(&uri, &to_send, &arrived));
    Ok(Joining::new(Socket { outgoing, arrivals }, random_hex::<8>()))
}

fn parse(url: &str) -> Result<Uri, &'static str> {
    const FORM: &str = "write HOST[:PORT][/WORLD], such as localhost:8877/default";
    let rest = match url.trim().split_once("://") {
        Some(("wss" | "https", _)) => return Err("this client has no TLS; use a tunnel that has"),
        Some(("ws" | "http", rest)) => rest,
        Some(_) => return Err(FORM),
        None => url.trim(),
    };
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    let world = path.strip_prefix("v1/worlds/").unwrap_or(path).split('/').next();
    let world = world.filter(|world| !world.is_empty()).unwrap_or("default");
    let has_port = host.rsplit_once(':').is_some_and(|(_, port)| !port.contains(']'));
    let port = if has_port { String::new() } else { format!(":{}", Server::PORT) };
    let uri: Uri = format!("ws://{host}{port}/v1/worlds/{world}/replica").parse().or(Err(FORM))?;
    (uri.port().is_some() && uri.host() != Some("")).then_some(uri).ok_or(FORM)
}

struct Socket {
    outgoing: mpsc::Sender<Vec<u8>>,
    arrivals: mpsc::Receiver<Arrival>,
}

impl Link for Socket {
    fn send(&mut self, message: Vec<u8>) {
        _ = self.outgoing.send(message);
    }

    fn receive(&mut self, seconds: f64) -> Option<Arrival> {
        self.arrivals.recv_timeout(Duration::try_from_secs_f64(seconds).unwrap_or_default()).ok()
    }
}

/// Ends when the [`Socket`] is dropped.
fn keep_connected(
    uri: &Uri,
    to_send: &mpsc::Receiver<Vec<u8>>,
    arrived: &mpsc::SyncSender<Arrival>,
) {
    let mut wait = WAITS.0;
    loop {
        let ended = open(uri).and_then(|mut socket| {
            wait = WAITS.0;
            to_send.try_iter().for_each(drop);
            _ = arrived.send(Arrival::Opened);
            carry(&mut socket, to_send, arrived)
        });
        let Err(reason) = ended else { return };
        let place = uri.authority().map_or("", |it| it.as_str());
        if arrived.send(Arrival::Closed(format!("{place}: {reason}"))).is_err() {
            return;
        }
        std::thread::sleep(wait);
        wait = WAITS.1.min(2 * wait);
    }
}

type Fault = Box<dyn core::error::Error>;

fn open(uri: &Uri) -> Result<WebSocket<TcpStream>, Fault> {
    let mut stream = Err(ErrorKind::AddrNotAvailable.into());
    for address in uri.authority().map_or("", |it| it.as_str()).to_socket_addrs()? {
        stream = stream.or_else(|_: std::io::Error| TcpStream::connect_timeout(&address, PATIENCE));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let most = Some(farpoint::save::MAX_BYTES);
    let config = WebSocketConfig::default().max_message_size(most).max_frame_size(most);
    let (socket, _) = match tungstenite::client::client_with_config(uri, stream, Some(config)) {
        Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
            let body = serde_json::from_slice(response.body().as_deref().unwrap_or_default());
            let said = body
                .ok()
                .and_then(|body: serde_json::Value| Some(body["error"].as_str()?.to_owned()));
            return Err(said.unwrap_or_else(|| format!("it answers {}", response.status())).into());
        }
        other => other?,
    };
    socket.get_ref().set_read_timeout(Some(POLL))?;
    Ok(socket)
}

fn carry(
    socket: &mut WebSocket<TcpStream>,
    to_send: &mpsc::Receiver<Vec<u8>>,
    arrived: &mpsc::SyncSender<Arrival>,
) -> Result<(), Fault> {
    let mut heard = Instant::now();
    loop {
        match to_send.try_recv() {
            Ok(message) => {
                socket.send(Message::Binary(message.into()))?;
                continue;
            }
            Err(mpsc::TryRecvError::Disconnected) => {
                _ = socket.close(None);
                return Ok(());
            }
            Err(mpsc::TryRecvError::Empty) => {}
        }
        match socket.read() {
            Ok(Message::Binary(bytes)) => _ = arrived.send(Arrival::Message(bytes.into())),
            Ok(Message::Close(_)) => return Err("the server closed the connection".into()),
            Ok(_) => {}
            Err(tungstenite::Error::Io(error))
                if [ErrorKind::WouldBlock, ErrorKind::TimedOut].contains(&error.kind()) =>
            {
                // A large world may be long on its way.
                if heard.elapsed() > 4 * PATIENCE {
                    return Err("the server has gone silent".into());
                }
                continue;
            }
            Err(error) => return Err(error.into()),
        }
        heard = Instant::now();
    }
}
