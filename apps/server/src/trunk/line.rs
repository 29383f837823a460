//! An ordered stream of frames on a carrier that keeps order but may lose messages, and limits their size.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::UnboundedReceiver;

use super::frame::Frame;

/// The first byte of every piece. Servers of different versions do not hear each other.
const VERSION: u8 = 1;
const PIECE_BYTES: usize = 256 << 10;
const BATCH_FRAMES: usize = 1024;
/// A silent line sends an empty batch this often, so that a loss always shows.
const SILENCE: Duration = Duration::from_millis(500);

/// Carries a message to a server, by its id.
pub(crate) trait Carrier: Send + Sync {
    fn send<'a>(&'a self, node: &'a str, message: Bytes) -> BoxFuture<'a, ()>;
}

#[derive(Serialize, Deserialize)]
pub struct Piece {
    pub from: String,
    /// One more than the last on this line.
    number: u64,
    is_first: bool,
    is_last: bool,
    bytes: Bytes,
}

impl Piece {
    pub fn from_bytes(message: &[u8]) -> Option<Self> {
        rmp_serde::from_slice(message.strip_prefix(&[VERSION])?).ok()
    }
}

/// Sends whatever is waiting as one batch, until the queue is dropped.
pub async fn send_all(
    carrier: Arc<dyn Carrier>,
    (from, to): (String, String),
    mut queue: UnboundedReceiver<Frame>,
) {
    let mut number = 0;
    loop {
        let first = match tokio::time::timeout(SILENCE, queue.recv()).await {
            Ok(None) => return,
            waited => waited.ok().flatten(),
        };
        // A step wakes each of its clients' tasks, and this lets the others have their say.
        tokio::task::yield_now().await;
        let waiting = core::iter::from_fn(|| queue.try_recv().ok()).take(BATCH_FRAMES);
        let batch = merged(first.into_iter().chain(waiting));
        let (mut rest, mut is_first) =
            (Bytes::from(rmp_serde::to_vec(&batch).expect("frames always encode")), true);
        while !rest.is_empty() {
            let bytes = rest.split_to(rest.len().min(PIECE_BYTES));
            let piece =
                Piece { from: from.clone(), number, is_first, is_last: rest.is_empty(), bytes };
            let mut message = vec![VERSION];
            rmp_serde::encode::write(&mut message, &piece).expect("pieces always encode");
            carrier.send(&to, message.into()).await;
            (number, is_first) = (number + 1, false);
        }
    }
}

/// The full clients of a partition are all sent the same bytes, which then cross once.
fn merged(frames: impl Iterator<Item = Frame>) -> Vec<Frame> {
    let mut batch = Vec::new();
    for frame in frames {
        match (batch.last_mut(), frame) {
            (Some(Frame::Push(seats, last)), Frame::Push(more, packet))
                if core::ptr::eq(&last.bytes[..], &packet.bytes[..]) =>
            {
                seats.extend(more);
            }
            (_, frame) => batch.push(frame),
        }
    }
    batch
}

/// The receiving end.
#[derive(Default)]
pub struct Inlet {
    next: u64,
    /// `None` from a loss until the next batch begins.
    partial: Option<Vec<u8>>,
}

impl Inlet {
    /// Whether something was lost before a piece, and the frames that it completes.
    pub fn take(&mut self, piece: Piece) -> (bool, Vec<Frame>) {
        let mut has_lost = core::mem::replace(&mut self.next, piece.number + 1) != piece.number;
        if has_lost || piece.is_first {
            self.partial = piece.is_first.then(Vec::new);
        }
        self.partial.iter_mut().for_each(|partial| partial.extend(&piece.bytes));
        let whole = self.partial.take_if(|_| piece.is_last);
        let frames = whole.map(|it| rmp_serde::from_slice(&it).inspect_err(|_| has_lost = true));
        (has_lost, frames.and_then(Result::ok).unwrap_or_default())
    }
}
