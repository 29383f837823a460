//! Starting and stopping.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use farpoint::sim::EntityRef;
use tokio::runtime::Runtime;

use crate::config::Home;
use crate::hub::Hub;
use crate::store::Sqlite;
use crate::trunk::Trunk;
use crate::{Builder, Error, listen};

/// A running server. Dropping it shuts it down cleanly.
///
/// It has a runtime of its own, so start and drop it outside any async task.
pub struct Server {
    address: SocketAddr,
    hub: Arc<Hub>,
    runtime: Runtime,
}

impl Server {
    /// The default port, which is Ymir's.
    pub const PORT: u16 = 8877;

    /// The first step to a server that keeps its worlds in a folder, which is made if need be.
    pub fn builder(data: impl Into<PathBuf>) -> Builder {
        Builder::new(Home::Folder(data.into()))
    }

    /// The first step to a server that shares its worlds with the others of a cluster.
    #[cfg(feature = "cluster")]
    pub fn in_cluster(cluster: crate::Cluster) -> Builder {
        Builder::new(Home::Cluster(Box::new(cluster)))
    }

    pub(crate) fn start(Builder { home, config, worlds }: Builder) -> Result<Self, Error> {
        let is_sound = |token: &str| {
            (16..=256).contains(&token.len()) && token.bytes().all(|byte| byte.is_ascii_graphic())
        };
        match &config.token {
            None if !config.address.ip().is_loopback() => Err(Error::NeedsToken(config.address)),
            Some(token) if !is_sound(token) => Err(Error::BadToken),
            _ => Ok(()),
        }?;
        let asked = config.address;
        let deaf = |error| Error::Listen(asked, error);
        let runtime = Runtime::new().map_err(deaf)?;
        let listener = runtime.block_on(listen::bind(asked)).map_err(deaf)?;
        let address = listener.local_addr().map_err(deaf)?;
        let hub = runtime.block_on(async {
            Ok::<_, Error>(match home {
                Home::Folder(data) => {
                    Hub::new(config, Arc::new(Sqlite::new(&data).await?), Trunk::to_nowhere())
                }
                #[cfg(feature = "cluster")]
                Home::Cluster(cluster) => cluster.join(config, address).await?,
            })
        })?;

        let server = Self { address, hub, runtime };
        let opening = server.runtime.spawn(Arc::clone(&server.hub).open(worlds));
        let opened = server.runtime.block_on(opening).map_err(|it| Error::Data(it.to_string()))?;
        opened.map_err(|problem| Error::Data(problem.error))?;
        server.runtime.spawn(listen::serve(listener, Arc::clone(&server.hub)));
        tracing::info!(%address, "listening");
        Ok(server)
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Gives a player some craft of a world, and returns a new token for it. Any earlier one stops working.
    pub fn invite(
        &self,
        world: &str,
        player: &str,
        crafts: impl IntoIterator<Item = impl Into<EntityRef>>,
    ) -> Result<String, Error> {
        let (hub, world, player) = (Arc::clone(&self.hub), world.to_owned(), player.to_owned());
        let crafts: Vec<EntityRef> = crafts.into_iter().map(Into::into).collect();
        let inviting = self.runtime.spawn(async move {
            let (realm, mut ids) = (hub.realm(&world).await?, Vec::new());
            for craft in &crafts {
                ids.push(realm.locate(craft).await?.1);
            }
            realm.invite(&player, ids).await
        });
        Ok(self.runtime.block_on(inviting).map_err(|error| Error::Data(error.to_string()))??)
    }

    /// Calls `ready` once a signal would be heard.
    pub(crate) fn wait_for_signal(
        self,
        ready: impl FnOnce(&Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        #[cfg(unix)]
        let signalled = {
            use tokio::signal::unix::{SignalKind, signal};
            let _inside = self.runtime.enter();
            let [mut term, mut interrupt] = [SignalKind::terminate(), SignalKind::interrupt()]
                .map(|kind| signal(kind).expect("these signals can be handled"));
            async move {
                tokio::select! { _ = term.recv() => {}, _ = interrupt.recv() => {} }
            }
        };
        #[cfg(not(unix))]
        let signalled = async { _ = tokio::signal::ctrl_c().await };
        ready(&self).map(|()| self.runtime.block_on(signalled))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.runtime.block_on(self.runtime.spawn(Arc::clone(&self.hub).close()));
        tracing::info!("stopped");
    }
}

impl core::fmt::Debug for Server {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Server").field("address", &self.address).finish_non_exhaustive()
    }
}
