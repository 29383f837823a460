//! `farpoint serve` as a real process, on loopback, with real clients.

mod access;
mod api;
mod clients;
#[cfg(all(unix, feature = "cluster"))]
mod cluster;
mod durability;
mod limits;
mod multiplayer;
mod served;
mod sockets;
mod ymir;
