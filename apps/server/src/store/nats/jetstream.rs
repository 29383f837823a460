//! The few requests of JetStream's API that the adapter makes.
//!
//! They are plain requests, since a client's own helpers for buckets delete by purging, and NATS 2.9 can
//! replay a purge of one subject as a purge of the whole stream when it restarts.

use std::collections::BTreeMap;
use std::time::Duration;

use async_nats::{Client, HeaderMap, Request, RequestErrorKind};
use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};

use crate::store::{Outcome, StoreError};

/// For one answer.
const REPLY: Duration = Duration::from_secs(2);
/// For a request to get through. It outlasts an election, which takes up to nine seconds.
const PATIENCE: Duration = Duration::from_secs(15);
const PAUSE: Duration = Duration::from_millis(100);

const NO_MESSAGE: u64 = 10037;
const NO_STREAM: u64 = 10059;
const WRONG_SEQUENCE: u64 = 10071;
/// Those that mean "not now": no peers for a stream yet, no leader of the cluster, and a stream offline.
const PASSING: [u64; 3] = [10005, 10008, 10118];

/// Makes a message the only one of its subject.
pub const ROLLUP: (&str, &str) = ("Nats-Rollup", "sub");

#[derive(Debug)]
pub enum Fault {
    /// It may have been done, and another try may work.
    Passing(String),
    /// With JetStream's code.
    Refused(u64, String),
}

impl From<Fault> for StoreError {
    fn from(fault: Fault) -> Self {
        Self::Failed(match fault {
            Fault::Passing(reason) => format!("NATS is not available: {reason}"),
            Fault::Refused(_, reason) => format!("NATS refuses: {reason}"),
        })
    }
}

pub struct Stored {
    pub subject: String,
    pub sequence: u64,
    pub data: Bytes,
}

/// Which of a stream's messages.
#[derive(Clone, Copy)]
pub enum Which<'a> {
    At(u64),
    LastOf(&'a str),
    /// The first after a sequence.
    After(u64),
}

/// How a write that names the sequence it expects came out.
#[derive(Debug, PartialEq)]
pub enum Swapped {
    At(u64),
    Beaten,
    /// Another's write is now the last, and an answer was lost, so this one may have come before it.
    Unsure,
}

#[derive(Clone)]
pub struct Stream {
    pub client: Client,
    pub name: String,
}

/// Tries again while the fault is a passing one.
pub async fn persist<T, F: Future<Output = Result<T, Fault>>>(
    mut attempt: impl FnMut() -> F,
) -> Result<T, Fault> {
    let began = Instant::now();
    loop {
        match attempt().await {
            Err(Fault::Passing(_)) if began.elapsed() < PATIENCE => sleep(PAUSE).await,
            outcome => return outcome,
        }
    }
}

impl Stream {
    async fn request(&self, subject: String, request: Request) -> Result<Value, Fault> {
        let silent = || Fault::Passing("it does not answer".into());
        let reply = timeout(REPLY, self.client.send_request(subject, request)).await;
        let reply = reply.map_err(|_| silent())?.map_err(|error| match error.kind() {
            RequestErrorKind::NoResponders => {
                Fault::Passing("JetStream is not switched on, or has no leader".into())
            }
            _ => Fault::Passing(error.to_string()),
        })?;
        let reply: Value = serde_json::from_slice(&reply.payload).map_err(|_| silent())?;
        let Some(error) = reply.get("error") else { return Ok(reply) };
        let code = error["err_code"].as_u64().unwrap_or(0);
        let reason = error["description"].as_str().unwrap_or("no reason").to_owned();
        // A leader that has just lost its place says so with no code.
        let is_passing = PASSING.contains(&code) || reason.starts_with("raft:");
        Err(if is_passing { Fault::Passing(reason) } else { Fault::Refused(code, reason) })
    }

    async fn api(&self, verb: &str, body: &Value) -> Result<Value, Fault> {
        let request = Request::new().payload(body.to_string().into());
        self.request(format!("$JS.API.STREAM.{verb}.{}", self.name), request).await
    }

    /// What the server says of it, if it exists.
    pub async fn info(&self) -> Outcome<Option<Value>> {
        let nothing = json!({});
        match persist(|| self.api("INFO", &nothing)).await {
            Err(Fault::Refused(NO_STREAM, _)) => Ok(None),
            outcome => Ok(Some(outcome?)),
        }
    }

    /// Makes it unless it exists. One that exists keeps whatever its operator has changed.
    pub async fn ensure(&self, mut config: Value) -> Outcome<()> {
        if self.info().await?.is_none() {
            config["name"] = json!(self.name);
            persist(|| self.api("CREATE", &config)).await?;
        }
        Ok(())
    }

    /// One try. The stream's leader answers, and may be a little behind if it is new.
    pub async fn peek(&self, which: Which<'_>) -> Result<Option<Stored>, Fault> {
        let body = match which {
            Which::At(sequence) => json!({ "seq": sequence }),
            Which::LastOf(subject) => json!({ "last_by_subj": subject }),
            Which::After(sequence) => json!({ "seq": sequence + 1, "next_by_subj": ">" }),
        };
        let reply = match self.api("MSG.GET", &body).await {
            Err(Fault::Refused(NO_MESSAGE, _)) => return Ok(None),
            // A server that is starting has yet to hear of its streams.
            Err(Fault::Refused(NO_STREAM, reason)) => return Err(Fault::Passing(reason)),
            outcome => outcome?,
        };
        let read = |message: &Value| {
            let data = BASE64_STANDARD.decode(message["data"].as_str().unwrap_or_default()).ok()?;
            let subject = message["subject"].as_str()?.into();
            Some(Stored { subject, sequence: message["seq"].as_u64()?, data: data.into() })
        };
        let garbled = || Fault::Passing("its answer is not a message".into());
        read(&reply["message"]).map(Some).ok_or_else(garbled)
    }

