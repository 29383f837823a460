//! The WebSocket itself.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};
use tungstenite::protocol::{Role, WebSocketConfig};

use crate::problem::Problem;

/// A socket keeps a buffer as large as its largest frame, so a world is sent in frames of this size.
const FRAME_BYTES: usize = 16 << 10;
const READ_BUFFER: usize = 4096;
/// For any one frame to be taken off the server's hands, and for a goodbye.
const PATIENCE: (Duration, Duration) = (Duration::from_secs(10), Duration::from_secs(1));

pub(crate) struct Wire(WebSocketStream<TokioIo<Upgraded>>);

impl Wire {
    /// On a connection whose handshake is done, for messages of at most `most` bytes from the client.
    pub async fn new(connection: Upgraded, most: usize) -> Self {
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER);
        let config = config.max_message_size(Some(most)).max_frame_size(Some(most));
        Self(
            WebSocketStream::from_raw_socket(TokioIo::new(connection), Role::Server, Some(config))
                .await,
        )
    }

    /// The next message of text or bytes, or `None` for a ping or a pong.
    pub async fn receive(&mut self) -> Result<Option<Message>, Problem> {
        match self.0.next().await {
            Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => Ok(Some(message)),
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
            Some(Err(tungstenite::Error::Capacity(error))) => Err(Problem::malformed(error)),
            _ => Err(Problem::unavailable("it closed the connection")),
        }
    }

    pub async fn send(&mut self, message: Message) -> Result<(), Problem> {
        if message.len() <= FRAME_BYTES {
            return self.write(message).await;
        }
        let mut kind = if message.is_text() { Data::Text } else { Data::Binary };
        let mut rest = message.into_data();
        while !rest.is_empty() {
            let part = rest.split_to(rest.len().min(FRAME_BYTES));
            let code = OpCode::Data(core::mem::replace(&mut kind, Data::Continue));
            self.write(Message::Frame(Frame::message(part, code, rest.is_empty()))).await?;
        }
        Ok(())
    }

    async fn write(&mut self, frame: Message) -> Result<(), Problem> {
        let sent = timeout(PATIENCE.0, self.0.send(frame)).await;
        sent.or(Err(Problem::unavailable("it is too slow")))?.map_err(Problem::unavailable)
    }

    pub async fn close(mut self) {
        _ = timeout(PATIENCE.1, self.0.close(None)).await;
    }
}
