//! What a server does with what the others send it.

use std::sync::Arc;

use tokio::sync::mpsc;

use super::frame::{Call, Frame, Return};
use super::line::Piece;
use super::{Peer, Trunk};
use crate::access::{Access, Allowance, Player};
use crate::hub::Hub;
use crate::partition::{Denial, Local, Push, Submission};
use crate::realm::Route;
use crate::socket::{Packet, relay};
use crate::store::Key;

/// The way back to the server that made a call.
struct Caller {
    trunk: Arc<Trunk>,
    node: String,
    number: u64,
}

impl Caller {
    fn send(&self, frame: Frame) {
        self.trunk.if_known(&self.node, |peer| peer.send(frame));
    }

    fn answer(&self, outcome: Result<Return, Denial>) {
        self.send(Frame::Return(self.number, outcome));
    }
}

/// Another server's client. Its seat is vacated when this is dropped.
pub(crate) struct Guest {
    caller: Caller,
    /// It ends when the client leaves.
    pub warps: mpsc::UnboundedReceiver<f64>,
}

impl Guest {
    pub fn welcome(&self, outcome: Result<Packet, Denial>) {
        self.caller.answer(outcome.map(Return::Welcome));
    }

    pub fn tell(&self, packet: Packet) {
        self.caller.send(Frame::Push(vec![self.caller.number], packet));
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        let Caller { trunk, node, number } = &self.caller;
        trunk.if_known(node, |peer| {
            peer.guests.remove(number);
            peer.send(Frame::Vacate(*number));
        });
    }
}

impl Hub {
    /// Takes in a message from the carrier. It never waits, and orders reach their partitions in sequence.
    pub fn hear(&self, message: &[u8]) {
        let (trunk, Some(piece)) = (&self.services.trunk, Piece::from_bytes(message)) else {
            return;
        };
        let node = piece.from.clone();
        let frames = trunk.with_peer(&node, |peer| {
            let (has_lost, frames) = peer.inlet.take(piece);
            if has_lost {
                peer.sever();
                peer.send(Frame::Reset);
            }
            frames
        });
        for frame in frames.unwrap_or_default() {
            match frame {
                Frame::Call(number, player, call) => {
                    let caller = || Caller { trunk: Arc::clone(trunk), node: node.clone(), number };
                    if let Err(denial) = self.begin(caller(), player, *call) {
                        caller().answer(Err(denial));
                    }
                }
                frame => trunk.if_known(&node, |peer| peer.take(frame)),
            }
        }
    }

    fn begin(&self, caller: Caller, player: Option<Player>, call: Call) -> Result<(), Denial> {
        let services = Arc::clone(&self.services);
        match call {
            Call::Ask(key, question) => {
                let (local, access) = self.host(&key, player)?;
                tokio::spawn(async move {
                    caller.answer(
                        local.answer(&services, &access, question).await.map(Return::Reply),
                    );
                });
            }
            Call::AskAll(world, question) => {
                let realm = self.realm_with(&world).ok_or(Denial::Elsewhere)?;
                tokio::spawn(async move {
                    caller.answer(Ok(Return::Replies(realm.ask_all_here(&question).await)));
                });
            }
            Call::Submit(key, ticket, wish) => {
                let (local, access) = self.host(&key, player)?;
                let verdict = local.submit(Submission { access, ticket, wish });
                tokio::spawn(async move { caller.answer(Ok(Return::Verdict(verdict.await))) });
            }
            Call::Sit(key, booking) => {
                let ((local, access), (sender, warps)) =
                    (self.host(&key, player)?, mpsc::unbounded_channel());
                services
                    .trunk
                    .if_known(&caller.node, |peer| drop(peer.guests.insert(caller.number, sender)));
                tokio::spawn(relay(services, local, access, booking, Guest { caller, warps }));
            }
        }
        Ok(())
    }

    /// A partition that runs here or falls to this server, and the caller with its allowance here.
    fn host(&self, key: &Key, player: Option<Player>) -> Result<(Local, Access), Denial> {
        let realm = self.realm_with(&key.world).ok_or(Denial::Elsewhere)?;
        let Route::Here(local) = realm.route(key.system)? else { return Err(Denial::Elsewhere) };
        let Some(player) = player else { return Ok((local, self.services.operator.clone())) };
        let known = realm.player_with(&player.digest).map(|access| access.allowance);
        let allowance = known.unwrap_or_else(|| Allowance::new(self.limits().player_rate));
        Ok((local, Access { player: Some(Arc::new(player)), allowance }))
    }
}

impl Peer {
    /// Any frame but a call.
    fn take(&mut self, frame: Frame) {
        match frame {
            Frame::Return(number, outcome) => {
                drop(self.calls.remove(&number).map(|it| it.send(outcome)))
            }
            Frame::Push(seats, packet) => {
                seats
                    .into_iter()
                    .for_each(|seat| self.push(seat, Push::Relayed(packet.clone().into())));
            }
            Frame::Vacate(seat) => {
                self.push(seat, Push::Moved);
                self.berths.remove(&seat);
            }
            Frame::Warp(seat, warp) => _ = self.guests.get(&seat).map(|guest| guest.send(warp)),
            Frame::Leave(seat) => drop(self.guests.remove(&seat)),
            Frame::Reset => self.sever(),
            Frame::Call(..) => {}
        }
    }

    /// A client with no room is dropped.
    fn push(&mut self, seat: u64, push: Push) {
        if self.berths.get(&seat).is_some_and(|berth| berth.try_send(push).is_err()) {
            self.berths.remove(&seat);
        }
    }
}
