//! Large values, in the layout of JetStream's object store, so that NATS's own tools can read them.

use async_nats::Client;
use base64::prelude::{BASE64_URL_SAFE, Engine};
use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::jetstream::{Stream, Swapped, Which};
use crate::random_hex;
use crate::store::{Outcome, StoreError};

const CHUNK_BYTES: usize = 256 << 10;
/// Chunks that are read at once.
const READERS: usize = 8;

/// An object is never changed, so this is all that it takes to read or remove one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Object {
    chunks: Vec<u64>,
    meta: u64,
    digest: Bytes,
}

#[derive(Clone)]
pub struct Objects {
    pub stream: Stream,
    bucket: String,
}

impl Objects {
    pub fn new(client: &Client, bucket: &str) -> Self {
        let stream = Stream { client: client.clone(), name: format!("OBJ_{bucket}") };
        Self { stream, bucket: bucket.into() }
    }

    pub fn subjects(&self) -> [String; 2] {
        [self.chunks_of(">"), format!("$O.{}.M.>", self.bucket)]
    }

    fn chunks_of(&self, name: &str) -> String {
        format!("$O.{}.C.{name}", self.bucket)
    }

    fn meta_of(&self, name: &str) -> String {
        format!("$O.{}.M.{}", self.bucket, BASE64_URL_SAFE.encode(name))
    }

    /// Stores a new object, under a name that starts with its owner's.
    pub async fn put(&self, owner: &str, data: Bytes) -> Outcome<Object> {
        let name = format!("{owner}.{}", random_hex::<8>());
        let (subject, mut chunks) = (self.chunks_of(&name), Vec::new());
        for start in (0..data.len()).step_by(CHUNK_BYTES) {
            let chunk = data.slice(start..data.len().min(start + CHUNK_BYTES));
            match self.stream.swap(&subject, *chunks.last().unwrap_or(&0), &[], chunk).await? {
                Swapped::At(sequence) => chunks.push(sequence),
                _ => return Err(StoreError::new(format!("{name} was removed as it was written"))),
            }
        }
        let digest = Bytes::copy_from_slice(&Sha256::digest(&data));
        let about = json!({
            "name": name,
            "bucket": self.bucket,
            "nuid": name,
            "size": data.len(),
            "chunks": chunks.len(),
            "digest": format!("SHA-256={}", BASE64_URL_SAFE.encode(&digest)),
        });
        let meta = self.stream.put(&self.meta_of(&name), &[], about.to_string().into()).await?;
        Ok(Object { chunks, meta, digest })
    }

    /// `None` if it has been removed.
    pub async fn get(&self, object: &Object) -> Outcome<Option<Bytes>> {
        let reads = object.chunks.iter().map(|&sequence| self.stream.get(Which::At(sequence)));
        let chunks: Vec<_> =
            stream::iter(Vec::from_iter(reads)).buffered(READERS).try_collect().await?;
        let chunks: Option<Vec<_>> = chunks.into_iter().map(|it| Some(it?.data)).collect();
        match chunks.map(|chunks| Bytes::from(chunks.concat())) {
            Some(data) if Sha256::digest(&data)[..] != object.digest => {
                Err(StoreError::new(format!("an object in {} is damaged", self.bucket)))
            }
            whole => Ok(whole),
        }
    }

    pub async fn remove(&self, object: &Object) -> Outcome<()> {
        for &sequence in [&object.meta].into_iter().chain(&object.chunks) {
            self.stream.delete(sequence).await?;
        }
        Ok(())
    }

    /// Removes all that a world has, with any that a crash left unlisted.
    pub async fn remove_all_of(&self, world: &str) -> Outcome<()> {
        let prefix = &self.chunks_of("");
        let subjects = self.stream.subjects(&self.chunks_of(&format!("{world}.>"))).await?;
        let remove = |subject: String| async move {
            let meta = self.meta_of(subject.strip_prefix(prefix).unwrap_or_default());
            self.stream.clear(&meta).await?;
            self.stream.clear(&subject).await
        };
        super::for_each(subjects, remove).await
    }
}
