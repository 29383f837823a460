//! The handshake, as a client makes it.

use farpoint_save::Save;
use farpoint_sim::{EntityRef, Ruleset, Settings};
use farpoint_universe::Library;

use crate::protocol::{Hello, ToClient, ToServer, Welcome};
use crate::replica::Replica;
use crate::{Arrival, Error, Link, RemoteAuthority};

/// A client that has yet to be given a world.
pub struct Joining {
    pub(crate) link: Box<dyn Link>,
    hello: Hello,
    rules: Ruleset,
    library: Library,
    settings: Settings,
}

impl Joining {
    /// A client on a link. `client` must be new for each run of the program: a random number will do.
    pub fn new(link: impl Link + 'static, client: impl Into<String>) -> Self {
        let hello = Hello { client: client.into(), ..Hello::default() };
        let (rules, library, settings) = Default::default();
        Self { link: Box::new(link), hello, rules, library, settings }
    }

    /// A player's token, or the operator's.
    #[must_use]
    pub fn token(mut self, token: impl Into<String>) -> Self {
        self.hello.token = Some(token.into());
        self
    }

    /// The craft to follow from system to system. By default it is the player's first.
    #[must_use]
    pub fn follow(mut self, craft: impl Into<EntityRef>) -> Self {
        self.hello.follow = Some(craft.into());
        self
    }

    /// The game's rules, which must be the server's, version and all.
    #[must_use]
    pub fn rules(self, rules: Ruleset) -> Self {
        Self { rules, ..self }
    }

    /// The catalogues and packs that the server's world may name.
    #[must_use]
    pub fn library(self, library: Library) -> Self {
        Self { library, ..self }
    }

    /// How to compute the world.
    #[must_use]
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Waits up to `seconds` for each message. It gives the authority once the world has come, and
    /// until then itself, to be asked again.
    pub fn poll(mut self, seconds: f64) -> Result<Result<RemoteAuthority, Self>, Error> {
        while let Some(arrival) = self.link.receive(seconds) {
            match arrival {
                Arrival::Opened => self.greet(),
                Arrival::Closed(reason) => return Err(Error::Refused(reason)),
                Arrival::Message(bytes) => match ToClient::from_bytes(&bytes)? {
                    ToClient::Welcome(welcome) => {
                        return RemoteAuthority::new(self, welcome).map(Ok);
                    }
                    ToClient::Refused(reason) => return Err(Error::Refused(reason)),
                    _ => {}
                },
            }
        }
        Ok(Err(self))
    }

    /// Waits for the world, on a link that can wait.
    pub fn join(self) -> Result<RemoteAuthority, Error> {
        self.poll(30.0)?.map_err(|_| Error::Refused("the server did not answer in 30 s".into()))
    }

    pub(crate) fn greet(&mut self) {
        self.link.send(ToServer::Hello(self.hello.clone()).to_bytes());
    }

    pub(crate) fn open(&self, welcome: &Welcome) -> Result<Replica, Error> {
        let save = Save::from_bytes(&welcome.save)?;
        if let Some(reason) = save.mismatch(self.rules) {
            return Err(Error::Mismatch(format!(
                "the server's world cannot be followed: {reason}"
            )));
        }
        let mut world = save.into_world_with(self.rules, &self.library)?;
        world.set_settings(self.settings);
        Ok(Replica::new(world, welcome.step))
    }
}

impl core::fmt::Debug for Joining {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Joining").field("client", &self.hello.client).finish_non_exhaustive()
    }
}
