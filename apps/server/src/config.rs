//! The choices that a server starts with.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use farpoint::harness::{Attrition, Verb};
use farpoint::sim::Game;
use farpoint::universe::Library;
use farpoint::{Ruleset, Settings, World};
use serde::{Deserialize, Serialize};

use crate::{Error, Server};

/// What a server accepts. Past one of these a request is refused, and says which.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in a request's body.
    pub body_bytes: usize,
    /// Bytes in a message from a WebSocket's client, and in any player's request.
    pub message_bytes: usize,
    /// Open connections: of HTTP, and as many again of WebSocket.
    pub connections: usize,
    /// Worlds.
    pub worlds: usize,
    /// Partitions of a world, past which no craft may jump to a system that has none.
    pub partitions: usize,
    /// Players of a world.
    pub players: usize,
    /// Entities in a partition.
    pub entities: usize,
    /// Projectiles in a partition, past which nothing may fire.
    pub projectiles: usize,
    /// Rounds in a player's shot.
    pub rounds: usize,
    /// Orders that wait for later ticks in a partition, past which a player may schedule no more.
    pub scheduled: usize,
    /// The highest warp that counts from a player, so that none can run a partition to the end of time.
    pub player_warp: usize,
    /// Contacts in the answer to a planar step.
    pub planar_contacts: usize,
    /// A player's requests in a second. A slow one counts once for each millisecond that it takes.
    pub player_rate: usize,
    /// The same for the operator.
    pub operator_rate: usize,
    /// Steps between a partition's snapshots, which is the most that a restart replays.
    pub snapshot_steps: usize,
    /// Snapshots kept of each partition, with the log since the oldest. A recording covers those.
    pub snapshots: usize,
    /// How long an empty partition that nobody watches stays in memory.
    pub idle_seconds: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            body_bytes: 4 << 20,
            message_bytes: 64 << 10,
            connections: 4096,
            worlds: 64,
            partitions: 4096,
            players: 4096,
            entities: 1_000_000,
            projectiles: 1_000_000,
            rounds: 1000,
            scheduled: 10_000,
            player_warp: 1_000_000,
            planar_contacts: 100_000,
            player_rate: 500,
            operator_rate: 20_000,
            snapshot_steps: 4096,
            snapshots: 10,
            idle_seconds: 30,
        }
    }
}

/// A server that has yet to start.
#[must_use]
pub struct Builder {
    pub(crate) home: Home,
    pub(crate) config: Config,
    pub(crate) worlds: Vec<(String, World)>,
}

/// Where worlds are kept.
pub(crate) enum Home {
    Folder(PathBuf),
    #[cfg(feature = "cluster")]
    Cluster(Box<crate::Cluster>),
}

pub(crate) struct Config {
    pub address: SocketAddr,
    pub token: Option<String>,
    pub hosts: Vec<String>,
    pub origins: Vec<String>,
    pub game: Option<Game>,
    pub verbs: Vec<Verb>,
    pub library: Library,
    pub settings: Settings,
    pub limits: Limits,
}

impl Config {
    pub fn ruleset(&self) -> Ruleset {
        self.game.as_ref().map_or(Attrition::ruleset(), Game::ruleset)
    }
}

impl Builder {
    pub(crate) fn new(home: Home) -> Self {
        let address = (Ipv4Addr::LOCALHOST, Server::PORT).into();
        let (token, hosts, origins, game, verbs, library, settings, limits) = Default::default();
        let config =
            Config { address, token, hosts, origins, game, verbs, library, settings, limits };
        Self { home, config, worlds: Vec::new() }
    }

    /// Where to listen. The default is port 8877 of loopback, and any other address needs a token.
    pub fn address(mut self, address: SocketAddr) -> Self {
        self.config.address = address;
        self
    }

    /// The operator's token. With none, whoever gives no token is the operator.
    pub fn token(mut self, token: impl Into<String>) -> Self {
        self.config.token = Some(token.into());
        self
    }

    /// A name that clients may reach it by, besides `localhost` and any address in figures.
    pub fn allow_host(mut self, name: impl Into<String>) -> Self {
        self.config.hosts.push(name.into());
        self
    }

    /// The origin of pages that may call it, such as `https://game.example`.
    pub fn allow_origin(mut self, origin: impl Into<String>) -> Self {
        self.config.origins.push(origin.into());
        self
    }

    /// A game's own rules, in the state that a new world starts with.
    pub fn rules(mut self, rules: impl Into<Game>) -> Self {
        self.config.game = Some(rules.into());
        self
    }

    /// Adds a game's own verb.
    pub fn verb(mut self, verb: Verb) -> Self {
        self.config.verbs.push(verb);
        self
    }

    /// The catalogues and packs that worlds may name.
    pub fn library(mut self, library: Library) -> Self {
        self.config.library = library;
        self
    }

    /// How to compute each partition.
    pub fn settings(mut self, settings: Settings) -> Self {
        self.config.settings = settings;
        self
    }

    /// What it accepts.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.config.limits = limits;
        self
    }

    /// A world to serve, unless the data already has one of that name, which then goes on.
    pub fn world(mut self, name: impl Into<String>, world: World) -> Self {
        self.worlds.push((name.into(), world));
        self
    }

    /// Opens the data, resumes its worlds and listens, on threads of its own.
    pub fn start(self) -> Result<Server, Error> {
        Server::start(self)
    }

    /// Starts, calls `ready`, and serves until Ctrl-C or SIGTERM. An error from `ready` stops it at once.
    pub fn run(self, ready: impl FnOnce(&Server) -> Result<(), Error>) -> Result<(), Error> {
        self.start()?.wait_for_signal(ready)
    }
}

impl core::fmt::Debug for Builder {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Builder").field("address", &self.config.address).finish_non_exhaustive()
    }
}
