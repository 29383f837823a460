//! A full client that sends commands and times their acknowledgements.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use farpoint::net::host::{Hello, ToClient, ToServer};
use farpoint::{Action, Command, Shot, vec3};
use serde_json::json;
use tungstenite::{Message, WebSocket};

use crate::served::Node;

/// Between one client's commands.
pub const PERIOD: Duration = Duration::from_millis(100);

pub struct Pilot {
    socket: WebSocket<TcpStream>,
    craft: farpoint::EntityId,
    /// From each command to its acknowledgement, ms.
    pub waits: Vec<f64>,
    pub bytes: usize,
}

/// The next message and its bytes with their WebSocket frame, unless an instant comes first.
pub fn read_until(socket: &mut WebSocket<TcpStream>, end: Instant) -> Option<(Message, usize)> {
    let left = end.checked_duration_since(Instant::now()).filter(|left| !left.is_zero())?;
    socket.get_ref().set_read_timeout(Some(left)).unwrap();
    match socket.read() {
        Err(tungstenite::Error::Io(error))
            if [ErrorKind::WouldBlock, ErrorKind::TimedOut].contains(&error.kind()) =>
        {
            None
        }
        read => read
            .map(|it| (it.len() + if it.len() < 126 { 2 } else { 4 }, it))
            .map(|(n, it)| Some((it, n)))
            .unwrap(),
    }
}

impl Pilot {
    /// A new player's, which has been sent the world.
    pub fn new(node: &Node, n: usize) -> Self {
        let reply =
            node.call("PUT", &format!("/players/p{n}"), json!({ "crafts": [format!("ship-{n}")] }));
        let (mut socket, mut hello) = (node.socket("replica"), Hello::default());
        (hello.token, hello.client) =
            (reply.unwrap()["token"].as_str().map(Into::into), "bench".into());
        socket.send(Message::binary(ToServer::Hello(hello).to_bytes())).unwrap();
        let welcome = ToClient::from_bytes(&socket.read().unwrap().into_data()).unwrap();
        let ToClient::Welcome(welcome) = welcome else { panic!("{welcome:?}") };
        Self { socket, craft: welcome.crafts[0], waits: Vec::new(), bytes: 0 }
    }

    /// Steers and works the throttle by turns, or fires `rounds` with every third command.
    pub fn fly(&mut self, start: Instant, length: Duration, rounds: u32) {
        while read_until(&mut self.socket, start).is_some() {}
        let mut sent = Vec::new();
        for n in 0..length.div_duration_f64(PERIOD) as u32 {
            let (share, mut shot) = (f64::from(n % 7) / 7.0, Shot::new(900.0));
            (shot.count, shot.spread) = (rounds, 0.02);
            let action = match n % 3 {
                0 => Action::Throttle(0.01 * share),
                1 if rounds > 0 => Action::Fire(Box::new(shot)),
                _ => Action::Rotate(vec3(0.5 - share, 0.1, 0.0)),
            };
            let order = ToServer::Order(n.into(), Command::act(self.craft, action).into());
            sent.push(Instant::now());
            self.socket.send(Message::binary(order.to_bytes())).unwrap();
            while let Some((message, bytes)) =
                read_until(&mut self.socket, start + PERIOD * (n + 1))
            {
                self.bytes += bytes;
                // Updates, which are named `u`, are not decoded.
                let Message::Binary(bytes) = message else { continue };
                if bytes[3] != b'u'
                    && let ToClient::Answer(number, _, outcome) =
                        ToClient::from_bytes(&bytes).unwrap()
                {
                    outcome.unwrap();
                    self.waits.push(sent[number as usize].elapsed().as_secs_f64() * 1e3);
                }
            }
        }
    }
}
