//! Shared worlds, with no socket, clock or thread of its own.
//!
//! A game talks to an [`Authority`], which decides what happens and when. Alone that is a
//! [`LocalAuthority`]. Online it is a [`RemoteAuthority`], which follows a server's commands over any
//! [`Link`] and computes the same world from them. The game is the same either way:
//!
//! ```
//! use farpoint_net::{Authority, LocalAuthority, Notice};
//! use farpoint_sim::{Command, Craft, Location, World};
//!
//! fn frame(authority: &mut dyn Authority, throttle: f64) {
//!     authority.submit(Command::throttle("ship", throttle).into());
//!     for notice in authority.advance(1.0 / 60.0) {
//!         if let Notice::Answered(_, Err(reason)) = notice {
//!             eprintln!("{reason}");
//!         }
//!     }
//! }
//!
//! let mut world = World::new("2026-03-01".parse()?);
//! let earth = world.universe().body(world.universe().find("earth")?);
//! world.spawn(Craft::new(Location::circular(&earth, 400e3)).named("ship"))?;
//! let mut alone = LocalAuthority::new(world);
//! frame(&mut alone, 0.5);
//! assert_eq!(alone.world().entity("ship")?.controls.throttle, 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod authority;
mod codec;
mod error;
mod joining;
mod link;
mod local;
mod pace;
mod partition;
mod protocol;
mod receipts;
mod remote;
mod replica;

pub use authority::{Applied, Authority, Notice, Order};
pub use error::Error;
pub use joining::Joining;
pub use link::{Arrival, Link};
pub use local::LocalAuthority;
pub use pace::Pace;
pub use remote::RemoteAuthority;

/// What a server is made of. A game that embeds `farpoint-server` needs none of it.
#[doc(hidden)]
pub mod host {
    pub use crate::pace::Votes;
    pub use crate::partition::{Parcel, Partition, PartitionImage, Step};
    pub use crate::protocol::{Hello, PROTOCOL, ToClient, ToServer, Update, Welcome};
    pub use crate::receipts::Ticket;
}
