//! What one server says to another.

use farpoint::net::host::Ticket;
use farpoint::universe::SystemId;
use serde::{Deserialize, Serialize};

use crate::access::Player;
use crate::partition::{Denial, Question, Reply, Verdict, Wish};
use crate::socket::{Booking, Packet};
use crate::store::Key;

/// A number names a call, and for a `Sit` also the seat that comes of it.
#[derive(Serialize, Deserialize)]
pub enum Frame {
    /// The caller is the operator unless it is a player. The sender has checked its token.
    Call(u64, Option<Player>, Box<Call>),
    Return(u64, Result<Return, Denial>),
    /// One message for some seats.
    Push(Vec<u64>, Packet),
    /// From a seat's partition: nothing more will come.
    Vacate(u64),
    /// From a seat's client.
    Warp(u64, f64),
    Leave(u64),
    /// Something that was sent has been lost, so every call and seat between the two is over.
    Reset,
}

#[derive(Serialize, Deserialize)]
pub enum Call {
    Ask(Key, Question),
    /// Of each partition of a world that runs there.
    AskAll(String, Question),
    Submit(Key, Option<Ticket>, Wish),
    Sit(Key, Booking),
}

#[derive(Serialize, Deserialize)]
pub enum Return {
    Reply(Reply),
    Replies(Vec<(SystemId, Reply)>),
    Verdict(Verdict),
    Welcome(Packet),
}
