//! Starting and stopping.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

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

    /// Serves until Ctrl-C or SIGTERM, and then shuts down.
    pub fn run_until_signalled(self) {
        self.run_until_signalled_after(|_| ());
    }

    /// The same, and calls `ready` once a signal would be heard.
    pub fn run_until_signalled_after(self, ready: impl FnOnce(&Self)) {
        self.runtime.block_on(async {
            #[cfg(unix)]
            {
                use tokio::signal::unix::{SignalKind, signal};
                let [mut term, mut interrupt] = [SignalKind::terminate(), SignalKind::interrupt()]
                    .map(|kind| signal(kind).expect("these signals can be handled"));
                ready(&self);
                tokio::select! { _ = term.recv() => {}, _ = interrupt.recv() => {} }
            }
            #[cfg(not(unix))]
            {
                ready(&self);
                _ = tokio::signal::ctrl_c().await;
            }
        });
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
