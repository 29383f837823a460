//! The port that carries a client's messages.

/// What comes from a [`Link`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrival {
    /// It has connected, for the first time or again.
    Opened,
    /// A message from the server.
    Message(Vec<u8>),
    /// It has lost its connection or failed to make one, for this reason, and will try again.
    Closed(String),
}

/// Carries messages to a server and back, such as a WebSocket. It may delay, lose, repeat or reorder them.
pub trait Link: Send {
    /// Sends a message, or drops it if there is no connection.
    fn send(&mut self, message: Vec<u8>);

    /// What has come, after waiting up to `seconds` for it where waiting is possible.
    fn receive(&mut self, seconds: f64) -> Option<Arrival>;
}

/// Takes the place of a link that is of no more use.
pub(crate) struct Cut;

impl Link for Cut {
    fn send(&mut self, _: Vec<u8>) {}

    fn receive(&mut self, _: f64) -> Option<Arrival> {
        None
    }
}