    pub async fn get(&self, which: Which<'_>) -> Outcome<Option<Stored>> {
        Ok(persist(|| self.peek(which)).await?)
    }

    /// One try. It gives the sequence, and whether an earlier message with the same id has it.
    pub async fn offer(
        &self,
        subject: &str,
        headers: &[(&str, &str)],
        data: Bytes,
    ) -> Result<(u64, bool), Fault> {
        let mut request = Request::new().payload(data);
        if !headers.is_empty() {
            let mut map = HeaderMap::new();
            headers.iter().for_each(|&(name, value)| map.insert(name, value));
            request = request.headers(map);
        }
        let ack = self.request(subject.into(), request).await?;
        let sequence = ack["seq"].as_u64().filter(|&sequence| sequence > 0);
        let sequence = sequence.ok_or_else(|| Fault::Passing("it gave no sequence".into()))?;
        Ok((sequence, ack["duplicate"] == true))
    }

    /// It is stored at least once.
    pub async fn put(&self, subject: &str, headers: &[(&str, &str)], data: Bytes) -> Outcome<u64> {
        Ok(persist(|| self.offer(subject, headers, data.clone())).await?.0)
    }

    /// Stores a message if the last of its subject is still `expected`, where 0 means none.
    pub async fn swap(
        &self,
        subject: &str,
        expected: u64,
        headers: &[(&str, &str)],
        data: Bytes,
    ) -> Outcome<Swapped> {
        let (figures, id) = (expected.to_string(), format!("{subject}:{expected}"));
        let mut headers = [headers, &[("Nats-Expected-Last-Subject-Sequence", &figures)]].concat();
        // NATS 2.9 checks any sequence but 0 before consensus, so two writes that race can both pass.
        // It checks ids after consensus, and all who expect the same sequence give the same id.
        if expected > 0 {
            headers.push(("Nats-Msg-Id", &id));
        }
        let (headers, data, mut tries) = (&headers, &data, 0);
        let last = || self.peek(Which::LastOf(subject));
        let swapped = persist(|| {
            tries += 1;
            let is_first = tries == 1;
            async move {
                // A write that NATS 2.9 refuses after consensus can leave a replica that restarts
                // with other sequences than its peers. So none is sent that could be known to fail.
                if !is_first {
                    self.settle().await?;
                }
                let is_open = is_first && expected > 0
                    || last().await?.map_or(0, |last| last.sequence) == expected;
                if is_open {
                    match self.offer(subject, headers, data.clone()).await {
                        Ok((sequence, false)) => return Ok(Swapped::At(sequence)),
                        Ok(_) => tracing::warn!(subject, expected, "two writes raced"),
                        Err(Fault::Refused(WRONG_SEQUENCE, _)) => {}
                        Err(fault) => return Err(fault),
                    }
                }
                match last().await? {
                    Some(last) if last.sequence <= expected => {
                        Err(Fault::Passing("its new leader is behind".into()))
                    }
                    Some(last) if last.data == data => Ok(Swapped::At(last.sequence)),
                    _ => Ok(if is_first { Swapped::Beaten } else { Swapped::Unsure }),
                }
            }
        });
        Ok(swapped.await?)
    }

    /// Returns once the leader has applied every write that it was given before. No message has the
    /// sequence 0, so deleting it goes through consensus and changes nothing.
    async fn settle(&self) -> Result<(), Fault> {
        match self.api("MSG.DELETE", &json!({ "seq": 0, "no_erase": true })).await {
            Err(Fault::Passing(reason) | Fault::Refused(NO_STREAM, reason)) => {
                Err(Fault::Passing(reason))
            }
            _ => Ok(()),
        }
    }

    /// A message that is already gone is no fault.
    pub async fn delete(&self, sequence: u64) -> Outcome<()> {
        let body = json!({ "seq": sequence, "no_erase": true });
        match persist(|| self.api("MSG.DELETE", &body)).await {
            Ok(_) | Err(Fault::Refused(..)) => Ok(()),
            Err(fault) => Err(fault.into()),
        }
    }

    /// Those that match a filter and have messages. Past 100,000 it gives only some.
    pub async fn subjects(&self, filter: &str) -> Outcome<Vec<String>> {
        let body = json!({ "subjects_filter": filter });
        let mut info = persist(|| self.api("INFO", &body)).await?;
        let counts: Option<BTreeMap<String, u64>> =
            serde_json::from_value(info["state"]["subjects"].take()).map_err(StoreError::new)?;
        Ok(counts.unwrap_or_default().into_keys().collect())
    }

    /// Removes every message of a subject.
    pub async fn clear(&self, subject: &str) -> Outcome<()> {
        self.delete(self.put(subject, &[ROLLUP], Bytes::new()).await?).await
    }
}
