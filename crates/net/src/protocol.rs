//! What a full client and a server say to each other.

use farpoint_sim::{EntityId, EntityRef, StateHash};
use serde::{Deserialize, Serialize};

use crate::{Applied, Error, Order, Pace, codec};

/// The protocol's version, which is the first byte of every message.
pub const PROTOCOL: u8 = 1;

/// Asks for the world. A later one on the same connection asks for it again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hello {
    /// A player's token, or the operator's.
    pub token: Option<String>,
    /// Names this run of the program, so that its orders are known again after a lost connection.
    pub client: String,
    /// The craft whose partition it wants. By default that is the player's first.
    pub follow: Option<EntityRef>,
}

/// From a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ToServer {
    /// The first message.
    Hello(Hello),
    /// An order, with its number.
    Order(u64, Order),
    /// The warp that it asks for.
    Warp(f64),
}

/// A partition as it is after one of its steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Welcome {
    /// The step's number.
    pub step: u64,
    /// The world, as a save. It names the simulation, generators, catalogue, packs and rules.
    #[serde(with = "serde_bytes")]
    pub save: Vec<u8>,
    /// The craft that is followed, and then the player's others.
    pub crafts: Vec<EntityId>,
    /// The warp that holds.
    pub pace: Pace,
}

impl Welcome {
    /// A welcome from its parts.
    pub fn new(step: u64, save: Vec<u8>, crafts: Vec<EntityId>, pace: Pace) -> Self {
        Self { step, save, crafts, pace }
    }
}

/// One step of a partition, as its clients need it: carry out the orders, run, and compare.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Update {
    /// The step's number. Each is one more than the last.
    pub step: u64,
    /// What was taken.
    pub orders: Vec<Order>,
    /// How far it then ran.
    pub ticks: u64,
    /// Of the world at the end, about once a second.
    pub hash: Option<StateHash>,
}

/// From a server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ToClient {
    /// The answer to a hello, or the partition that the followed craft has reached.
    Welcome(Welcome),
    /// A step.
    #[serde(rename = "u")]
    Update(Update),
    /// An order's number, the step that it was decided in, and what came of it.
    #[serde(rename = "a")]
    Answer(u64, u64, Result<Applied, String>),
    /// The warp that now holds.
    Pace(Pace),
    /// The last message, with the reason. Connecting again will not help.
    Refused(String),
}

impl ToServer {
    /// The message's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        codec::encode(PROTOCOL, self)
    }

    /// Reads a message.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        codec::decode("client's protocol", PROTOCOL, bytes)
    }
}

impl ToClient {
    /// The message's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        codec::encode(PROTOCOL, self)
    }

    /// Reads a message.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        codec::decode("server's protocol", PROTOCOL, bytes)
    }
}
