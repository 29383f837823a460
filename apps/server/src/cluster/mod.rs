//! Many servers that share their worlds through NATS JetStream.

mod connection;
mod status;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use async_nats::Client;
use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::future::BoxFuture;

pub use self::status::{ClusterStatus, NodeStatus, StreamStatus, WorldStatus};
use crate::Error;
use crate::config::Config;
use crate::hub::{Hub, check_name};
use crate::store::migration::move_world;
use crate::store::{Format, Nats, Ownership, Sqlite};
use crate::trunk::{Carrier, Trunk};

const MOST_SHARDS: usize = 256;
const MOST_REPLICAS: usize = 5;

/// The way to a cluster: its NATS servers, and its name there.
///
/// ```no_run
/// use farpoint_server::{Cluster, Server};
///
/// let cluster = Cluster::new("nats://10.0.0.1,nats://10.0.0.2,nats://10.0.0.3");
/// Server::in_cluster(cluster).run(|server| Ok(println!("on {}", server.address())))?;
/// # Ok::<(), farpoint_server::Error>(())
/// ```
///
/// Its methods that wait have a runtime of their own, so call them outside any async task.
#[derive(Clone)]
#[must_use]
pub struct Cluster {
    urls: String,
    name: String,
    shards: usize,
    replicas: Option<usize>,
    credentials: Option<String>,
    authority: Option<PathBuf>,
    identity: Option<(PathBuf, PathBuf)>,
}

impl Cluster {
    /// The name of a cluster that is given no other.
    pub const NAME: &str = "farpoint";
    /// The streams that a cluster's logs share, unless it is made with another number.
    pub const SHARDS: usize = 4;

    /// NATS servers, as `nats://HOST:PORT` or `tls://HOST:PORT`, with commas between.
    pub fn new(urls: impl Into<String>) -> Self {
        let (replicas, credentials, authority, identity) = Default::default();
        let (urls, name) = (urls.into(), Self::NAME.into());
        Self { urls, name, shards: Self::SHARDS, replicas, credentials, authority, identity }
    }

    /// What its streams' names start with. Clusters of different names can share one NATS.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// How many streams share the logs, from 1 to 256. It counts only when the cluster is made.
    pub fn shards(mut self, shards: usize) -> Self {
        self.shards = shards;
        self
    }

    /// How many copies NATS keeps, from 1 to 5: by default 3 if NATS is a cluster, and 1 if it is one
    /// server. It counts only when the cluster is made.
    pub fn replicas(mut self, replicas: usize) -> Self {
        self.replicas = Some(replicas);
        self
    }

    /// The text of a `.creds` file, an NKey seed, `USER:PASSWORD` or a token.
    pub fn credentials(mut self, text: impl Into<String>) -> Self {
        self.credentials = Some(text.into());
        self
    }

    /// Insists on TLS, and trusts the authority in a PEM file in place of the system's.
    pub fn certificate_authority(mut self, file: impl Into<PathBuf>) -> Self {
        self.authority = Some(file.into());
        self
    }

    /// Insists on TLS, and shows NATS a certificate. Both files are PEM.
    pub fn client_certificate(
        mut self,
        certificate: impl Into<PathBuf>,
        key: impl Into<PathBuf>,
    ) -> Self {
        self.identity = Some((certificate.into(), key.into()));
        self
    }

    /// Watches it for a second, and changes nothing.
    pub fn status(&self) -> Result<ClusterStatus, Error> {
        wait(async { ClusterStatus::of(&self.open(false).await?.1).await })
    }

    /// Moves a world here from the folder of a server that is stopped, under a name that may be new, and
    /// returns how many partitions were copied. If it is cut short, call it again.
    pub fn import(
        &self,
        data: impl AsRef<Path>,
        world: &str,
        new_name: &str,
    ) -> Result<usize, Error> {
        wait(async {
            let from = Sqlite::existing(data.as_ref()).await?;
            Ok(move_world((&from, world), (&self.open(true).await?.1, new_name)).await?)
        })
    }

    /// Moves a world to the folder of a server that is stopped, as [`Self::import`] does the other way.
    /// The cluster's servers may go on running.
    pub fn export(
        &self,
        data: impl AsRef<Path>,
        world: &str,
        new_name: &str,
    ) -> Result<usize, Error> {
        wait(async {
            let (_, from) = self.open(false).await?;
            Ok(move_world((&from, world), (&Sqlite::new(data.as_ref()).await?, new_name)).await?)
        })
    }

    pub(crate) async fn open(&self, may_make: bool) -> Result<(Client, Nats), Error> {
        check_name("a cluster", &self.name)?;
        for (what, count, most) in [
            ("shards", self.shards, MOST_SHARDS),
            ("replicas", self.replicas.unwrap_or(1), MOST_REPLICAS),
        ] {
            if !(1..=most).contains(&count) {
                return Err(Error::Cluster(format!(
                    "a cluster has 1 to {most} {what}, not {count}"
                )));
            }
        }
        let client = self.connect().await?;
        let usual = if client.server_info().cluster.is_some() { 3 } else { 1 };
        let format = may_make.then(|| Format::new(self.shards, self.replicas.unwrap_or(usual)));
        let nats = Nats::new(&client, &self.name, format).await;
        Ok((client, nats.map_err(|error| Error::Cluster(error.to_string()))?))
    }

    /// A server is listening to the others before they hear of it.
    pub(crate) async fn join(
        &self,
        config: Config,
        address: SocketAddr,
    ) -> Result<Arc<Hub>, Error> {
        let (client, nats) = self.open(true).await?;
        let (node, nats) = (nats.node().to_owned(), Arc::new(nats));
        let wire = Wire { client, prefix: nats.layout.trunk_prefix() };
        let inbox = wire.client.subscribe(format!("{}{node}", wire.prefix)).await;
        let mut inbox = inbox.map_err(|error| Error::Cluster(error.to_string()))?;
        let hub = Hub::new(config, nats.clone(), Trunk::new(Arc::new(wire), node));
        let listener = Arc::clone(&hub);
        tokio::spawn(async move {
            while let Some(message) = inbox.next().await {
                listener.hear(&message.payload);
            }
        });
        nats.announce(address.to_string()).await?;
        tracing::info!(cluster = self.name, node = nats.node(), "joined");
        Ok(hub)
    }
}

impl core::fmt::Debug for Cluster {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Cluster").field("name", &self.name).finish_non_exhaustive()
    }
}

fn wait<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(|error| Error::Cluster(error.to_string()))?.block_on(work)
}

/// Carries the trunk over plain NATS subjects, which store nothing.
struct Wire {
    client: Client,
    prefix: String,
}

impl Carrier for Wire {
    fn send<'a>(&'a self, node: &'a str, message: Bytes) -> BoxFuture<'a, ()> {
        Box::pin(
            async move { _ = self.client.publish(format!("{}{node}", self.prefix), message).await },
        )
    }
}
