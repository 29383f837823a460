use std::net::SocketAddr;

use crate::problem::Problem;
use crate::store::StoreError;

/// Why a server cannot start, or a client cannot connect.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The address is not loopback, and there is no token.
    #[error("other machines can reach {0}, so it needs an operator's token")]
    NeedsToken(SocketAddr),
    /// The token is too easy to guess, or cannot go in a header.
    #[error("a token is 16 to 256 letters, digits or signs of ASCII, with no spaces")]
    BadToken,
    /// The address cannot be listened on.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, std::io::Error),
    /// The data cannot be opened, or a world in it.
    #[error("{0}")]
    Data(String),
    /// The text is no server's address.
    #[error("{0}")]
    BadUrl(String),
    /// NATS cannot be reached, or will not have this server.
    #[error("{0}")]
    Cluster(String),
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::Data(error.to_string())
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Data(problem.to_string())
    }
}
