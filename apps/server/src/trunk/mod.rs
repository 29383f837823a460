//! The lines between a cluster's servers, on which one serves its clients from another's partitions.
//!
//! Nothing here is stored or sent twice. When a line loses something, each call on it ends as unsure and
//! each seat as moved, and their owners try again.

mod answer;
mod frame;
mod line;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use farpoint::universe::SystemId;
use tokio::sync::{mpsc, oneshot};

pub(crate) use self::answer::Guest;
use self::frame::{Call, Frame, Return};
pub(crate) use self::line::Carrier;
use self::line::{Inlet, send_all};
use crate::access::Access;
use crate::lock;
use crate::partition::{Denial, Push, Question, Reply, Submission, Verdict};
use crate::socket::{Booking, Packet};
use crate::store::{Key, Node};

/// Steps that a client may fall behind by: four seconds.
pub(crate) const BACKLOG: usize = 256;
/// For a server that is alive to answer.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct Trunk {
    /// With this server's id. A server that is alone has none.
    carrier: Option<(Arc<dyn Carrier>, String)>,
    peers: Mutex<BTreeMap<String, Peer>>,
    calls: AtomicU64,
}

struct Peer {
    outlet: mpsc::UnboundedSender<Frame>,
    inlet: Inlet,
    calls: BTreeMap<u64, oneshot::Sender<Result<Return, Denial>>>,
    /// This server's clients that are seated there.
    berths: BTreeMap<u64, mpsc::Sender<Push>>,
    /// Its clients that are seated here.
    guests: BTreeMap<u64, mpsc::UnboundedSender<f64>>,
}

impl Peer {
    fn send(&self, frame: Frame) {
        _ = self.outlet.send(frame);
    }

    fn sever(&mut self) {
        self.calls.clear();
        self.guests.clear();
        core::mem::take(&mut self.berths).values().for_each(|it| drop(it.try_send(Push::Moved)));
    }
}

/// A seat on another server, which is given up when this is dropped.
pub(crate) struct Berth {
    trunk: Arc<Trunk>,
    node: String,
    number: u64,
}

impl Berth {
    pub fn ask_warp(&self, warp: f64) {
        self.trunk.if_known(&self.node, |peer| peer.send(Frame::Warp(self.number, warp)));
    }
}

impl Drop for Berth {
    fn drop(&mut self) {
        self.trunk.if_known(&self.node, |peer| {
            peer.berths.remove(&self.number);
            peer.send(Frame::Leave(self.number));
        });
    }
}

impl Trunk {
    pub fn new(carrier: Arc<dyn Carrier>, node: String) -> Arc<Self> {
        Arc::new(Self { carrier: Some((carrier, node)), peers: Mutex::default(), calls: 0.into() })
    }

    pub fn to_nowhere() -> Arc<Self> {
        Arc::new(Self { carrier: None, peers: Mutex::default(), calls: 0.into() })
    }

    /// Ends the lines to all servers but these.
    pub fn keep_only(&self, nodes: &[Node]) {
        let mut peers = lock(&self.peers);
        let dead = peers.extract_if(.., |id, _| nodes.iter().all(|node| node.id != *id));
        dead.for_each(|(_, mut peer)| peer.sever());
    }

    pub async fn ask(
        &self,
        node: &str,
        key: Key,
        access: &Access,
        question: Question,
    ) -> Result<Reply, Denial> {
        match self.call(node, self.number(), Some(access), Call::Ask(key, question)).await? {
            Return::Reply(reply) => Ok(reply),
            _ => Err(Denial::Unsure),
        }
    }

    pub async fn ask_all(
        &self,
        node: &str,
        world: &str,
        question: Question,
    ) -> Result<Vec<(SystemId, Reply)>, Denial> {
        match self.call(node, self.number(), None, Call::AskAll(world.into(), question)).await? {
            Return::Replies(replies) => Ok(replies),
            _ => Err(Denial::Unsure),
        }
    }

    /// The order is on its way before this returns.
    pub fn submit(
        &self,
        node: &str,
        key: Key,
        Submission { access, ticket, wish }: Submission,
    ) -> impl Future<Output = Verdict> + use<> {
        let returned =
            self.call(node, self.number(), Some(&access), Call::Submit(key, ticket, wish));
        async {
            match returned.await {
                Ok(Return::Verdict(verdict)) => verdict,
                other => (0, Err(other.err().unwrap_or(Denial::Unsure))),
            }
        }
    }

    /// Gives the seat, the welcome, and all that follows the welcome.
    pub async fn sit(
        self: &Arc<Self>,
        node: &str,
        key: Key,
        access: &Access,
        booking: Booking,
    ) -> Result<(Berth, Packet, mpsc::Receiver<Push>), Denial> {
        let (sender, pushes) = mpsc::channel(BACKLOG);
        let berth = Berth { trunk: Arc::clone(self), node: node.into(), number: self.number() };
        self.with_peer(node, |peer| peer.berths.insert(berth.number, sender));
        match self.call(node, berth.number, Some(access), Call::Sit(key, booking)).await? {
            Return::Welcome(welcome) => Ok((berth, welcome, pushes)),
            _ => Err(Denial::Unsure),
        }
    }

    fn number(&self) -> u64 {
        self.calls.fetch_add(1, Ordering::Relaxed)
    }

    fn call(
        &self,
        node: &str,
        number: u64,
        access: Option<&Access>,
        call: Call,
    ) -> impl Future<Output = Result<Return, Denial>> + use<> {
        let (tell, told) = oneshot::channel();
        let player = access.and_then(|access| access.player.as_deref().cloned());
        self.with_peer(node, |peer| {
            peer.calls.insert(number, tell);
            peer.send(Frame::Call(number, player, Box::new(call)));
        });
        async {
            tokio::time::timeout(PATIENCE, told)
                .await
                .ok()
                .and_then(Result::ok)
                .ok_or(Denial::Unsure)?
        }
    }

    /// Opens a line if there is none.
    fn with_peer<T>(&self, node: &str, act: impl FnOnce(&mut Peer) -> T) -> Option<T> {
        let ((carrier, own), mut peers) = (self.carrier.as_ref()?, lock(&self.peers));
        if !peers.contains_key(node) {
            let (outlet, queue) = mpsc::unbounded_channel();
            tokio::spawn(send_all(Arc::clone(carrier), (own.clone(), node.into()), queue));
            let (inlet, calls, berths, guests) = Default::default();
            peers.insert(node.into(), Peer { outlet, inlet, calls, berths, guests });
        }
        peers.get_mut(node).map(act)
    }

    fn if_known(&self, node: &str, act: impl FnOnce(&mut Peer)) {
        if let Some(peer) = lock(&self.peers).get_mut(node) {
            act(peer);
        }
    }
}
